package changeset

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/pathguard"
	"steward/protocol"
)

// An inversion takes back earlier steps, as far as later work allows. It is planned against the disk as it is now.
type inversion struct {
	journal *Journal
	disk    overlay

	steps []Step
	// times are those that folders get afterwards.
	times map[string]time.Time
	// kept are the earlier steps that stay: those that meet a conflict, and those bound up with them.
	kept      []Step
	conflicts []protocol.Conflict
	notes     []string
}

// A conflictError keeps one step from being taken back.
type conflictError protocol.Conflict

func (e *conflictError) Error() string { return e.Path + " " + e.Reason }

func conflict(path, reason string) error { return &conflictError{path, reason} }

// invert plans again until the steps that stay are settled. Each try can only add to them.
func (j *Journal) invert(sets []Set) (*inversion, error) {
	var steps []Step
	for _, set := range sets {
		steps = append(steps, set.Steps...)
	}
	doomed, err := j.doomed()
	if err != nil {
		return nil, err
	}
	var conflicts []protocol.Conflict
	for stays := make([]bool, len(steps)); ; {
		v := &inversion{journal: j, disk: overlay{disk: j.disk}, conflicts: conflicts}
		for _, slot := range doomed {
			v.disk.put(filepath.Join(j.vault, slot), nothing())
		}
		if err := v.plan(sets, stays); err != nil {
			return nil, err
		}
		if conflicts = v.conflicts; !j.bindLater(steps, stays) {
			return v, nil
		}
	}
}

// plan inverts the steps, last first. It adds to stays those that meet a
// conflict, and the earlier ones on which a step that stays has built.
func (v *inversion) plan(sets []Set, stays []bool) error {
	clock := clock{&v.disk, map[*node]time.Time{}, map[*node]bool{}}
	var staying Order
	i := len(stays)
	for _, set := range slices.Backward(sets) {
		clock.leave(set)
		for _, step := range slices.Backward(set.Steps) {
			i--
			paths := v.journal.touches(step)
			if !stays[i] && !staying.Overlaps(paths) {
				err := v.invert(step)
				c, isConflict := errors.AsType[*conflictError](err)
				if !isConflict && err != nil {
					return err
				} else if !isConflict {
					continue
				}
				v.conflicts = append(v.conflicts, protocol.Conflict(*c))
			}
			stays[i] = true
			staying.Add(paths, 0)
			v.kept = append(v.kept, step)
		}
		clock.arrive(set)
	}
	slices.Reverse(v.kept)
	if len(v.kept) == 0 && !slices.ContainsFunc(sets, func(set Set) bool { return set.ID == "" }) {
		v.times = clock.restore() // which only whole sets know
	}
	return nil
}

// bindLater makes a step stay if it went on with the very path of one that stays, so that no file
// is left at a passing name, and no new version is removed when the old one cannot come back.
// It reports whether it found any.
func (j *Journal) bindLater(steps []Step, stays []bool) (found bool) {
	bound := map[string]bool{}
	for i, step := range steps {
		paths := j.touches(step)
		if !stays[i] && slices.ContainsFunc(paths, func(path string) bool { return bound[pathguard.Key(path)] }) {
			stays[i], found = true, true
		}
		for _, path := range paths {
			if stays[i] && step.Op != Mkdir && step.Op != Rmdir {
				bound[pathguard.Key(path)] = true
			}
		}
	}
	return found
}

// invert plans one step's inverse. After a [*conflictError], it has planned nothing.
func (v *inversion) invert(step Step) error {
	inverse := Step{Path: step.Path, Slot: step.Slot, Folder: step.Folder, Digest: step.Digest, Shape: step.Shape, Reason: step.Reason}
	switch step.Op {
	case Mkdir:
		return v.removeFolder(step.Path)
	case Rmdir:
		return v.makeFolder(step.Path, step.Perm)
	case Move:
		inverse.Op, inverse.Path, inverse.To = Move, step.To, step.Path
	case Stash:
		inverse.Op = Restore
	default:
		inverse.Op = Stash
	}
	from, to := v.journal.ends(inverse)
	source, sourceErr := v.disk.find(from)
	target, targetErr := v.disk.find(to)
	switch err := errors.Join(sourceErr, targetErr); {
	case errors.Is(err, pathguard.ErrRedirected):
		return conflict(step.Path, "now leads through a link")
	case err != nil:
		return err
	case !source.exists:
		return v.withoutSource(inverse, target)
	case inverse.Op == Move && source.mode.IsDir() != step.Folder:
		return conflict(from, "is something else now")
	case target.exists && !onlyCaseDiffers(from, to):
		return conflict(to, "is taken by another file now")
	}
	return v.carry(inverse, source)
}

// withoutSource accepts that the user has done a step's inverse by hand.
func (v *inversion) withoutSource(inverse Step, target *node) error {
	switch inverse.Op {
	case Move:
		return conflict(inverse.Path, "has been moved or deleted since")
	case Stash:
		v.notes = append(v.notes, inverse.Path+" was no longer there.")
		return nil
	}
	if target.exists {
		if held, err := target.survey(); err != nil {
			return err
		} else if held.shape == inverse.Shape {
			v.notes = append(v.notes, inverse.Path+" was back from the vault already.")
			return nil
		}
	}
	return conflict(inverse.Path, "is no longer in the vault")
}

// carry plans a move, stash or restore.
func (v *inversion) carry(step Step, source *node) error {
	from, to := v.journal.ends(step)
	if step.Op != Move {
		held, err := source.survey()
		if err == nil && step.Op == Stash {
			err = checkUnedited(step, source, held)
		}
		if err != nil {
			return err
		}
		step.weigh(held)
	}
	err := source.checkMayGo(to)
	if placeholder, ok := errors.AsType[*onlineOnlyError](err); ok {
		return conflict(placeholder.path, "is only in the cloud now")
	}
	if err == nil && step.Op != Stash {
		err = v.makeFolder(filepath.Dir(to), 0o777)
	}
	if err != nil {
		return err
	}
	v.disk.move(from, to)
	v.steps = append(v.steps, step)
	return nil
}

// checkUnedited guards what is about to go to the vault.
func checkUnedited(stash Step, n *node, held survey) (err error) {
	unedited := stash.Digest == "" && held.shape == stash.Shape
	if stash.Digest != "" && n.mode.IsRegular() {
		var digest string
		digest, err = n.digest()
		unedited = digest == stash.Digest
	}
	if err == nil && !unedited {
		return conflict(stash.Path, "has been edited since")
	}
	return err
}

func (v *inversion) makeFolder(path string, perm fs.FileMode) error {
	n, err := v.disk.find(path)
	switch {
	case err != nil || n.exists && n.mode.IsDir():
		return err
	case n.exists:
		return conflict(path, "is a file now, where a folder was")
	case filepath.Dir(path) == path:
		return conflict(path, "is not connected")
	}
	if err := v.makeFolder(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	v.disk.put(path, newFolder())
	v.steps = append(v.steps, Step{Op: Mkdir, Path: path, Folder: true, Perm: perm})
	return nil
}

func (v *inversion) removeFolder(path string) error {
	n, err := v.disk.find(path)
	if err != nil || !n.exists || !n.mode.IsDir() {
		return err
	}
	held, err := n.list()
	if err != nil || len(held) > 0 {
		v.notes = append(v.notes, fmt.Sprintf("The folder %s was kept, since it holds other files now.", path))
		return err
	}
	v.disk.put(path, nothing())
	v.steps = append(v.steps, Step{Op: Rmdir, Path: path, Folder: true, Perm: n.mode.Perm() | 0o700})
	return nil
}
