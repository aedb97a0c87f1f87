// Package schedule stores reminders and fires them.
//
// Whichever Steward process is running fires what is due, and a reminder whose
// time passed while none was fires at the next start, marked as late.
package schedule

import (
	"slices"
	"strings"

	"steward/internal/store"
	"steward/protocol"
)

// A Book holds the reminders of every task.
type Book struct {
	db      *store.DB
	changed chan struct{}
}

// NewBook returns the reminders in db.
func NewBook(db *store.DB) *Book { return &Book{db: db, changed: make(chan struct{}, 1)} }

// Add stores a task's reminder, unless the task has set the same one already.
func (b *Book) Add(task, conversation string, reminder protocol.Reminder) error {
	defer b.wake()
	return b.db.ExecSynced(`INSERT OR IGNORE INTO reminders (task, conversation, reminder, due) VALUES (?, ?, ?, ?)`,
		task, conversation, store.JSON{V: reminder}, reminder.At.UnixMilli())
}

// Of returns the reminders that a task set and that were not cancelled, fired or not.
func (b *Book) Of(task string) ([]protocol.Reminder, error) {
	return store.All(b.db, store.OneJSON[protocol.Reminder],
		`SELECT reminder FROM reminders WHERE task = ? AND NOT cancelled ORDER BY n`, task)
}

// EverSet is like [Book.Of], with the cancelled ones too.
func (b *Book) EverSet(task string) ([]protocol.Reminder, error) {
	return store.All(b.db, store.OneJSON[protocol.Reminder], `SELECT reminder FROM reminders WHERE task = ? ORDER BY n`, task)
}

// Pending returns those of a task's reminders that have yet to fire.
func (b *Book) Pending(task string) ([]protocol.Reminder, error) {
	return store.All(b.db, store.OneJSON[protocol.Reminder],
		`SELECT reminder FROM reminders WHERE task = ? AND NOT cancelled AND due IS NOT NULL ORDER BY n`, task)
}

// Tasks returns the tasks that set a reminder.
func (b *Book) Tasks() ([]string, error) {
	return store.All(b.db, store.One[string], `SELECT DISTINCT task FROM reminders`)
}

// LastPending returns the latest task that has a pending reminder, or "".
func (b *Book) LastPending() (string, error) {
	tasks, err := store.All(b.db, store.One[string],
		`SELECT task FROM reminders WHERE NOT cancelled AND due IS NOT NULL ORDER BY n DESC LIMIT 1`)
	return strings.Join(tasks, ""), err
}

// Cancel cancels a task's pending reminders, and returns them.
func (b *Book) Cancel(task string) ([]protocol.Reminder, error) {
	pending, err := b.Pending(task)
	if err != nil {
		return nil, err
	}
	return pending, b.db.ExecSynced(`UPDATE reminders SET cancelled = 1 WHERE task = ?`, task)
}

// Restore takes back [Book.Cancel], and returns the reminders that are pending again.
func (b *Book) Restore(task string) ([]protocol.Reminder, error) {
	defer b.wake()
	if err := b.db.ExecSynced(`UPDATE reminders SET cancelled = 0 WHERE task = ?`, task); err != nil {
		return nil, err
	}
	return b.Pending(task)
}

// Alarms returns the reminders that fired and were not dismissed, oldest first.
// A repeating reminder has one alarm at most: its latest.
func (b *Book) Alarms() ([]protocol.Alarm, error) {
	return store.All(b.db, store.OneJSON[protocol.Alarm], `SELECT alarm FROM alarms ORDER BY n`)
}

// Dismiss forgets an alarm.
func (b *Book) Dismiss(alarm string) error {
	_, err := b.db.Exec(`DELETE FROM alarms WHERE id = ?`, alarm)
	return err
}

func (b *Book) wake() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// Contains reports whether one of reminders says the same as r, at the same times.
func Contains(reminders []protocol.Reminder, r protocol.Reminder) bool {
	return slices.ContainsFunc(reminders, func(other protocol.Reminder) bool {
		return other.Message == r.Message && other.At.Equal(r.At) && other.Repeat == r.Repeat
	})
}
