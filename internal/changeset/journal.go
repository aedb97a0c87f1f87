// Package changeset is the only code that changes a user's files.
//
// A [Plan] works out changes against an overlay of the disk. A [Journal] applies
// them, all or none: it writes their steps down first, and never overwrites or
// destroys a file, so that an unfinished set can be rolled back and a finished
// one undone. What is replaced or deleted waits in the vault.
package changeset

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
)

// A Journal applies and records change sets, one at a time across all processes.
type Journal struct {
	db    *store.DB
	lock  string
	vault string
	// Keep caps the vault.
	Keep Retention
}

// NewJournal returns the journal of the data folder home.
func NewJournal(db *store.DB, home string) (*Journal, error) {
	home, err := pathguard.Real(home)
	return &Journal{
		db:    db,
		lock:  filepath.Join(home, "changes.lock"),
		vault: filepath.Join(home, "vault"),
		Keep:  Retention{Age: 30 * 24 * time.Hour, Bytes: 5e9},
	}, err
}

// A Purpose says why a set was applied.
type Purpose string

// The purposes.
const (
	Approved Purpose = "approved"
	Undoing  Purpose = "undo"
	Redoing  Purpose = "redo"
)

// A Set is one entry of the journal.
type Set struct {
	ID      string
	Task    string
	Purpose Purpose
	// Approval is the id of the approval that an [Approved] set rests on.
	Approval string
	Steps    []Step

	vaulted int64
	folders folderTimes
	wave    int // of an unfinished set
}

// Apply makes changes, which come from one [Plan], or else leaves the disk as it was.
// It fails with [ErrDrift] if the disk is not as the plan saw it.
func (j *Journal) Apply(ctx context.Context, task, approval string, changes []Change) error {
	set := &Set{ID: store.NewID(), Task: task, Purpose: Approved, Approval: approval}
	for _, change := range changes {
		set.add(change)
	}
	return j.locked(ctx, func() error {
		if err := Recheck(changes); err != nil {
			return err
		}
		return j.run(ctx, set, nil)
	})
}

// Recheck fails with [ErrDrift] unless every file that changes depend on is as it was planned on.
func Recheck(changes []Change) error {
	checked := map[stamp]bool{}
	for _, change := range changes {
		for _, s := range change.stamps {
			if checked[s] {
				continue
			}
			if err := s.check(); err != nil {
				return err
			}
			checked[s] = true
		}
	}
	return nil
}

// Sets returns the finished sets of a task, oldest first.
func (j *Journal) Sets(task string) ([]Set, error) {
	return j.load(`WHERE task = ? AND wave IS NULL ORDER BY n`, task)
}

// LastApplied returns the latest task whose changes stand, or "".
func (j *Journal) LastApplied() (string, error) {
	tasks, err := store.All(j.db, store.One[string], `SELECT task FROM change_sets
		WHERE n IN (SELECT max(n) FROM change_sets WHERE id NOT IN (SELECT id FROM unfinished_sets) GROUP BY task)
		AND purpose != ? ORDER BY n DESC LIMIT 1`, Undoing)
	return strings.Join(tasks, ""), err
}

func (j *Journal) load(where string, args ...any) ([]Set, error) {
	columns := func(s *Set) []any {
		return []any{&s.ID, &s.Task, &s.Purpose, &s.Approval, store.JSON{V: &s.Steps}, store.JSON{V: &s.folders}, &s.wave}
	}
	return store.All(j.db, columns, `SELECT id, task, purpose, approval, steps, folders, coalesce(wave, 0)
		FROM change_sets LEFT JOIN unfinished_sets USING (id) `+where, args...)
}

func (j *Journal) locked(ctx context.Context, f func() error) error {
	lock := flock.New(j.lock)
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	return f()
}

// run journals a set and applies it, and afterwards gives folders the times in restore.
func (j *Journal) run(ctx context.Context, set *Set, restore map[string]time.Time) error {
	set.folders = j.foldersOf(set.Steps)
	if err := j.begin(set); err != nil {
		return err
	}
	waves := wavesOf(set.Steps)
	for w, wave := range waves {
		started, err := j.runWave(ctx, set, w, wave)
		if err != nil {
			return j.abandon(set, append(waves[:w:w], wave[:started]), err)
		}
	}
	set.folders.finish(restore)
	if err := j.commit(set); err != nil {
		return j.abandon(set, waves, err)
	}
	// The set stands whatever becomes of this, and the next start tries again.
	_ = j.prune(set.Task)
	return nil
}

// runWave returns how many of the wave's steps may have left a trace.
func (j *Journal) runWave(ctx context.Context, set *Set, w int, wave []int) (started int, err error) {
	if err := j.markWave(set, w); err != nil {
		return 0, err
	}
	for i, step := range wave {
		if err := ctx.Err(); err != nil {
			return i, err
		}
		if err := j.perform(ctx, &set.Steps[step], set.scratch(step, forward)); err != nil {
			return i + 1, err
		}
	}
	return len(wave), j.syncFolders(set, wave)
}

func (j *Journal) abandon(set *Set, waves [][]int, cause error) error {
	notes, err := j.rollBack(set, waves)
	switch {
	case err != nil:
		return fmt.Errorf("%w; the steps before it could not all be taken back (%w), "+
			"and Steward will try again when it next starts", cause, err)
	case len(notes) > 0:
		return fmt.Errorf("%w; the steps before it were taken back, but %s", cause, phrase.List(phrase.Some(notes, 5)))
	}
	return fmt.Errorf("%w; nothing was changed", cause)
}

func (j *Journal) begin(set *Set) error {
	var vaulted sql.NullInt64
	for _, step := range set.Steps {
		if step.Op == Stash || step.Op == Restore {
			vaulted = sql.NullInt64{Int64: set.vaulted, Valid: true}
		}
	}
	return j.db.WriteSynced(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO change_sets (id, task, purpose, approval, at, vaulted, steps, folders)
			VALUES (?, ?, ?, ?, ?, ?, ?, '{}')`,
			set.ID, set.Task, set.Purpose, set.Approval, time.Now().UnixMilli(), vaulted, store.JSON{V: set.Steps})
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO unfinished_sets (id, wave) VALUES (?, 0)`, set.ID)
		return err
	})
}

func (j *Journal) markWave(set *Set, wave int) error {
	if set.wave == wave {
		return nil
	}
	err := j.db.ExecSynced(`UPDATE unfinished_sets SET wave = ? WHERE id = ?`, wave, set.ID)
	if err == nil {
		set.wave = wave
	}
	return err
}

// commit stores the steps again, since copies have learnt their digests.
func (j *Journal) commit(set *Set) error {
	return j.db.WriteSynced(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE change_sets SET steps = ?, folders = ? WHERE id = ?`,
			store.JSON{V: set.Steps}, store.JSON{V: set.folders}, set.ID)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`DELETE FROM unfinished_sets WHERE id = ?`, set.ID)
		return err
	})
}

// syncFolders makes a wave durable before the journal says that it is done.
func (j *Journal) syncFolders(set *Set, wave []int) error {
	synced := map[string]bool{".": true}
	for _, step := range wave {
		from, to := j.ends(set.Steps[step])
		for _, folder := range []string{filepath.Dir(from), filepath.Dir(to)} {
			if synced[folder] {
				continue
			}
			synced[folder] = true
			if err := pathguard.SyncFolder(folder); err != nil && !pathguard.IsAbsent(err) && !errors.Is(err, pathguard.ErrRedirected) {
				return err
			}
		}
	}
	return nil
}
