package changeset

import (
	"context"
	"slices"
	"time"

	"steward/internal/store"
	"steward/protocol"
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
	// Fits is false when the vault, of Bytes at most, cannot keep all that the task deletes or replaces.
	Fits  bool
	Bytes int64
	// Displaced counts the earlier tasks that could no longer be undone.
	Displaced int
}

// Room looks at what the vault has of a task, together with what changes would move there.
func (j *Journal) Room(task string, changes []Change) (Room, error) {
	caps, err := j.caps()
	if err != nil {
		return Room{}, err
	}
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
	room, doomed := Room{Fits: ours.bytes <= caps.Bytes, Bytes: caps.Bytes}, caps.surplus(before)
	for _, h := range caps.surplus(append([]holding{ours}, others...)) {
		if h.task != task && !h.undone && !slices.Contains(doomed, h) {
			room.Displaced++
		}
	}
	return room, err
}

// holdings returns the most valuable first: the user's own files before Steward's, and then the newest.
func (j *Journal) holdings() ([]holding, error) {
	return store.All(j.db, func(h *holding) []any { return []any{&h.task, store.Time{T: &h.last}, &h.bytes, &h.undone} },
		`SELECT task, max(at), sum(size), min(reason = ?) AS undone FROM vault
		 WHERE doomed = 0 AND task NOT IN (SELECT task FROM unfinished_sets JOIN change_sets USING (id))
		 GROUP BY task ORDER BY undone, max(n) DESC`, protocol.VaultUndone)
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

// Prune drops what does not fit the caps.
func (j *Journal) Prune(ctx context.Context) error {
	return j.locked(ctx, func() error { return j.prune("") })
}

// prune drops the surplus, except the holding of current.
func (j *Journal) prune(current string) error {
	caps, err := j.caps()
	if err != nil {
		return err
	}
	holdings, err := j.holdings()
	if err != nil {
		return err
	}
	var tasks []string
	for _, h := range caps.surplus(holdings) {
		if h.task != current {
			tasks = append(tasks, h.task)
		}
	}
	if len(tasks) == 0 {
		return j.sweep()
	}
	return j.drop(`task IN (SELECT value FROM json_each(?))`, store.JSON{V: tasks})
}
