package engine

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"steward/internal/desktop"
	"steward/internal/i18n"
	"steward/protocol"
)

// What a notification can ask for. Another program could ask the same, so none answers a card.
const (
	actionShow   = "show"
	actionSnooze = "snooze"
	actionDone   = "done"
)

const snoozeMinutes = 10

// AnswerNotifications gives notifications their buttons until the engine closes, for a front end that stays.
// A click calls show with a conversation, or with "".
// Windows runs command to deliver what the user does after this process has ended.
func (e *Engine) AnswerNotifications(command []string, show func(conversation string)) {
	notifier := &desktop.Notifier{Command: command, Act: func(action string) { e.act(action, show) }}
	e.notifier.Store(notifier)
	e.background.Go(func() {
		defer notifier.Close()
		if err := notifier.Listen(); err != nil {
			slog.Error("cannot hear the buttons of notifications", "cause", err)
		}
		<-e.ctx.Done()
	})
}

func (e *Engine) act(action string, show func(conversation string)) {
	var err error
	switch verb, id, _ := strings.Cut(action, " "); verb {
	case actionSnooze:
		err = e.SnoozeAlarm(id, snoozeMinutes)
	case actionDone:
		err = e.DismissAlarm(id)
	default: // also a notification of the command line's, which has no action
		if _, err := e.Conversation(id); err != nil {
			id = ""
		}
		show(id)
		return
	}
	// An alarm that is gone was dealt with in the window.
	if err != nil && protocol.AsError(err).Code != protocol.CodeNotFound && e.ctx.Err() == nil {
		e.notify(protocol.Notice{Text: i18n.Explain(err), Warning: true})
		show("")
	}
}

// TidyNotifications takes down those whose card or alarm has left the desk.
func (e *Engine) TidyNotifications() {
	if notifier := e.notifier.Load(); notifier != nil {
		notifier.Withdraw(func(id string) bool {
			alarms, err := e.services.Reminders.Alarms()
			return err == nil && !slices.ContainsFunc(alarms, func(a protocol.Alarm) bool { return a.ID == id }) &&
				!slices.ContainsFunc(e.services.Queue.Cards(), func(c protocol.Card) bool { return c.ID == id })
		})
	}
}

// Announce shows a notification of a front end's own, whose click shows the window.
func (e *Engine) Announce(ctx context.Context, title, message string) error {
	return e.announce(ctx, title, message, "")
}

func (e *Engine) announce(ctx context.Context, title, message, conversation string) error {
	return e.post(ctx, desktop.Notification{Title: title, Message: message}, conversation)
}

// announceCard has no buttons: a card is answered only where its effects can be seen.
func (e *Engine) announceCard(ctx context.Context, title string, card protocol.Card) error {
	return e.post(ctx, desktop.Notification{Title: title, Message: card.Summary, Tag: card.ID}, card.Conversation)
}

func (e *Engine) announceAlarm(ctx context.Context, title string, alarm protocol.Alarm) error {
	return e.post(ctx, desktop.Notification{Title: title, Message: alarm.Reminder.Message, Tag: alarm.ID, Buttons: []desktop.Button{
		{Label: i18n.Sprintf("Snooze %d min", snoozeMinutes), Action: actionSnooze + " " + alarm.ID},
		{Label: i18n.Text("Done"), Action: actionDone + " " + alarm.ID},
	}}, "")
}

// post leaves the actions out if no one would hear them.
func (e *Engine) post(ctx context.Context, note desktop.Notification, conversation string) error {
	notifier := e.notifier.Load()
	if notifier == nil || e.options.Notify != nil {
		return e.services.Notify(ctx, note.Title, note.Message)
	}
	note.Click = actionShow + " " + conversation
	return notifier.Show(ctx, note)
}
