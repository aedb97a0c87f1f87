package changeset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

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
	waves := wavesOf(set.Steps)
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
	for w, wave := range slices.Backward(waves) {
		if err := j.markWave(set, w); err != nil {
			return notes, err
		}
		for _, step := range slices.Backward(wave) {
			note, stepErr := j.takeBack(set, step)
			err = errors.Join(err, stepErr)
			if note != "" {
				notes = append(notes, note)
			}
		}
		if err := errors.Join(err, j.syncFolders(set, wave)); err != nil {
			return notes, err
		}
	}
	_ = pathguard.RemoveEmpty(filepath.Join(j.vault, set.Task))
	return notes, j.db.ExecSynced(`DELETE FROM change_sets WHERE id = ?`, set.ID)
}

// takeBack classifies one step from the disk, and takes it back if it ran.
// It can be cut short and run again.
func (j *Journal) takeBack(set *Set, i int) (note string, err error) {
	step := set.Steps[i]
	from, to := j.ends(step)
	back := set.scratch(i, backward)
	if err := errors.Join(settle(from, to, set.scratch(i, forward)), settle(to, from, back)); err != nil {
		return "", err
	}
	switch {
	case step.Op == Rmdir:
		if err := pathguard.Mkdir(from, step.Perm); !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		return "", nil
	case !exists(to) && (from == "" || exists(from)):
		return "", nil
	case !exists(to):
		return from + " was moved or deleted by someone else", nil
	case step.Op == Mkdir:
		if pathguard.RemoveEmpty(to) != nil {
			return to + " was kept, since something else is in it", nil
		}
		return "", nil
	case step.Op == Write:
		return unwrite(step, set.scratch(i, forward))
	case !exists(from) || onlyCaseDiffers(from, to):
		return "", transfer(context.Background(), to, from, back)
	case step.Op == Stash:
		beside := freeName(from, "recovered")
		note := fmt.Sprintf("someone else changed %s, so its earlier version is now %s", from, filepath.Base(beside))
		return note, transfer(context.Background(), to, beside, back)
	}
	return fmt.Sprintf("both %s and %s exist, and both were kept", from, to), nil
}

// unwrite removes a written file, if it holds Steward's own content and nothing else.
func unwrite(step Step, temp scratch) (note string, err error) {
	ours := step.Digest
	if ours == "" {
		ours, _ = Digest(step.Source) // without the original, the copy stays
	}
	if digest, err := Digest(step.Path); err != nil || digest != ours {
		return step.Path + " was kept, since someone else wrote it", nil
	}
	staged := temp.staged(step.Path)
	if err := pathguard.Rename(step.Path, staged); err != nil {
		return "", err
	}
	return "", pathguard.Destroy(staged)
}

func freeName(path, remark string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	name := fmt.Sprintf("%s (%s)%s", stem, remark, extension)
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s (%s %d)%s", stem, remark, n, extension)
	}
	return name
}
