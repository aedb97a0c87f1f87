package changeset

import (
	"cmp"
	"context"
	"database/sql"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/internal/wiki"
	"steward/protocol"
)

// An Item is a file or a folder in the vault.
type Item struct {
	protocol.VaultItem
	slot string
}

// Items returns what the vault holds, the latest first.
func (j *Journal) Items() ([]Item, error) {
	caps, err := j.Caps()
	if err != nil {
		return nil, err
	}
	items, err := store.All(j.db, func(i *Item) []any {
		return []any{&i.slot, &i.Task, &i.Path, &i.Folder, &i.Size, &i.Files, &i.Reason, store.Time{T: &i.At}}
	}, `SELECT slot, task, path, folder, size, files, reason, at FROM vault WHERE NOT doomed ORDER BY at DESC, n`)
	type group struct {
		task   string
		undone bool
	}
	last, pages := map[group]time.Time{}, j.Wiki()
	for i := range items {
		item := &items[i]
		if wiki.IsAddress(item.Path) {
			item.Address, item.Path = item.Path, pages.locate(item.Path)
		}
		holding := group{item.Task, item.Reason == protocol.VaultUndone}
		if last[holding].IsZero() {
			last[holding] = item.At
		}
		item.ID, item.Expires = idOf(item.slot), last[holding].Add(caps.Age)
	}
	return items, err
}

// idOf returns the set and the step with which a slot's name begins.
func idOf(slot string) string {
	set, rest, _ := strings.Cut(path.Base(slot), "-")
	step, _, _ := strings.Cut(rest, "-")
	return set + "-" + step
}

func (j *Journal) itemsByID() (map[string]Item, error) {
	items, err := j.Items()
	byID := make(map[string]Item, len(items))
	for _, item := range items {
		byID[item.ID] = item
	}
	return byID, err
}

func (j *Journal) itemsWith(ids []string) ([]Item, error) {
	byID, err := j.itemsByID()
	if err != nil {
		return nil, err
	}
	var items []Item
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		item, held := byID[id]
		if !held {
			return nil, protocol.Errorf(protocol.CodeNotFound, "The vault holds nothing with the id %q.", id)
		}
		items = append(items, item)
	}
	// A folder comes before what was in it, and the latest version gets the name.
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Or(strings.Compare(a.Path, b.Path), b.At.Compare(a.At)) })
	return items, nil
}

// Restore is the user's own way to bring items back, all or none. Each goes
// where it was or, if that name is taken, beside it. It returns what it did.
func (j *Journal) Restore(ctx context.Context, ids []string) (done []protocol.Effect, err error) {
	err = j.locked(ctx, func() error {
		items, err := j.itemsWith(ids)
		if err != nil {
			return err
		}
		plan := j.NewPlan()
		for _, item := range items {
			to, err := plan.disk.homeFor(item.Path)
			if err == nil {
				err = plan.Restore(item, to)
			}
			if err != nil {
				return i18n.Errorf("nothing was restored: %w", err)
			}
		}
		set := newSet("", Restoring, plan.Changes())
		if err := j.run(ctx, set, nil); err != nil {
			return err
		}
		done = Effects(set.Steps)
		return nil
	})
	return done, err
}

// Purge is the user's own way to delete items for good.
func (j *Journal) Purge(ctx context.Context, ids []string) error {
	return j.locked(ctx, func() error {
		items, err := j.itemsWith(ids)
		if err != nil {
			return err
		}
		slots, paths := make([]string, len(items)), make([]string, len(items))
		for i, item := range items {
			slots[i], paths[i] = item.slot, item.Path
		}
		j.snapshots.Forget(paths)
		return j.drop(`slot IN (SELECT value FROM json_each(?))`, store.JSON{V: slots})
	})
}

// drop destroys the items that fit a condition, and any that an earlier call did not finish with.
// They are marked first, so that nothing half destroyed is ever restored.
func (j *Journal) drop(condition string, args ...any) error {
	if err := j.exec(`UPDATE vault SET doomed = 1 WHERE `+condition, args...); err != nil {
		return err
	}
	return j.sweep()
}

func (j *Journal) doomed() ([]string, error) {
	return store.All(j.db, store.One[string], `SELECT slot FROM vault WHERE doomed = 1`)
}

func (j *Journal) sweep() error {
	slots, err := j.doomed()
	if err != nil || len(slots) == 0 {
		return err
	}
	gone, shelves := []string{}, map[string]bool{}
	for _, slot := range slots {
		if failure := j.disk.destroy(filepath.Join(j.vault, slot)); failure != nil {
			err = cmp.Or(err, failure)
		} else {
			gone, shelves[j.shelfOf(slot)] = append(gone, slot), true
		}
	}
	for shelf := range shelves {
		if failure := j.disk.SyncFolder(shelf); failure != nil && !pathguard.IsAbsent(failure) {
			return failure
		}
		_ = j.disk.RemoveEmpty(shelf) // unless it holds more
	}
	return cmp.Or(err, j.exec(`DELETE FROM vault WHERE slot IN (SELECT value FROM json_each(?))`, store.JSON{V: gone}))
}

// catalogue notes what steps have put in the vault, and taken out.
func catalogue(tx *sql.Tx, task string, steps []Step) (err error) {
	now := time.Now().UnixMilli()
	for _, s := range steps {
		switch {
		case s.Found:
		case s.Op == Stash:
			_, err = tx.Exec(`REPLACE INTO vault (slot, task, path, folder, size, files, reason, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
				s.Slot, task, cmp.Or(s.Address, s.Path), s.Folder, s.Size, s.Files, s.Reason, now)
		case s.Op == Restore:
			_, err = tx.Exec(`DELETE FROM vault WHERE slot = ?`, s.Slot)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// shelfOf returns a slot's folder. There is one for each task.
func (j *Journal) shelfOf(slot string) string { return filepath.Join(j.vault, path.Dir(slot)) }

func (j *Journal) shelves(set *Set, ops ...Op) map[string]bool {
	shelves := map[string]bool{}
	for _, step := range set.Steps {
		if slices.Contains(ops, step.Op) {
			shelves[j.shelfOf(step.Slot)] = true
		}
	}
	return shelves
}

func (j *Journal) makeShelves(set *Set) error {
	for shelf := range j.shelves(set, Stash) {
		if err := j.disk.makeFolders(shelf, 0o700); err != nil {
			return err
		}
		// An earlier process may have made them, and ended before it could sync.
		if err := cmp.Or(j.disk.SyncFolder(j.vault), j.disk.SyncFolder(filepath.Dir(j.vault))); err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) removeEmptyShelves(set *Set) {
	for shelf := range j.shelves(set, Stash, Restore) {
		_ = j.disk.RemoveEmpty(shelf) // unless it holds something
	}
}
