package routine

import (
	"database/sql"
	"errors"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/store"
	"steward/protocol"
)

const (
	// MaxRoutines is how many there can be.
	MaxRoutines = 100
	// MaxFailures is how many runs in a row may fail before a routine is paused.
	MaxFailures = 3
)

// The reasons why a routine does not run.
var (
	ErrGone   = protocol.Errorf(protocol.CodeNotFound, "There is no such routine.")
	ErrPaused = protocol.Errorf(protocol.CodeConflict, "This routine is paused. Resume it first.")
	ErrBusy   = protocol.Errorf(protocol.CodeConflict, "This routine is running already. Wait for that run to finish, or stop it.")
)

// A Book stores routines, for all the processes that share a data folder.
type Book struct {
	db  *store.DB
	now func() time.Time
}

// NewBook returns the routines in db.
func NewBook(db *store.DB, now func() time.Time) *Book { return &Book{db, now} }

// All returns the routines, the oldest first.
func (b *Book) All() ([]protocol.Routine, error) {
	return store.All(b.db, store.OneJSON[protocol.Routine], `SELECT routine FROM routines WHERE NOT removed ORDER BY n`)
}

// Find returns a routine, or [ErrGone].
func (b *Book) Find(id string) (r protocol.Routine, err error) {
	err = b.db.QueryRow(`SELECT routine FROM routines WHERE id = ? AND NOT removed`, id).Scan(store.JSON{V: &r})
	return r, orGone(err)
}

func orGone(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrGone
	}
	return err
}

// Add stores a new routine. One that was withdrawn is restored instead.
func (b *Book) Add(r protocol.Routine) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO routines (id, routine, removed) VALUES (?, ?, 1)`, r.ID, stored(r)); err != nil {
			return err
		}
		return b.restore(tx, r.ID)
	})
}

// Restore brings back a routine as it was when it was withdrawn, and so never with a wider grant.
func (b *Book) Restore(id string) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error { return b.restore(tx, id) })
}

func (b *Book) restore(tx *sql.Tx, id string) error {
	var others int
	if err := tx.QueryRow(`SELECT count(*) FROM routines WHERE NOT removed AND id != ?`, id).Scan(&others); err != nil {
		return err
	}
	if others >= MaxRoutines {
		return protocol.Errorf(protocol.CodeInvalid, "There can be %d routines at most. Delete one first.", MaxRoutines)
	}
	return change(tx, id, func(r *row) error {
		r.Since, r.failures, r.removed = b.now(), 0, false
		return nil
	})
}

// Edit takes from edited what the user may choose. It refuses a grant that is wider than the stored one is at that moment.
func (b *Book) Edit(edited protocol.Routine) error {
	return b.change(edited.ID, func(r *row) (err error) {
		was := r.Trigger
		if r.Routine, err = Amend(r.Routine, edited); !sameTrigger(was, r.Trigger) {
			r.Since = b.now()
		}
		return err
	})
}

// Revoke empties a routine's grant.
func (b *Book) Revoke(id string) error {
	return b.change(id, func(r *row) error {
		r.Grant = []protocol.Permit{}
		return nil
	})
}

// Pause pauses a routine or resumes it.
func (b *Book) Pause(id string, paused bool) error {
	return b.change(id, func(r *row) error {
		if r.Paused && !paused {
			r.Since, r.PausedBecause, r.failures = b.now(), "", 0
		}
		r.Paused = paused
		return nil
	})
}

// Succeeded notes a run that went well.
func (b *Book) Succeeded(id string) error {
	_, err := b.db.Exec(`UPDATE routines SET failures = 0 WHERE id = ? AND failures > 0`, id)
	return err
}

// Failed notes a run that failed or could not start, for the reason in a sentence.
// If that pauses the routine, it returns what to tell the user.
func (b *Book) Failed(id, reason string) (pausedBecause string, err error) {
	err = b.change(id, func(r *row) error {
		if r.failures++; r.failures >= MaxFailures && !r.Paused {
			pausedBecause = i18n.Sprintf("Steward paused it after %d runs in a row had failed. %s", r.failures, reason)
			r.Paused, r.PausedBecause = true, pausedBecause
		}
		return nil
	})
	return pausedBecause, err
}

// Withdraw takes a routine away so that [Book.Restore] can bring it back.
func (b *Book) Withdraw(id string) error {
	return b.db.ExecSynced(`UPDATE routines SET removed = 1 WHERE id = ?`, id)
}

// Delete erases a routine.
func (b *Book) Delete(id string) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		return orGone(tx.QueryRow(`DELETE FROM routines WHERE id = ? AND NOT removed RETURNING id`, id).Scan(&id))
	})
}

// Disown takes the folders that gone reports from those which routines have of their own.
func (b *Book) Disown(gone func(folder string) bool) error {
	return b.changeAll(func(r *row) { r.Folders = slices.DeleteFunc(r.Folders, gone) })
}

// PauseAll pauses each routine that is not, for the reason in a sentence, and returns how many those were.
func (b *Book) PauseAll(reason string) (count int, err error) {
	err = b.changeAll(func(r *row) {
		if !r.Paused && !r.removed {
			count++
		}
		if !r.Paused {
			r.Paused, r.PausedBecause = true, reason
		}
	})
	return count, err
}

type row struct {
	protocol.Routine
	failures int
	removed  bool
}

func (b *Book) change(id string, f func(*row) error) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		return change(tx, id, func(r *row) error {
			if r.removed {
				return ErrGone
			}
			return f(r)
		})
	})
}

// changeAll includes the routines that were withdrawn, since they can come back.
func (b *Book) changeAll(f func(*row)) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		var ids []string
		err := tx.QueryRow(`SELECT json_group_array(id) FROM routines`).Scan(store.JSON{V: &ids})
		for _, id := range ids {
			err = errors.Join(err, change(tx, id, func(r *row) error {
				f(r)
				return nil
			}))
		}
		return err
	})
}

func change(tx *sql.Tx, id string, f func(*row) error) error {
	var r row
	err := tx.QueryRow(`SELECT routine, failures, removed FROM routines WHERE id = ?`, id).Scan(store.JSON{V: &r.Routine}, &r.failures, &r.removed)
	if err == nil {
		err = f(&r)
	}
	if err == nil {
		_, err = tx.Exec(`UPDATE routines SET routine = ?, failures = ?, removed = ? WHERE id = ?`, stored(r.Routine), r.failures, r.removed, id)
	}
	return orGone(err)
}

// stored leaves out what is worked out afresh whenever a routine is shown.
func stored(r protocol.Routine) store.JSON {
	r.When, r.Notes, r.Next, r.Problem, r.Last = "", nil, time.Time{}, "", nil
	r.Grant = append([]protocol.Permit{}, r.Grant...)
	for i := range r.Grant {
		r.Grant[i].Words = ""
	}
	return store.JSON{V: r}
}
