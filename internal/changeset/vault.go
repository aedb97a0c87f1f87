package changeset

import (
	"errors"
	"path/filepath"
	"time"

	"steward/internal/pathguard"
	"steward/internal/store"
)

// Retention caps the vault, which keeps or drops all of one task's files together.
type Retention struct {
	Age   time.Duration
	Bytes int64
}

// Fits reports whether the vault can keep what changes would move there, with what it holds of the task.
func (j *Journal) Fits(task string, changes []Change) (bool, error) {
	var held, added int64
	for _, change := range changes {
		added += change.Vaulted
	}
	err := j.db.QueryRow(`SELECT coalesce(sum(vaulted), 0) FROM change_sets WHERE task = ?`, task).Scan(&held)
	return added == 0 || held+added <= j.Keep.Bytes, err
}

// prune drops the tasks that are too old, or that do not fit beside newer ones, except current.
func (j *Journal) prune(current string) error {
	type holding struct {
		task  string
		last  time.Time
		bytes int64
	}
	holdings, err := store.All(j.db, func(h *holding) []any { return []any{&h.task, store.Time{T: &h.last}, &h.bytes} },
		`SELECT task, max(at), sum(vaulted) FROM change_sets
		 WHERE vaulted IS NOT NULL AND task NOT IN (SELECT task FROM unfinished_sets JOIN change_sets USING (id))
		 GROUP BY task ORDER BY max(n) DESC`)
	var kept int64
	for _, h := range holdings {
		fits := kept+h.bytes <= j.Keep.Bytes
		switch {
		case fits && time.Since(h.last) <= j.Keep.Age:
			kept += h.bytes
		case h.task != current:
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
