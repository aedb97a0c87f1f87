package policy

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"steward/internal/capability"
	"steward/internal/verify"
	"steward/protocol"
)

type outcomes = []protocol.Outcome

const done, failed, refused = protocol.OutcomeDone, protocol.OutcomeFailed, protocol.OutcomeRefused

// receipt returns the task's, once all its checks hold.
func (r *rig) receipt() protocol.Receipt {
	r.Helper()
	gate := verify.Gate{Task: r.task, Journal: r.Journal, Reminders: r.Reminders, Shelves: r.Shelves, Guard: r.CurrentGuard}
	faults, err := gate.Judge(capability.Claim{})
	must(r, err)
	equal(r, 0, len(faults))
	receipt, err := gate.Receipt()
	must(r, err)
	return receipt
}

func TestRequestsRunSideBySideAndOffTheFloor(t *testing.T) {
	r := newRig(t, "Go.")
	var both sync.WaitGroup
	both.Add(2)
	r.during = func(context.Context, protocol.Send) error {
		both.Done()
		both.Wait()
		r.floor.Lock()
		defer r.floor.Unlock()
		return nil
	}
	r.asks(fetch(page), write("a.txt"), search("tea"))
	receipt := r.receipt()
	equal(t, []string{"a.test", "search.test"}, receipt.Sent)
	equal(t, 1, len(receipt.Changes))
	equal(t, "Fetched 1 web page, created 1 file and ran 1 web search.", receipt.Summary)
}

func TestSendsAndChangesDoNotSpoilEachOther(t *testing.T) {
	r := newRig(t, "Go.")
	got, err := r.reply(t.Context(), r.Pipeline, fetch("nonsense"), write("a.txt"))
	must(t, err)
	equal(t, outcomes{refused, done}, got)
	got, err = r.reply(t.Context(), r.Pipeline, write("../a.txt"), fetch(page))
	must(t, err)
	equal(t, outcomes{refused, done}, got)
}

func TestAFailedStepStopsTheBrowser(t *testing.T) {
	r := newRig(t, "Go.")
	r.passes(read("other.txt"))
	got, err := r.reply(t.Context(), r.Pipeline, browse("click", shop, ""), browse("fail", shop, ""), browse("submit", shop, ""), useTool("add"))
	must(t, err)
	equal(t, outcomes{done, failed, failed, done}, got)
	equal(t, 3, len(r.sent))
	receipt := r.receipt()
	equal(t, 2, len(receipt.Changes))
	contains(t, fmt.Sprint(receipt.Checks), "Matched 3 effects")
	calls, err := r.task.Calls()
	must(t, err)
	equal(t, []int{1, 0}, []int{len(calls[2].Effects), len(calls[3].Effects)})
}

func TestReadOnlyOnlyLooks(t *testing.T) {
	r := newRig(t, "Go.")
	r.Mode = protocol.ModeReadOnly
	got, err := r.reply(t.Context(), r.Pipeline, fetch(page), search("tea"), callOf("web", step{Send: &protocol.Send{URL: page, Action: "POST"}}), useTool("add"))
	must(t, err)
	equal(t, outcomes{done, done, refused, refused}, got)
}

func TestAnInterruptedSendIsLeftToAPerson(t *testing.T) {
	r := newRig(t, "Go.")
	r.Mode = protocol.ModeAll
	ctx, stop := context.WithCancel(t.Context())
	r.during = func(ctx context.Context, _ protocol.Send) error {
		stop()
		return ctx.Err()
	}
	got, _ := r.reply(ctx, r.Pipeline, useTool("pay"), useTool("tell"))
	equal(t, outcomes{protocol.OutcomeUnknown, protocol.OutcomeDeclined}, got)

	r.start(r.task.Conversation, protocol.TaskStarted{Resumes: r.task.ID})
	_, err := r.reply(t.Context(), r.Pipeline, useTool("pay"))
	contains(t, err.Error(), "interrupted earlier")
	equal(t, 1, len(r.sent))
}
