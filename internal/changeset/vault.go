package changeset

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/pathguard"
	"steward/internal/store"
)

// Retention caps the vault, which keeps or drops all of one task's files together.
type Retention struct {
	Age   time.Duration
	Bytes int64
}

// A holding is what the vault has of one task.
type holding struct {
	task  string
	last  time.Time
	bytes int64
	// undone is true when it holds only what Steward itself wrote, for a redo.
	undone bool
}

// Room is what changes would do to the vault.
type Room struct {
	// Fits is false when the vault cannot keep all that the task deletes or replaces.
	Fits bool
	// Displaced counts the earlier tasks that could no longer be undone.
	Displaced int
}

// Room looks at what the vault has of a task, together with what changes would move there.
func (j *Journal) Room(task string, changes []Change) (Room, error) {
	before, err := j.holdings()
	ours := holding{task: task, last: time.Now()}
	for _, change := range changes {
		ours.bytes += change.Vaulted
	}
	others := slices.Clone(before)
	if i := slices.IndexFunc(others, func(h holding) bool { return h.task == task }); i >= 0 {
		ours.bytes += others[i].bytes
		others = slices.Delete(others, i, i+1)
	}
	room, doomed := Room{Fits: ours.bytes <= j.Keep.Bytes}, j.Keep.surplus(before)
	for _, h := range j.Keep.surplus(append([]holding{ours}, others...)) {
		if h.task != task && !h.undone && !slices.Contains(doomed, h) {
			room.Displaced++
		}
	}
	return room, err
}

// holdings returns the most valuable first: the user's own files before Steward's, and then the newest.
func (j *Journal) holdings() ([]holding, error) {
	return store.All(j.db, func(h *holding) []any { return []any{&h.task, store.Time{T: &h.last}, &h.bytes, &h.undone} },
		`SELECT task, max(at), sum(vaulted),
			(SELECT purpose FROM change_sets WHERE task = s.task ORDER BY n DESC LIMIT 1) = ? AS undone
		 FROM change_sets s
		 WHERE vaulted IS NOT NULL AND task NOT IN (SELECT task FROM unfinished_sets JOIN change_sets USING (id))
		 GROUP BY task ORDER BY undone, max(n) DESC`, Undoing)
}

// surplus returns the holdings that are too old, or that do not fit beside those before them.
func (r Retention) surplus(holdings []holding) (surplus []holding) {
	var kept int64
	for _, h := range holdings {
		if kept+h.bytes <= r.Bytes && time.Since(h.last) <= r.Age {
			kept += h.bytes
		} else {
			surplus = append(surplus, h)
		}
	}
	return surplus
}

// prune drops the surplus, except the holding of current.
func (j *Journal) prune(current string) error {
	holdings, err := j.holdings()
	for _, h := range j.Keep.surplus(holdings) {
		if h.task != current {
			err = errors.Join(err, j.drop(h.task))
		}
	}
	return err
}

func (j *Journal) drop(task string) error {
	if err := pathguard.Destroy(filepath.Join(j.vault, task)); err != nil && !pathguard.IsAbsent(err) {
		return err
	}
	_, err := j.db.Exec(`UPDATE change_sets SET vaulted = NULL WHERE task = ?`, task)
	return err
}
