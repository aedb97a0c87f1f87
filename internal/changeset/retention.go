package changeset

import (
	"context"
	"fmt"
	"slices"
	"time"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// Retention caps the vault, which keeps or drops each holding whole.
type Retention struct {
	Age   time.Duration
	Bytes int64
}

// Caps returns the vault's caps.
func (j *Journal) Caps() (Retention, error) {
	stored, err := store.All(j.db, func(r *Retention) []any { return []any{&r.Age, &r.Bytes} }, `SELECT age * 1000000, bytes FROM vault_caps`)
	if len(stored) == 0 {
		return Retention{Age: 30 * 24 * time.Hour, Bytes: 5e9}, err
	}
	return stored[0], nil
}

// SetCaps stores the caps, and drops what does not fit them.
func (j *Journal) SetCaps(ctx context.Context, caps Retention) error {
	return j.locked(ctx, func() error {
		if err := j.exec(`REPLACE INTO vault_caps VALUES (1, ?, ?)`, caps.Age.Milliseconds(), caps.Bytes); err != nil {
			return err
		}
		return j.prune("")
	})
}

// A holding is what the vault has of one task: either the user's files, or what Steward itself wrote, for a redo.
type holding struct {
	task   string
	undone bool
	last   time.Time
	bytes  int64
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
	var bytes int64
	for _, change := range changes {
		bytes += change.Vaulted
	}
	return j.roomFor(task, bytes)
}

// checkRoom refuses an undo or a redo that would cost the user files, since it has no card to say so on.
func (j *Journal) checkRoom(task string, steps []Step) error {
	var bytes int64
	for _, step := range steps {
		switch {
		case step.Found || step.Reason == protocol.VaultUndone:
		case step.Op == Stash:
			bytes += step.Size
		case step.Op == Restore:
			bytes -= step.Size
		}
	}
	if bytes <= 0 {
		return nil
	}
	room, err := j.roomFor(task, bytes)
	if err == nil && (!room.Fits || room.Displaced > 0) {
		err = protocol.Errorf(protocol.CodeConflict, "nothing was changed, because the vault has no room for %s more; "+
			"raise its limit, or delete from it what you do not need", phrase.Bytes(bytes))
	}
	return err
}

func (j *Journal) roomFor(task string, bytes int64) (Room, error) {
	caps, err := j.Caps()
	if err != nil {
		return Room{}, err
	}
	if j.isWithin(caps, bytes) {
		return Room{Fits: true, Bytes: caps.Bytes}, nil
	}
	before, err := j.holdings()
	ours := holding{task: task, last: time.Now(), bytes: bytes}
	others := slices.Clone(before)
	if i := slices.IndexFunc(others, func(h holding) bool { return h.task == task && !h.undone }); i >= 0 {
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

// isWithin reports whether the vault is sure to keep all that it has, and more bytes besides.
// That is the usual case, and far quicker to tell than its holdings.
func (j *Journal) isWithin(caps Retention, more int64) (within bool) {
	err := j.db.QueryRow(`SELECT total(size) <= ? AND coalesce(min(at) > ?, true) FROM vault WHERE doomed = 0`,
		caps.Bytes-max(more, 0), time.Now().Add(-caps.Age).UnixMilli()).Scan(&within)
	return within && err == nil
}

// holdings returns the most valuable first: the user's own files before Steward's, and then the newest.
func (j *Journal) holdings() ([]holding, error) {
	return store.All(j.db, func(h *holding) []any { return []any{&h.task, store.Time{T: &h.last}, &h.bytes, &h.undone} },
		`SELECT task, max(at), sum(size), reason = ? AS undone FROM vault
		 WHERE doomed = 0 AND task NOT IN (SELECT task FROM unfinished_sets JOIN change_sets USING (id))
		 GROUP BY task, undone ORDER BY undone, max(n) DESC`, protocol.VaultUndone)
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

// prune drops the surplus, except the holdings of current.
func (j *Journal) prune(current string) error {
	caps, err := j.Caps()
	if err != nil {
		return err
	}
	j.snapshots.Prune(caps.Age)
	if j.isWithin(caps, 0) {
		return j.sweep()
	}
	holdings, err := j.holdings()
	if err != nil {
		return err
	}
	var dropped []string
	for _, h := range caps.surplus(holdings) {
		if h.task != current {
			dropped = append(dropped, fmt.Sprint(h.task, " ", h.undone))
		}
	}
	if len(dropped) == 0 {
		return j.sweep()
	}
	return j.drop(`task || iif(reason = ?, ' true', ' false') IN (SELECT value FROM json_each(?))`,
		protocol.VaultUndone, store.JSON{V: dropped})
}
