// Package changeset is the only code that changes a user's files.
//
// A [Plan] works out changes against an overlay of the disk. A [Journal] applies
// them, all or none: it writes their steps down first, and never overwrites or
// destroys a file, so that an unfinished set can be rolled back and a finished
// one undone. What is replaced or deleted waits in the vault. What a command changed is
// adopted afterwards, as a set that is finished already.
package changeset

import (
	"context"
	"database/sql"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/pathguard"
	"steward/internal/snapshot"
	"steward/internal/store"
)

// A Journal applies and records change sets, one at a time across all processes.
type Journal struct {
	db *store.DB
	// record commits durably. With disk, it is all that a fault can strike.
	record func(func(*sql.Tx) error) error
	disk   *disk
	lock   string
	vault  string
	wiki   string

	snapshots *snapshot.Store
}

// NewJournal returns the journal of the data folder home.
func NewJournal(db *store.DB, home string) (*Journal, error) {
	home, err := pathguard.Real(home)
	return &Journal{
		db: db, record: db.WriteSynced, disk: system,
		lock: filepath.Join(home, store.ChangesLock), vault: filepath.Join(home, store.Vault), wiki: filepath.Join(home, store.Wiki),
		snapshots: snapshot.NewStore(home, snapshot.Disk{
			CopyLink: system.CopyLink, Inherit: system.Inherit, Chmod: system.Chmod, SetModTime: system.SetModTime,
		}),
	}, err
}

// A Purpose says why a set was applied.
type Purpose string

// The purposes.
const (
	Approved  Purpose = "approved"
	Undoing   Purpose = "undo"
	Redoing   Purpose = "redo"
	Restoring Purpose = "restore" // by the user, from the vault; such a set has no task
	Saving    Purpose = "save"    // by the user, through a save dialog or in the wiki
	// Withholding takes back what a command may not write without a person. Such a set has no task either.
	Withholding Purpose = "withhold"
)

// A Set is one entry of the journal.
type Set struct {
	ID      string
	Task    string
	Purpose Purpose
	// Approval is the id of the approval that an [Approved] set rests on.
	Approval string
	// Call is the id of the call whose command made the changes, or "" if Steward did.
	Call  string
	Steps []Step

	// kept are the earlier steps that an undo or a redo did not take back.
	kept    []Step
	folders folderTimes
	at      time.Time
	// wave and drives are those of an unfinished set.
	wave   int
	drives []string
}

func newSet(task string, purpose Purpose, changes []Change) *Set {
	set := &Set{ID: store.NewID(), Task: task, Purpose: purpose, at: time.Now()}
	for _, change := range changes {
		set.add(change)
	}
	return set
}

// Apply makes changes, which come from one [Plan], or else leaves the disk as it was.
// It fails with [ErrDrift] if the disk is not as the plan saw it. It waits for a command that runs in the same folder.
func (j *Journal) Apply(ctx context.Context, task, approval string, changes []Change) error {
	known := withoutAwaited(changes)
	if len(known) == 0 && len(changes) > 0 {
		return nil
	}
	return j.apply(ctx, task, approval, known)
}

func (j *Journal) apply(ctx context.Context, task, approval string, changes []Change) error {
	set := newSet(task, Approved, changes)
	set.Approval = approval
	return j.whenFree(ctx, func() {}, func() error {
		if err := j.checkUnclaimed(set); err != nil {
			return err
		}
		if err := j.Recheck(changes); err != nil {
			return err
		}
		return j.run(ctx, set, nil)
	})
}

// Recheck fails with [ErrDrift] unless every file that changes depend on is as it was planned on.
func (j *Journal) Recheck(changes []Change) error {
	checked := map[stamp]bool{}
	for _, change := range changes {
		for _, s := range change.stamps {
			if checked[s] {
				continue
			}
			if err := s.check(j.disk); err != nil {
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

// Tasks returns the tasks that have a finished set.
func (j *Journal) Tasks() ([]string, error) {
	return store.All(j.db, store.One[string], `SELECT DISTINCT task FROM change_sets
		WHERE task != '' AND id NOT IN (SELECT id FROM unfinished_sets)`)
}

// LastApplied returns the latest task whose changes stand, or "".
func (j *Journal) LastApplied() (string, error) {
	tasks, err := store.All(j.db, store.One[string], `SELECT task FROM change_sets
		WHERE n IN (SELECT max(n) FROM change_sets WHERE id NOT IN (SELECT id FROM unfinished_sets) GROUP BY task)
		AND purpose IN (?, ?) ORDER BY n DESC LIMIT 1`, Approved, Redoing)
	return strings.Join(tasks, ""), err
}

func (j *Journal) load(where string, args ...any) ([]Set, error) {
	columns := func(s *Set) []any {
		return []any{
			&s.ID, &s.Task, &s.Purpose, &s.Approval, &s.Call, store.Time{T: &s.at}, store.JSON{V: &s.Steps}, store.JSON{V: &s.kept},
			store.JSON{V: &s.folders}, &s.wave, store.JSON{V: &s.drives},
		}
	}
	sets, err := store.All(j.db, columns, `SELECT id, task, purpose, approval, call, at, steps, kept, folders, coalesce(wave, 0), coalesce(drives, '[]')
		FROM change_sets LEFT JOIN unfinished_sets USING (id) `+where, args...)
	for i, set := range sets {
		sets[i].Steps, sets[i].kept = respelled(set.Steps, loadedPath), respelled(set.kept, loadedPath)
		j.relocate(sets[i].Steps)
		j.relocate(sets[i].kept)
	}
	return sets, err
}

func (j *Journal) exec(statement string, args ...any) error {
	return j.record(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}

func (j *Journal) locked(ctx context.Context, f func() error) error {
	lock := flock.New(j.lock)
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	return f()
}
