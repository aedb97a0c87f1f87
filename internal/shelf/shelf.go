// Package shelf applies approved entries to Steward's own data, such as its memory, and takes them back.
//
// Each shelf has a [Keeper], which knows nothing of tasks. The [Book] records which task made which entry.
package shelf

import (
	"context"
	"errors"
	"slices"
	"strings"

	"steward/internal/store"
	"steward/protocol"
)

// A Keeper holds the things of one shelf. It is safe for concurrent use.
type Keeper interface {
	// Apply makes the change, all or nothing. Its error is a clause for the model and the user.
	// An undo is the inverse entry, and a redo the same one again.
	Apply(ctx context.Context, conversation string, entry protocol.ShelfEntry) error
	// Holds reports whether the thing is as the entry would leave it.
	Holds(entry protocol.ShelfEntry) (bool, error)
}

// Keepers has one for each shelf that a capability names.
type Keepers map[protocol.Shelf]Keeper

// A Book records the entries of every task.
type Book struct {
	db      *store.DB
	keepers Keepers
}

// NewBook returns the entries in db.
func NewBook(db *store.DB, keepers Keepers) *Book { return &Book{db, keepers} }

// Holds reports whether the thing is as the entry would leave it.
func (b *Book) Holds(entry protocol.ShelfEntry) (bool, error) {
	return b.keepers[entry.Shelf].Holds(entry)
}

// Apply makes all of these entries of a task, or none.
// One that holds already is not the task's doing, and so its undo leaves that alone.
func (b *Book) Apply(ctx context.Context, task, conversation string, entries ...protocol.ShelfEntry) error {
	var made []protocol.ShelfEntry
	for _, entry := range entries {
		holds, err := b.Holds(entry)
		if err == nil && !holds {
			if err = b.applyOne(ctx, task, conversation, entry); err == nil {
				made = append(made, entry)
			}
		}
		if err != nil {
			return errors.Join(err, b.retract(context.WithoutCancel(ctx), task, conversation, made))
		}
	}
	return nil
}

// applyOne writes the record first, so that a crash leaves no change that undo does not know of.
func (b *Book) applyOne(ctx context.Context, task, conversation string, entry protocol.ShelfEntry) error {
	if err := b.db.ExecSynced(`INSERT INTO entries (task, entry) VALUES (?, ?)`, task, store.JSON{V: entry}); err != nil {
		return err
	}
	if err := b.keepers[entry.Shelf].Apply(ctx, conversation, entry); err != nil {
		return errors.Join(err, b.unrecord(task, entry))
	}
	return nil
}

// retract takes back entries that were just made, and leaves no record of them.
func (b *Book) retract(ctx context.Context, task, conversation string, made []protocol.ShelfEntry) (err error) {
	for _, entry := range slices.Backward(made) {
		if err = b.keepers[entry.Shelf].Apply(ctx, conversation, entry.Inverse()); err == nil {
			err = b.unrecord(task, entry)
		}
		if err != nil {
			break
		}
	}
	return err
}

// unrecord names the entry, since the task's subtasks may have made others meanwhile.
func (b *Book) unrecord(task string, entry protocol.ShelfEntry) error {
	return b.db.ExecSynced(`DELETE FROM entries WHERE n = (SELECT max(n) FROM entries WHERE task = ? AND entry = ?)`, task, store.JSON{V: entry})
}

// Of returns the entries that a task made, undone or not, in order.
func (b *Book) Of(task string) ([]protocol.ShelfEntry, error) {
	return store.All(b.db, store.OneJSON[protocol.ShelfEntry], `SELECT entry FROM entries WHERE task = ? ORDER BY n`, task)
}

// Standing returns those of a task's entries that are not undone, and that no later entry has overtaken.
func (b *Book) Standing(task string) ([]protocol.ShelfEntry, error) {
	return store.All(b.db, store.OneJSON[protocol.ShelfEntry], `SELECT entry FROM entries e WHERE task = ?
		AND n = (SELECT max(n) FROM entries WHERE thing = e.thing AND NOT undone) ORDER BY n`, task)
}

// Tasks returns the tasks that made an entry.
func (b *Book) Tasks() ([]string, error) {
	return store.All(b.db, store.One[string], `SELECT DISTINCT task FROM entries`)
}

// LastApplied returns the latest task whose entries are not undone, or "".
func (b *Book) LastApplied() (string, error) {
	tasks, err := store.All(b.db, store.One[string], `SELECT task FROM entries WHERE NOT undone ORDER BY n DESC LIMIT 1`)
	return strings.Join(tasks, ""), err
}

// A Reversal is what an undo or a redo did.
type Reversal struct {
	// Applied are the entries that it made. It could not make the Left ones, since their thing has changed.
	Applied, Left []protocol.ShelfEntry
}

// Reverse undoes a task's entries, or redoes them. If it is interrupted, it can be asked for again.
func (b *Book) Reverse(ctx context.Context, task, conversation string, undo bool) (r Reversal, err error) {
	entries, err := store.All(b.db, store.OneJSON[protocol.ShelfEntry], `SELECT entry FROM entries WHERE task = ? AND undone != ? ORDER BY n`, task, undo)
	if err != nil || len(entries) == 0 {
		return r, err
	}
	if undo {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		if undo {
			entry = entry.Inverse()
		}
		ready, readyErr := b.Holds(entry.Inverse())
		done, doneErr := b.Holds(entry)
		switch err = errors.Join(readyErr, doneErr); {
		case err != nil, done:
		case ready:
			r.Applied, err = append(r.Applied, entry), b.keepers[entry.Shelf].Apply(ctx, conversation, entry)
		default:
			r.Left = append(r.Left, entry)
		}
		if err != nil {
			return r, err
		}
	}
	return r, b.db.ExecSynced(`UPDATE entries SET undone = ? WHERE task = ?`, undo, task)
}

// Release is for things that the user has deleted by hand. It erases their entries, with the text
// that those hold, so that no undo or redo brings them back and no check misses them.
func (b *Book) Release(shelf protocol.Shelf, section string, ids ...string) error {
	return b.db.ExecSynced(`DELETE FROM entries WHERE thing IN (SELECT json_array(?, ?, value) FROM json_each(?))`,
		shelf, section, store.JSON{V: ids})
}
