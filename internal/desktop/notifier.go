package desktop

import (
	"context"
	"slices"
)

// A Notification is shown as plain text, and offers actions where the desktop can.
// An action is any short text, which comes back to [Notifier.Act].
type Notification struct {
	Title, Message string
	// Click is the action of a click on the notification itself.
	Click string
	// Buttons keep the notification on the screen until the user deals with it.
	Buttons []Button
	// Tag names the notification to [Notifier.Withdraw]. It may be empty.
	Tag string
}

// A Button is one of a notification's.
type Button struct{ Label, Action string }

// A Notifier shows notifications, and hears what the user does with them until it is closed.
type Notifier struct {
	// Act is called on a goroutine of its own. Any program of the user's can
	// have it called, with any text, so no action may be worth forging.
	Act func(action string)
	// Command starts this program, for Windows to deliver an action after it has ended.
	Command []string

	notifier
}

// Listen has the actions of an earlier run's notifications come to this one, where the system keeps them.
func (n *Notifier) Listen() error { return n.listen() }

// Show is like [Notify].
func (n *Notifier) Show(ctx context.Context, note Notification) error {
	note.Title, note.Message, note.Buttons = printable(note.Title), printable(note.Message), slices.Clone(note.Buttons)
	for i, button := range note.Buttons {
		note.Buttons[i].Label = printable(button.Label)
	}
	return n.show(ctx, note)
}

// Withdraw takes down the notifications whose tags are stale, where the system lets it.
func (n *Notifier) Withdraw(stale func(tag string) bool) { n.withdraw(stale) }

// Close takes down the notifications whose buttons would no longer work.
func (n *Notifier) Close() { n.close() }
