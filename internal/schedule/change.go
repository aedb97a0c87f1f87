package schedule

import (
	"context"
	"database/sql"
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/internal/store"
	"steward/protocol"
)

const isCancelled i18n.Message = "That reminder has been cancelled."

// Propose returns the entry that gives a reminder the changes of a draft, or nil if it is that way already.
func (b *Book) Propose(stored protocol.StoredReminder, draft protocol.ReminderDraft) (*protocol.ShelfEntry, error) {
	if !stored.Cancelled.IsZero() {
		return nil, refuse(isCancelled)
	}
	changed, err := recurrence.Amend(stored, draft, b.Now())
	if err != nil || changed.Same(stored.Reminder) {
		return nil, err
	}
	entry := stored.Entry(protocol.EntryChange)
	entry.Before, entry.Reminder = entry.Reminder, new(phrase.Worded(changed))
	return &entry, nil
}

// Cancellation returns the entry that cancels a reminder, or nil if it is cancelled already.
func Cancellation(stored protocol.StoredReminder) (*protocol.ShelfEntry, error) {
	switch {
	case !stored.Cancelled.IsZero():
		return nil, nil
	case stored.Next.IsZero():
		return nil, refuse("That reminder has no time left to cancel.")
	}
	return new(stored.Entry(protocol.EntryRemove)), nil
}

// Save adds or changes a reminder as the user typed it, and returns its id.
func (b *Book) Save(draft protocol.ReminderDraft) (id string, err error) {
	if draft.ID == "" {
		reminder, err := recurrence.Plan(draft, b.Now())
		if err != nil {
			return "", err
		}
		return b.add("", "", reminder, true)
	}
	found, err := b.Find(draft.ID)
	if err != nil {
		return "", err
	}
	entry, err := b.Propose(found.StoredReminder, draft)
	if entry == nil {
		return found.ID, err
	}
	return found.ID, b.Apply(context.Background(), "", *entry)
}

// Holds reports whether a reminder is as an entry would leave it. With Apply, it makes the book a shelf's keeper.
func (b *Book) Holds(entry protocol.ShelfEntry) (bool, error) {
	r, err := find(b.db, entry.ID)
	switch entry.Action {
	case protocol.EntryRemove:
		return !r.dropped.IsZero(), err
	case protocol.EntryAdd:
		return r.dropped.IsZero() && r.reminder.Same(*entry.Reminder), err
	}
	return r.reminder.Same(*entry.Reminder), err
}

// Apply changes, cancels or restores a reminder. The conversation is "" when the user does so by hand.
func (b *Book) Apply(_ context.Context, conversation string, entry protocol.ShelfEntry) error {
	defer b.wake()
	shown := entry.Reminder
	if entry.Action == protocol.EntryChange {
		shown = entry.Before
	}
	return b.edit(entry.ID, func(tx *sql.Tx, r *row) error {
		switch {
		case !r.reminder.Same(*shown):
			return refuse("That reminder has been changed meanwhile.")
		case entry.Action == protocol.EntryRemove:
			r.dropped = moment{b.Now()}
		case entry.Action == protocol.EntryAdd:
			if r.dropped = (moment{}); r.due.reached(b.Now()) {
				r.restart(b.Now())
			}
		default:
			return b.change(tx, r, conversation, *entry.Reminder)
		}
		return nil
	})
}

func (b *Book) change(tx *sql.Tx, r *row, conversation string, to protocol.Reminder) error {
	was := r.reminder
	to.Words = ""
	if r.reminder = to; !was.SameTimes(to) {
		r.snoozed = moment{}
		r.restart(b.Now())
	}
	r.typed = r.typed && (conversation == "" || was.Message == to.Message)
	if conversation != "" && !slices.Contains(r.editors, conversation) {
		r.editors = append(r.editors, conversation)
	}
	// With its number in it, it may come to say the same as another of its task's.
	_, err := tx.Exec(`UPDATE reminders SET original = coalesce(original, reminder), reminder = json_set(?, '$.n', n) WHERE n = ?`,
		store.JSON{V: to}, r.n)
	return err
}
