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

func TestShrinkingEnds(t *testing.T) {
	w := newWindow(nil, model.Message{Role: model.User, Text: strings.Repeat("word ", 100_000)})
	for tries := 0; ; tries++ {
		if w.request("", nil); !w.shrink() {
			return
		}
		if tries == 10 {
			t.Fatal("a request that cannot shrink is sent again and again")
		}
	}
}
