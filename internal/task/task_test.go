package task

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"steward/internal/disktest"
	"steward/internal/model"
	"steward/internal/store"
	"steward/protocol"
)

var must = disktest.Must

func start(t *testing.T) *Task {
	home := t.TempDir()
	db, err := store.Open(home)
	must(t, err)
	ledger, err := Open(db, home)
	must(t, err)
	t.Cleanup(func() {
		ledger.Close()
		db.Close()
	})
	task, err := ledger.Start("", protocol.TaskStarted{Request: "Hello"})
	must(t, err)
	return task
}

func TestStatesFollowTheTable(t *testing.T) {
	task := start(t)
	completed := protocol.TaskFinished{State: protocol.StateCompleted}
	if task.Enter(protocol.StateRunning) == nil || task.Finish(completed) == nil {
		t.Error("a pending task skipped planning")
	}
	must(t, task.Enter(protocol.StatePlanning))
	must(t, task.Enter(protocol.StateRunning))
	if task.Enter(protocol.StateCompleted) == nil {
		t.Error("a task completed without a receipt")
	}
	must(t, task.Finish(completed))
	if task.Enter(protocol.StateRunning) == nil || task.Finish(completed) == nil {
		t.Error("a finished task changed")
	}
}

func TestDeltasAreJoinedAndNoneIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		task := start(t)
		for range 1000 {
			task.Stream(model.Delta{Text: "x"})
			time.Sleep(time.Millisecond)
		}
		time.Sleep(deltaEvery) // the stream stalls, and its tail must still show
		events, err := task.ledger.Events(task.Conversation, 1)
		must(t, err)
		var text strings.Builder
		for _, event := range events {
			text.WriteString(event.Body.(protocol.TextDelta).Text)
		}
		if text.Len() != 1000 || len(events) > 25 {
			t.Errorf("%d characters in %d events", text.Len(), len(events))
		}
	})
}

func TestQueueRefusesAnswersThatACardDoesNotOffer(t *testing.T) {
	var queue Queue
	ticket := queue.Add(protocol.Card{ID: "card", Effects: make([]protocol.Effect, 2)}, time.Minute)
	for _, answer := range []protocol.Answer{
		{Card: "other", Decision: protocol.DecisionApprove},
		{Card: "card", Decision: "yes"},
		{Card: "card", Decision: protocol.DecisionExpired},
		{Card: "card", Decision: protocol.DecisionAllowTask},
		{Card: "card", Decision: protocol.DecisionAllowFolder},
		{Card: "card", Decision: protocol.DecisionRequestChanges, Note: " "},
		{Card: "card", Decision: protocol.DecisionApprove, Skip: []int{2}},
	} {
		if queue.Decide(answer) == nil {
			t.Fatalf("%+v was accepted", answer)
		}
	}
	must(t, queue.Decide(protocol.Answer{Card: "card", Decision: protocol.DecisionReject}))
	if queue.Decide(protocol.Answer{Card: "card", Decision: protocol.DecisionApprove}) == nil {
		t.Error("a card was answered twice")
	}
	if decided := ticket.Wait(t.Context()); decided.Decision != protocol.DecisionReject {
		t.Errorf("got %+v", decided)
	}
}
