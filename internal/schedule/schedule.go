// Package schedule stores reminders and fires them.
//
// Whichever Steward process is running fires what is due, and a reminder whose
// time passed while none was fires at the next start, marked as late.
package schedule

import (
	"database/sql"
	"slices"
	"strings"
	"time"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/internal/wallclock"
	"steward/protocol"
)

// A Book holds the reminders of every task, and those that the user added by hand.
type Book struct {
	db      *store.DB
	clock   *wallclock.Clock // a pointer, so that books stay comparable
	changed chan struct{}
	news    *news
}

// NewBook returns the reminders in db.
//
// Deprecated: Use [NewBookOn], with a nil clock for that of the system.
func NewBook(db *store.DB) *Book { return NewBookOn(db, nil) }

// NewBookOn is like [NewBook], with another clock than the system's.
func NewBookOn(db *store.DB, clock wallclock.Clock) *Book {
	return &Book{db: db, clock: &clock, changed: make(chan struct{}, 1), news: &news{}}
}

// Now returns the time in the PC's zone.
func (b *Book) Now() time.Time { return b.clock.Now().In(wallclock.Zone()) }

// Add stores a task's reminder, unless the task has set the same one already.
func (b *Book) Add(task, conversation string, reminder protocol.Reminder) error {
	_, err := b.add(task, conversation, reminder, false)
	return err
}

func (b *Book) add(task, conversation string, reminder protocol.Reminder, typed bool) (id string, err error) {
	defer b.wake()
	reminder.Words = "" // they depend on the language and the PC's zone
	err = b.db.WriteSynced(func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO reminders (task, conversation, reminder, due, since, typed) VALUES (?1, ?2, ?3, ?4, ?4 - 1, ?5)
			ON CONFLICT DO UPDATE SET dropped = NULL RETURNING n`,
			task, conversation, store.JSON{V: reminder}, reminder.At.UnixMilli(), typed).Scan(&id)
	})
	return id, err
}

// Of returns the reminders that a task set, as it set them, unless it was undone.
func (b *Book) Of(task string) ([]protocol.Reminder, error) {
	return b.reminders(`SELECT coalesce(original, reminder) FROM reminders WHERE task = ? AND NOT cancelled ORDER BY n`, task)
}

// EverSet is like [Book.Of], for a task that was undone too.
func (b *Book) EverSet(task string) ([]protocol.Reminder, error) {
	return b.reminders(`SELECT coalesce(original, reminder) FROM reminders WHERE task = ? ORDER BY n`, task)
}

// Standing returns a task's reminders as they are by now, fired or not, without the cancelled ones.
func (b *Book) Standing(task string) ([]protocol.Reminder, error) {
	return b.reminders(`SELECT reminder FROM reminders WHERE task = ? AND `+stands+` ORDER BY n`, task)
}

// Pending returns those of a task's reminders that have yet to fire.
func (b *Book) Pending(task string) ([]protocol.Reminder, error) {
	return b.reminders(`SELECT reminder FROM reminders WHERE task = ? AND `+isPending+` ORDER BY n`, task)
}

func (b *Book) reminders(query, task string) ([]protocol.Reminder, error) {
	reminders, err := store.All(b.db, store.OneJSON[protocol.Reminder], query, task)
	for i, reminder := range reminders {
		reminders[i] = phrase.Worded(reminder)
	}
	return reminders, err
}

// Tasks returns the tasks that set a reminder.
func (b *Book) Tasks() ([]string, error) {
	return store.All(b.db, store.One[string], `SELECT DISTINCT task FROM reminders WHERE task != ''`)
}

// LastPending returns the latest task that has a pending reminder, or "".
func (b *Book) LastPending() (string, error) {
	tasks, err := store.All(b.db, store.One[string], `SELECT task FROM reminders WHERE task != '' AND `+isPending+` ORDER BY n DESC LIMIT 1`)
	return strings.Join(tasks, ""), err
}

// Cancel cancels a task's pending reminders, and returns them.
func (b *Book) Cancel(task string) ([]protocol.Reminder, error) {
	defer b.wake()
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

func (b *Book) wake() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// Contains reports whether one of reminders says the same as r, at the same times.
func Contains(reminders []protocol.Reminder, r protocol.Reminder) bool {
	return slices.ContainsFunc(reminders, r.Same)
}
