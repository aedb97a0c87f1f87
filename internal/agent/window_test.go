package agent

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"steward/internal/model"
)

func checkShape(t *testing.T, messages []model.Message) {
	t.Helper()
	var owed []model.Call
	previous := model.Assistant
	for i, message := range messages {
		switch {
		case message.Role == model.ToolResult && (len(owed) == 0 || owed[0].ID != message.CallID):
			t.Fatalf("message %d answers no call", i)
		case message.Role == model.ToolResult:
			owed = owed[1:]
		case len(owed) > 0:
			t.Fatalf("a call before message %d has no result", i)
		case message.Role == model.User && previous != model.Assistant, i == 0 && message.Role != model.User:
			t.Fatalf("message %d speaks out of turn", i)
		default:
			owed = message.Calls
		}
		previous = message.Role
	}
}

func TestWindowFitsAndKeepsItsShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) string { return strings.Repeat("word ", random.IntN(most)) }
	var history []model.Message
	for task := range 30 {
		request := model.Message{Role: model.User, Text: fmt.Sprint("request ", task, ".")}
		w := newWindow(history, request)
		history = append(history, request)
		add := func(message model.Message) {
			w.add(message)
			history = append(history, message)
		}
		for step := range random.IntN(40) {
			id, result := fmt.Sprint(task, "-", step), text(4000)
			add(model.Message{Role: model.Assistant, Calls: []model.Call{{ID: id, Name: "tool", Arguments: text(2000)}}})
			if random.IntN(30) == 0 {
				break // the process died
			}
			add(model.Message{Role: model.ToolResult, CallID: id, Text: result})
			sent := w.request("system", nil)
			checkShape(t, sent.Messages)
			asked := slices.ContainsFunc(sent.Messages, func(m model.Message) bool { return strings.Contains(m.Text, request.Text) })
			if size := model.EstimateTokens(sent); size > contextTokens || !asked || sent.Messages[len(sent.Messages)-1].Text != result {
				t.Fatalf("task %d, step %d: %d tokens; the request is there: %v", task, step, size, asked)
			}
		}
		if random.IntN(4) > 0 {
			add(model.Message{Role: model.Assistant, Text: text(500)})
			add(Note("The user undid it."))
		}
	}
}

func TestRequestThatCannotShrinkIsNotSentAgain(t *testing.T) {
	w := newWindow(nil, model.Message{Role: model.User, Text: strings.Repeat("word ", 100_000)})
	if w.request("", nil); w.shrink() {
		t.Error("shrink reported a shorter request")
	}
}

func TestManyResultsOfOneReplyFit(t *testing.T) {
	w := newWindow(nil, model.Message{Role: model.User, Text: "Summarise these."})
	reply, result := model.Message{Role: model.Assistant}, strings.Repeat("word ", 4000)
	for i := range 30 {
		reply.Calls = append(reply.Calls, model.Call{ID: fmt.Sprint(i), Name: "file_read"})
	}
	w.add(reply)
	for _, call := range reply.Calls {
		w.add(model.Message{Role: model.ToolResult, CallID: call.ID, Text: result})
	}
	for limit, shorter := contextTokens, true; shorter; shorter = w.shrink() {
		sent := w.request("system", nil)
		checkShape(t, sent.Messages)
		tokens := model.EstimateTokens(sent)
		if tokens >= limit || sent.Messages[2].Text != result || sent.Messages[31].Text != crowdedOut {
			t.Fatalf("a request of %d tokens, after a limit of %d", tokens, limit)
		}
		limit = tokens
	}
}
