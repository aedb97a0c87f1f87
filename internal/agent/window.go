package agent

import (
	"slices"

	"steward/internal/model"
)

const (
	// contextTokens is the window of a model of unknown size, less room for its reply.
	contextTokens = 32_000 - 6_000
	// fewestTokens is where shrinking after an overflow gives up.
	fewestTokens = 2_000

	leftOut     = "[Steward: this result was left out to save room. Call again if you need it.]"
	crowdedOut  = "[Steward: there is no room for this result. Note what you need from the others, then call again.]"
	interrupted = "[Steward: the task was interrupted here.]"
)

// A window is the part of a conversation that the model is shown. What it drops stays in the record.
type window struct {
	messages []model.Message
	// current is the index of the present task's request, which is never dropped.
	current int
	limit   int
	// last is the size of the last request.
	last int
}

func newWindow(history []model.Message, request model.Message) window {
	w := window{limit: contextTokens}
	w.add(history...)
	w.closeCalls()
	if last := len(w.messages) - 1; last >= 0 && w.messages[last].Role == model.ToolResult {
		w.add(model.Message{Role: model.Assistant, Text: interrupted})
	}
	w.add(request)
	w.current = len(w.messages) - 1
	return w
}

// add keeps to what strict chat templates demand: every call has a result, and a user's
// message follows only the assistant's. Any other is a note, and joins the message before it.
func (w *window) add(messages ...model.Message) {
	for _, message := range messages {
		if message.Role != model.ToolResult {
			w.closeCalls()
		}
		last := len(w.messages) - 1
		if message.Role == model.User && last >= 0 && w.messages[last].Role != model.Assistant {
			w.messages[last].Text += "\n\n" + message.Text
			continue
		}
		w.messages = append(w.messages, message)
	}
}

func (w *window) closeCalls() {
	if last := len(w.messages) - 1; last >= 0 {
		for _, call := range w.messages[last].Calls {
			w.messages = append(w.messages, model.Message{Role: model.ToolResult, CallID: call.ID, Text: interrupted})
		}
	}
}

func (w *window) endsWithAnswer() bool { return w.messages[len(w.messages)-1].Role == model.Assistant }

// shrink lowers the limit after the server found a request too long, and reports whether the next is shorter.
func (w *window) shrink() bool {
	w.limit = min(w.limit, w.last) * 2 / 3
	before := size(w.messages...)
	w.fit()
	return w.limit >= fewestTokens && size(w.messages...) < before
}

func (w *window) request(system string, tools []model.Tool) model.Request {
	request := model.Request{System: system, Messages: w.messages, Tools: tools}
	if w.last = model.EstimateTokens(request); w.last > w.limit {
		w.fit()
		request.Messages = w.messages
		w.last = model.EstimateTokens(request)
	}
	return request
}

// fit cuts down the last request. It makes a third of the limit free,
// so that the start of the following requests stays the same.
func (w *window) fit() {
	fixed := w.last - size(w.messages...)
	w.free(w.last - w.limit*2/3)
	// If the latest reply's results are too much even by themselves, the first stays.
	excess := fixed + size(w.messages...) - w.limit
	for i := len(w.messages) - 1; excess > 0 && i > 0 && w.messages[i-1].Role == model.ToolResult; i-- {
		excess -= w.leaveOut(i, crowdedOut)
	}
}

// leaveOut puts a note in the place of message i if that is a long result, and returns the tokens saved.
func (w *window) leaveOut(i int, note string) int {
	before := w.messages[i]
	if before.Role != model.ToolResult || len(before.Text) <= 4*len(note) {
		return 0
	}
	w.messages[i].Text = note
	return size(before) - size(w.messages[i])
}

// free drops about this many tokens, the least useful first: old results, then earlier
// tasks, then this task's first steps. The latest reply and its results stay.
func (w *window) free(tokens int) {
	latest := len(w.messages) - 1
	for latest > w.current && w.messages[latest].Role != model.Assistant {
		latest--
	}
	for i := 0; i < latest && tokens > 0; i++ {
		tokens -= w.leaveOut(i, leftOut)
	}
	tasksEnd := w.cut(0, w.current, model.User, &tokens)
	stepsEnd := w.cut(w.current+1, latest, model.Assistant, &tokens)
	w.messages = slices.Concat(w.messages[tasksEnd:w.current+1], w.messages[stepsEnd:])
	w.current -= tasksEnd
}

// cut returns the end of the messages from start that free tokens: at one with this role, or at limit.
func (w *window) cut(start, limit int, role model.Role, tokens *int) int {
	end := start
	for end < limit && (*tokens > 0 || w.messages[end].Role != role) {
		*tokens -= size(w.messages[end])
		end++
	}
	return end
}

func size(messages ...model.Message) int {
	return model.EstimateTokens(model.Request{Messages: messages})
}
