package agent

import (
	"slices"
	"strings"

	"steward/internal/model"
)

const (
	crowdedOut  = "[Steward: there is no room for this result. Note what you need from the others, then call again.]"
	cutShort    = "\n[Steward: there is no room for the rest of this result. Ask for a smaller part.]"
	interrupted = "[Steward: the task was interrupted here.]"
)

// A window is the part of a conversation that the model is shown. What it drops stays in the record.
//
// It keeps to what strict chat templates demand: it starts on a user's message, every
// call has its result, and the user and the assistant take turns.
type window struct {
	// Digest stands for the messages that were dropped.
	Digest   string          `json:"digest,omitempty"`
	Messages []model.Message `json:"messages,omitempty"`
	// current is the index of the present task's request, which is never dropped.
	current int
}

// begin adds the request of a task.
func (w *window) begin(request model.Message) {
	w.closeCalls()
	if last := len(w.Messages) - 1; last >= 0 && w.Messages[last].Role == model.ToolResult {
		w.add(model.Message{Role: model.Assistant, Text: interrupted})
	}
	w.add(request)
	w.current = len(w.Messages) - 1
}

// rejoin makes a request that is still shown the present one again, and reports whether it is.
func (w *window) rejoin(request string) bool {
	for i, message := range slices.Backward(w.Messages) {
		if message.Role == model.User && strings.Contains("\n\n"+message.Text+"\n\n", "\n\n"+request+"\n\n") {
			w.current = i
			return true
		}
	}
	return false
}

// add joins words that come out of turn, such as a note, to the message before them.
func (w *window) add(messages ...model.Message) {
	for _, message := range messages {
		if message.Role != model.ToolResult {
			w.closeCalls()
		}
		switch {
		case len(w.Messages) == 0 && message.Role != model.User: // the end of a task that never got to ask
		case len(w.Messages) == 0 || w.isTurnOf(message):
			w.Messages = append(w.Messages, message)
		case len(message.Images) > 0: // which only a message of the user's can carry
			w.Messages = append(w.Messages, model.Message{Role: model.Assistant, Text: interrupted}, message)
		default:
			last := &w.Messages[len(w.Messages)-1]
			last.Text, last.Facts = last.Text+"\n\n"+message.Text, slices.Concat(last.Facts, message.Facts)
		}
	}
}

func (w *window) isTurnOf(message model.Message) bool {
	if message.Role == model.User {
		return w.endsWithAnswer()
	}
	return !w.endsWithAnswer() || message.Role == model.ToolResult || len(message.Calls) > 0
}

// closeCalls fills in the results of a reply whose task died. They are stored all at once, or not at all.
func (w *window) closeCalls() {
	if last := len(w.Messages) - 1; last >= 0 {
		for _, call := range w.Messages[last].Calls {
			w.Messages = append(w.Messages, model.Message{Role: model.ToolResult, CallID: call.ID, Text: interrupted})
		}
	}
}

func (w *window) endsWithAnswer() bool { return w.Messages[len(w.Messages)-1].Role == model.Assistant }

// shown returns the messages of a request.
func (w *window) shown() []model.Message {
	messages := slices.Clone(w.Messages)
	if w.Digest != "" {
		messages[0].Text = w.Digest + "\n\n" + messages[0].Text
	}
	return messages
}

// tokens estimates all that is shown but the present request.
func (w *window) tokens() int {
	return model.TextTokens(w.Digest) + size(w.Messages...) - size(w.Messages[w.current])
}

// latest returns the index of the present task's last reply, or the end if it has none.
func (w *window) latest() int {
	for i := len(w.Messages) - 1; i > w.current; i-- {
		if w.Messages[i].Role == model.Assistant {
			return i
		}
	}
	return len(w.Messages)
}

// drop takes out and returns the oldest messages, until those that are left fit in tokens and
// count: earlier tasks first, and then this one's steps, up to the message at stop.
func (w *window) drop(tokens, count, stop int) []model.Message {
	tokens -= size(w.Messages...) - size(w.Messages[w.current])
	count -= len(w.Messages)
	cut := func(from, to int, opener model.Role) int {
		for ; from < to && (tokens < 0 || count < 0 || w.Messages[from].Role != opener); from++ {
			tokens += size(w.Messages[from])
			count++
		}
		return from
	}
	tasksEnd := cut(0, w.current, model.User)
	stepsEnd := cut(w.current+1, stop, model.Assistant)
	dropped := slices.Concat(w.Messages[:tasksEnd], w.Messages[w.current+1:stepsEnd])
	w.Messages = slices.Concat(w.Messages[tasksEnd:w.current+1], w.Messages[stepsEnd:])
	w.current -= tasksEnd
	return dropped
}

// crowd cuts down the latest reply's results until the window fits in room. The first is the last to go.
// The policy lets in only what it was told fits, so this is for a limit that has fallen since, or one huge page.
func (w *window) crowd(room int) {
	excess, first := w.tokens()-room, w.latest()+1
	for i := len(w.Messages) - 1; i >= first && excess > 0; i-- {
		result := &w.Messages[i]
		body, _, _ := strings.Cut(result.Text, "\n\n"+model.NoteMark)
		before, shorter := model.TextTokens(result.Text), crowdedOut
		if i == first {
			shorter = clip(body, model.TextTokens(body)-excess-model.TextTokens(cutShort)) + cutShort
		}
		shorter += result.Text[len(body):] // the notes that were joined to it
		if saved := before - model.TextTokens(shorter); result.Role == model.ToolResult && saved > 0 {
			result.Text, excess = shorter, excess-saved
		}
	}
}

func size(messages ...model.Message) int {
	return model.EstimateTokens(model.Request{Messages: messages})
}

// clip returns the start of text that fits in tokens.
func clip(text string, tokens int) string {
	for cost := model.TextTokens(text); cost > max(tokens, 0); cost = model.TextTokens(text) {
		runes := []rune(text)
		text = string(runes[:len(runes)*max(tokens, 0)/cost])
	}
	return text
}
