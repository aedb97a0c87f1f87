package policy

import (
	"context"
	"fmt"
	"time"

	"steward/internal/i18n"
	"steward/internal/store"
	"steward/internal/task"
	"steward/protocol"
)

// Ask puts a question in the queue of cards.
func (h handles) Ask(ctx context.Context, question protocol.Question) (string, error) {
	p := h.pipeline
	concerns, err := p.afterSuspects(i18n.Text("Asked"))
	if err != nil {
		return "", err
	}
	defer h.wait()()
	if p.takeFloor(h.reply); p.ending != nil {
		return "", p.ending
	}
	decided, err := p.put(ctx, question, i18n.Text("The model has a question."), concerns...)
	switch decision := decided.Decision; {
	case err != nil:
		return "", err
	case decision == protocol.DecisionAnswer || decision == protocol.DecisionRequestChanges:
		return fmt.Sprintf("The user answered: “%s”", decided.Note), nil
	case decision == protocol.DecisionWithdrawn:
		return "", ctx.Err()
	case decision == protocol.DecisionReject:
		return "", stoppedAtQuestion()
	case question.Recommended != "":
		return fmt.Sprintf("The user gave no answer. Go on with “%s”, and say that you assumed it.", question.Recommended), nil
	case decision == protocol.DecisionExpired:
		return "", task.End(protocol.ReasonExpired, "The question expired without an answer.")
	}
	return "The user gave no answer. Take the most careful course and say what you assumed, or ask in your answer.", nil
}

// put presents a question. Where no person is there, the mode leaves it unanswered.
func (p *Pipeline) put(ctx context.Context, question protocol.Question, summary string, warnings ...string) (protocol.CardDecided, error) {
	var byMode protocol.Decision
	if unattended(p.Mode) {
		byMode = protocol.DecisionApprove
	}
	return p.present(ctx, protocol.Card{
		ID: store.NewID(), Conversation: p.task.Conversation, Task: p.task.ID, Subtask: p.subtask,
		Summary: summary, Effects: []protocol.Effect{}, Undoable: true, Warnings: warnings, Question: &question,
	}, byMode)
}

// wait notes that the call waits for the user until done is called. That time is not the call's.
func (h handles) wait() (done func()) {
	h.reply.waited = true
	start := time.Now()
	return func() { h.call.spent -= time.Since(start) }
}

func stoppedAtQuestion() error {
	return task.End(protocol.ReasonStopped, "You stopped the task at its question.")
}
