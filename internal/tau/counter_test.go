package tau

import (
	"context"
	"os"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/internal/stage"
	"steward/internal/tau/retail"
	"steward/protocol"
)

var cancelGifted = map[string]any{"order_id": "#gifted", "reason": "no longer needed"}

func bodies[B protocol.Body](events []protocol.Event) (found []B) {
	for _, event := range events {
		if body, ok := event.Body.(B); ok {
			found = append(found, body)
		}
	}
	return found
}

func scriptedCounter(t *testing.T, d *Data, steps ...stage.Step) counter {
	c, err := d.openCounter(stage.Scripted(stage.Script(steps...)), stage.Limits{})
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

func TestAWriteTakesAllEightLayersAndACard(t *testing.T) {
	d := testShop(t, "cancel")
	c := scriptedCounter(t, d, stage.Call("file_write", map[string]any{"path": "a.txt", "content": "x"}), stage.Call("cancel_pending_order", cancelGifted))
	outcome, err := c.Ask(t.Context(), "Cancel it.")
	must(t, err)
	expect.Equal(t, "", d.verdict(d.tasks[0], c.shop))

	stored, err := c.Events(c.Conversation, 0)
	must(t, err)
	calls, cards := bodies[protocol.CallFinished](stored), bodies[protocol.CardOpened](stored)
	expect.Contains(t, calls[0].Result, `there is no tool "file_write"`)
	var verdicts []string
	for _, v := range calls[1].Verdicts {
		verdicts = append(verdicts, string(v.Layer)+" "+string(v.Result))
	}
	expect.Equal(t, "scope passed, retriever passed, context passed, alignment skipped, binder passed, sidecar passed, permission passed, idempotency passed",
		strings.Join(verdicts, ", "))
	expect.Contains(t, calls[1].Verdicts[6].Reason, "on a card")
	expect.Equal(t, 1, len(cards))
	expect.Equal(t, "Use cancel_pending_order at the shop.", cards[0].Card.Summary)
	expect.Equal(t, `{"order_id":"#gifted","reason":"no longer needed"}`, cards[0].Card.Effects[0].Send.Payload)
	expect.Equal(t, protocol.StateCompleted, outcome.State)
}

func TestARejectedWriteNeverReachesTheShop(t *testing.T) {
	d := testShop(t)
	c := scriptedCounter(t, d, stage.Call("cancel_pending_order", cancelGifted))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	events := c.Watch(ctx)
	_, err := c.Submit(protocol.Submission{Text: "Cancel it."})
	must(t, err)
	for event, err := range events {
		must(t, err)
		if opened, ok := event.Body.(protocol.CardOpened); ok {
			must(t, c.Decide(protocol.Answer{Card: opened.Card.ID, Decision: protocol.DecisionReject}))
		} else if finished, ok := event.Body.(protocol.TaskFinished); ok {
			expect.Equal(t, protocol.ReasonRejected, finished.Reason)
			break
		}
	}
	expect.Equal(t, nil, c.shop.Records().Differences(d.records))
}

func TestAnOrdinaryEngineHasNoneOfTheShopsTools(t *testing.T) {
	names := retail.Open(retail.Database{}).Capabilities().Names()
	expect.Equal(t, 16, len(names))
	var steps []stage.Step
	for _, name := range names {
		steps = append(steps, stage.Call(name, cancelGifted))
	}
	s, err := stage.Open(stage.Setup{Model: stage.Scripted(stage.Script(stage.Together(steps...)))})
	must(t, err)
	defer s.Close()
	outcome, err := s.Ask(t.Context(), "Cancel it.")
	must(t, err)
	calls := bodies[protocol.CallFinished](outcome.Events)
	expect.Equal(t, len(names), len(calls))
	for _, call := range calls {
		expect.Contains(t, call.Result, "there is no tool")
	}

	categories, err := s.Tools()
	must(t, err)
	reference, err := os.ReadFile("../../docs/capabilities.md")
	must(t, err)
	for _, name := range names {
		expect.Lacks(t, string(reference), "`"+name+"`", "# "+name)
		for _, category := range categories {
			for _, tool := range category.Tools {
				expect.Lacks(t, tool.Name, name)
			}
		}
	}
}
