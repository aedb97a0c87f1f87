package capability

import (
	"time"

	"steward/protocol"
)

// An Agenda is the user's reminders, as one conversation may see them. Nothing here changes one.
type Agenda interface {
	// Now returns the time in the PC's zone.
	Now() time.Time
	// List returns those that are wanted, the soonest first and then the past, and counts those to come that may not be shown.
	List(wanted func(protocol.StoredReminder) bool) (reminders []protocol.StoredReminder, withheld int, err error)
	// Change returns the entry that gives a reminder the changes of a draft, or nil if it is that way already.
	Change(draft protocol.ReminderDraft) (*protocol.ShelfEntry, error)
	// Cancel returns the entry that cancels a reminder, or nil if it is cancelled already.
	Cancel(id string) (*protocol.ShelfEntry, error)
}

// A Scheduler is a [View] or [Handles] that reaches the reminders. The host's are.
type Scheduler interface {
	Agenda() Agenda
}
