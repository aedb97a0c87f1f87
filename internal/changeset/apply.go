package changeset

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
)

// run journals a set and applies it, and afterwards gives folders the times in restore.
func (j *Journal) run(ctx context.Context, set *Set, restore map[string]time.Time) error {
	if err := cmp.Or(j.checkUnclaimed(set), j.checkClear(set)); err != nil {
		return err
	}
	j.address(set.Steps)
	set.folders = j.foldersOf(set.Steps)
	set.drives = j.disk.drivesOf(slices.Sorted(maps.Keys(set.folders.Before)))
	if err := j.begin(set); err != nil {
		return i18n.Errorf("cannot write the journal: %w; nothing was changed", err)
	}
	if err := j.makeShelves(set); err != nil {
		return j.abandon(set, nil, err)
	}
	waves := j.wavesOf(set.Steps)
	for w, wave := range waves {
		started, err := j.runWave(ctx, set, w, wave)
		if err != nil {
			return j.abandon(set, append(waves[:w:w], wave[:started]), err)
		}
	}
	set.folders.finish(j.disk, restore)
	if err := j.commit(set); err != nil {
		return j.abandon(set, waves, err)
	}
	// The set stands whatever becomes of this, and the next start tries again.
	j.removeEmptyShelves(set)
	_ = j.prune(set.Task)
	return nil
}

// checkClear keeps a set off the paths of one that has yet to be rolled back, which would take the new work for its own.
func (j *Journal) checkClear(set *Set) error {
	waiting, err := j.load(unfinished)
	var taken Order
	for _, other := range waiting {
		for _, step := range other.Steps {
			taken.Add(j.touches(step), 0)
		}
	}
	for _, step := range set.Steps {
		if len(waiting) > 0 && taken.Overlaps(j.touches(step)) {
			return i18n.Errorf("an interrupted change to %s has yet to be taken back, so nothing was changed", step.Path)
		}
	}
	return err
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
		return i18n.Errorf("%w; the steps before it could not all be taken back (%w), "+
			"and Steward will try again when it next starts", cause, err)
	case len(notes) > 0:
		return i18n.Errorf("%w; the steps before it were taken back, but %s", cause, phrase.Clauses(phrase.Some(notes, 5)))
	}
	return i18n.Errorf("%w; nothing was changed", cause)
}

func (j *Journal) begin(set *Set) error {
	return j.record(func(tx *sql.Tx) error {
		if err := insertSet(tx, set, folderTimes{}); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT INTO unfinished_sets (id, wave, drives) VALUES (?, 0, ?)`, set.ID, store.JSON{V: set.drives})
		return err
	})
}

func insertSet(tx *sql.Tx, set *Set, folders folderTimes) error {
	_, err := tx.Exec(`INSERT INTO change_sets (id, task, purpose, approval, call, at, steps, kept, folders) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		set.ID, set.Task, set.Purpose, set.Approval, set.Call, set.at.UnixMilli(),
		store.JSON{V: respelled(set.Steps, storedPath)}, store.JSON{V: respelled(set.kept, storedPath)}, store.JSON{V: folders})
	return err
}

func (j *Journal) markWave(set *Set, wave int) error {
	if set.wave == wave {
		return nil
	}
	err := j.exec(`UPDATE unfinished_sets SET wave = ? WHERE id = ?`, wave, set.ID)
	if err == nil {
		set.wave = wave
	}
	return err
}

// commit stores the steps again, since copies have learnt their digests.
func (j *Journal) commit(set *Set) error {
	return j.record(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE change_sets SET steps = ?, folders = ? WHERE id = ?`,
			store.JSON{V: respelled(set.Steps, storedPath)}, store.JSON{V: set.folders}, set.ID)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM unfinished_sets WHERE id = ?`, set.ID); err != nil {
			return err
		}
		return catalogue(tx, set.Task, set.Steps)
	})
}

// syncFolders makes a wave durable before the journal says that it is done.
func (j *Journal) syncFolders(set *Set, wave []int) error {
	synced := map[string]bool{}
	for _, step := range wave {
		for _, path := range j.touches(set.Steps[step]) {
			folder := filepath.Dir(path)
			if synced[folder] {
				continue
			}
			synced[folder] = true
			if err := j.disk.SyncFolder(folder); err != nil && !pathguard.IsAbsent(err) && !errors.Is(err, pathguard.ErrRedirected) {
				return err
			}
		}
	}
	return nil
}
