package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/routine"
	"steward/internal/task"
	"steward/protocol"
)

// tellingTime bounds a notification that must go out even while the engine closes.
const tellingTime = 5 * time.Second

// endShift keeps count of a routine's failures, and tells the user of a run that changed something or went wrong.
func (e *Engine) endShift(t *task.Task, o order) {
	if o.shift == nil {
		return
	}
	r := o.shift.Routine
	defer e.routineChanged(r.ID)
	events, err := t.Logged(protocol.TaskFinished{})
	if len(events) == 0 || err != nil {
		return // the ledger is broken, and has said so
	}
	finished, _ := events[len(events)-1].Body.(protocol.TaskFinished)
	account := strings.TrimSpace(phrase.Paragraph(finished.Message, finished.Receipt.Summary))
	switch {
	case finished.State == protocol.StateFailed && finished.Reason != protocol.ReasonInterrupted:
		e.runFailed(r, account, t.Conversation)
	case finished.State == protocol.StateCompleted:
		if err := e.routines.Succeeded(r.ID); err != nil {
			slog.Error("cannot note a routine's run", "cause", err)
		}
		if len(finished.Receipt.Changes) > 0 {
			e.tellOfRun(i18n.Sprintf("The routine “%s” has run", r.Name), account, t.Conversation)
		}
	case len(finished.Receipt.Changes) > 0 || finished.Reason == protocol.ReasonExpired:
		e.tellOfRun(i18n.Sprintf("The routine “%s” did not finish", r.Name), account, t.Conversation)
	}
}

func (e *Engine) runFailed(r protocol.Routine, account, conversation string) {
	because, err := e.routines.Failed(r.ID, account)
	if err != nil && !errors.Is(err, routine.ErrGone) {
		slog.Error("cannot note a routine's failure", "cause", err)
	}
	if because == "" {
		e.tellOfRun(i18n.Sprintf("The routine “%s” failed", r.Name), account, conversation)
		return
	}
	title := i18n.Sprintf("The routine “%s” is paused", r.Name)
	e.notify(protocol.Notice{Text: phrase.Paragraph(phrase.Sentence(title), because), Warning: true})
	_ = e.showOfRun(title, because, conversation) // it is on the desk
}

// tellOfRun shows a notification, or leaves a notice if the desktop will not. Whoever ran a command has read it there.
func (e *Engine) tellOfRun(title, account, conversation string) {
	if err := e.showOfRun(title, account, conversation); err != nil && e.options.Mode == "" {
		e.notify(protocol.Notice{Text: fmt.Sprintf("%s: %s", title, account)})
	}
}

func (e *Engine) showOfRun(title, account, conversation string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(e.ctx), tellingTime)
	defer cancel()
	return e.announce(ctx, title, account, conversation)
}
