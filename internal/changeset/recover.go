package changeset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// Recover rolls back the sets that a process left unfinished when it ended, and
// prunes the vault. It returns, by task, sentences that say what it did.
func (j *Journal) Recover(ctx context.Context) (map[string][]string, error) {
	const unfinished = `WHERE id IN (SELECT id FROM unfinished_sets) ORDER BY n DESC`
	sets, err := j.load(unfinished)
	if err != nil {
		return nil, err
	}
	if len(sets) == 0 {
		lock := flock.New(j.lock)
		if free, err := lock.TryLock(); !free {
			return nil, err
		}
		defer lock.Close()
		_ = j.prune("") // the next start tries again
		return nil, nil
	}
	notes := map[string][]string{}
	// A set that is unfinished once the lock is ours has no process behind it.
	return notes, j.locked(ctx, func() error {
		sets, err := j.load(unfinished)
		for _, set := range sets {
			notes[set.Task] = append(notes[set.Task], j.recoverSet(&set)...)
		}
		return err
	})
}

func (j *Journal) recoverSet(set *Set) []string {
	waves := j.wavesOf(set.Steps)
	clauses, err := j.rollBack(set, waves[:min(set.wave+1, len(waves))])
	notes := []string{"A change to your files was interrupted, and has been taken back."}
	if err != nil {
		notes[0] = fmt.Sprintf("A change to your files was interrupted, and could not all be taken back (%v). "+
			"Steward will try again when it next starts.", err)
	}
	for _, clause := range clauses {
		notes = append(notes, phrase.Sentence(clause))
	}
	return notes
}

// rollBack takes back whichever of the steps in waves have run, and removes the
// set from the journal. Its notes are clauses on files that someone else changed.
func (j *Journal) rollBack(set *Set, waves [][]int) (notes []string, err error) {
	if err := j.disk.checkConnected(set.drives); err != nil {
		return nil, err
	}
	for w, wave := range slices.Backward(waves) {
		if err := j.markWave(set, w); err != nil {
			return notes, err
		}
		for _, step := range slices.Backward(wave) {
			note, stepErr := j.takeBack(set, step)
			err = cmp.Or(err, stepErr)
			if note != "" {
				notes = append(notes, note)
			}
		}
		if err := cmp.Or(err, j.syncFolders(set, wave)); err != nil {
			return notes, err
		}
	}
	j.removeEmptyShelves(set)
	return notes, j.exec(`DELETE FROM change_sets WHERE id = ?`, set.ID)
}

// takeBack classifies one step from the disk, and takes it back if it ran.
// It can be cut short and run again.
func (j *Journal) takeBack(set *Set, i int) (note string, err error) {
	step, d := set.Steps[i], j.disk
	from, to := j.ends(step)
	back := set.scratch(i, backward)
	if err := d.settle(from, to, set.scratch(i, forward)); err != nil {
		return "", err
	}
	if err := d.settle(to, from, back); err != nil {
		return "", err
	}
	atStart, startErr := d.exists(from)
	atEnd, endErr := d.exists(to)
	switch err := cmp.Or(startErr, endErr); {
	case err != nil:
		return "", err
	case !atEnd && (atStart || from == ""):
		return "", nil
	case step.Op == Rmdir:
		return "", d.makeFolders(from, step.Perm)
	case !atEnd:
		return from + " was moved or deleted by someone else", nil
	case step.Op == Mkdir:
		return d.unmake(to)
	case step.Op == Write:
		return d.unwrite(step)
	case !atStart || onlyCaseDiffers(from, to):
		return "", d.bringBack(to, from, back)
	case step.Op == Stash:
		free, err := d.overlay().freeName(from, "recovered")
		if err != nil {
			return "", err
		}
		note := fmt.Sprintf("someone else changed %s, so its earlier version is now %s", from, filepath.Base(free))
		return note, d.bringBack(to, free, back)
	}
	return fmt.Sprintf("both %s and %s exist, and both were kept", from, to), nil
}

// bringBack makes the folder again, if someone has deleted it since.
func (d *disk) bringBack(from, to string, temp scratch) error {
	if err := d.makeFolders(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return d.transfer(context.Background(), from, to, temp)
}

// unmake removes a folder that holds nothing.
func (d *disk) unmake(folder string) (note string, err error) {
	n, err := d.find(folder)
	var held []*node
	if err == nil && n.mode.IsDir() {
		held, err = n.list()
	}
	switch {
	case err != nil:
		return "", err
	case !n.mode.IsDir() || len(held) > 0:
		return folder + " was kept, since something else is in it", nil
	}
	return "", d.RemoveEmpty(folder)
}

// unwrite removes a written file, if it holds Steward's own content and nothing else.
func (d *disk) unwrite(step Step) (note string, err error) {
	ours := step.Digest
	digest, err := d.digest(step.Path)
	if err == nil && ours == "" {
		ours, err = d.digest(step.Source)
	}
	// Without its original, a copy stays.
	foreign := pathguard.IsAbsent(err) || errors.Is(err, pathguard.ErrNotFile) || errors.Is(err, pathguard.ErrRedirected)
	if foreign || err == nil && digest != ours {
		return step.Path + " was kept, since someone else wrote it", nil
	} else if err != nil {
		return "", err
	}
	return "", d.Remove(step.Path)
}
