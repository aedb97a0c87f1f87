package changeset

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// A Reversal is what an undo or a redo did to files.
type Reversal struct {
	Changes []protocol.Effect
	// Notes are sentences on what was left as it is.
	Notes []string
}

// Undo takes back all of a task's changes as one new set. Where that would
// overwrite or remove later work, it changes nothing and names the files.
// It does nothing if the task is undone already.
func (j *Journal) Undo(ctx context.Context, task string) (Reversal, error) {
	return j.reverse(ctx, task, Undoing)
}

// Redo takes back a task's undo, in the same way.
func (j *Journal) Redo(ctx context.Context, task string) (Reversal, error) {
	return j.reverse(ctx, task, Redoing)
}

func (j *Journal) reverse(ctx context.Context, task string, purpose Purpose) (done Reversal, err error) {
	done.Changes = []protocol.Effect{}
	err = j.locked(ctx, func() error {
		sets, err := j.Sets(task)
		if err != nil || len(sets) == 0 {
			return err
		}
		last := sets[len(sets)-1]
		if (last.Purpose == Undoing) == (purpose == Undoing) {
			return nil
		}
		if last.Purpose != Approved {
			sets = []Set{last}
		}
		r := &reverser{journal: j, set: &Set{ID: store.NewID(), Task: task, Purpose: purpose}}
		times, err := r.plan(sets)
		if err != nil {
			return err
		}
		if err := j.run(ctx, r.set, times); err != nil {
			return err
		}
		done = Reversal{Changes: Effects(r.set.Steps), Notes: r.notes}
		return nil
	})
	return done, err
}

// Effects returns steps as a card would show them: a file that gives way to another is replaced.
func Effects(steps []Step) []protocol.Effect {
	effects := []protocol.Effect{}
	for i, step := range steps {
		effect := step.Effect()
		fills := step.Op == Write || step.Op == Restore
		if i > 0 && fills && !step.Folder && steps[i-1].Op == Stash && steps[i-1].Path == step.Path && !steps[i-1].Folder {
			effects, effect.Kind = effects[:len(effects)-1], protocol.EffectReplace
		}
		effects = append(effects, effect)
	}
	return effects
}

// A reverser plans the inverse of earlier steps against the disk as it is now.
type reverser struct {
	journal   *Journal
	disk      overlay
	set       *Set
	conflicts []string
	notes     []string
}

// plan fills in the set, and returns the times that folders get afterwards.
func (r *reverser) plan(sets []Set) (map[string]time.Time, error) {
	clock := clock{&r.disk, map[*node]time.Time{}, map[*node]bool{}}
	for _, set := range slices.Backward(sets) {
		clock.leave(set)
		for _, step := range slices.Backward(set.Steps) {
			if err := r.invert(step); err != nil {
				return nil, fmt.Errorf("nothing was changed, because of %w", err)
			}
		}
		clock.arrive(set)
	}
	if len(r.conflicts) > 0 {
		return nil, protocol.Errorf(protocol.CodeConflict, "Nothing was changed, because %s.",
			phrase.List(phrase.Some(r.conflicts, 20)))
	}
	return clock.restore(), nil
}

func (r *reverser) invert(step Step) error {
	inverse := Step{Path: step.Path, Slot: step.Slot, Folder: step.Folder, Digest: step.Digest}
	switch step.Op {
	case Mkdir:
		return r.removeFolder(step.Path)
	case Rmdir:
		return r.makeFolder(step.Path, step.Perm)
	case Move:
		inverse.Op, inverse.Path, inverse.To = Move, step.To, step.Path
	case Stash:
		inverse.Op = Restore
	default:
		inverse.Op = Stash
		if there, err := r.checkUnedited(step); !there {
			return err
		}
	}
	return r.carry(inverse)
}

// checkUnedited guards what is about to go to the vault, and reports whether it is still there.
func (r *reverser) checkUnedited(step Step) (bool, error) {
	n, err := r.disk.find(step.Path)
	if err != nil {
		return false, err
	}
	if !n.exists {
		r.notes = append(r.notes, step.Path+" was no longer there.")
		return false, nil
	}
	var unedited bool
	if step.Digest == "" {
		var held survey
		held, err = n.survey()
		unedited = held.shape == step.Shape
	} else if n.mode.IsRegular() {
		var digest string
		digest, err = n.digest()
		unedited = digest == step.Digest
	}
	if !unedited {
		r.conflict("%s has been edited since", step.Path)
	}
	return err == nil, err
}

// carry plans a move, stash or restore. It goes on past a conflict, to find the others.
func (r *reverser) carry(step Step) error {
	from, to := r.journal.ends(step)
	source, err := r.disk.find(from)
	if err != nil {
		return err
	}
	target, err := r.disk.find(to)
	switch {
	case err != nil:
		return err
	case !source.exists && step.Op == Restore:
		r.conflict("the vault no longer holds %s", to)
	case !source.exists:
		r.conflict("%s has been moved or deleted since", from)
	case step.Op == Move && source.mode.IsDir() != step.Folder:
		r.conflict("something else now stands at %s", from)
	case target.exists && !onlyCaseDiffers(from, to):
		r.conflict("another file now stands at %s", to)
	}
	if !source.exists {
		r.disk.put(to, nothing())
		return nil
	}
	if step.Op != Stash {
		if err := r.makeFolder(filepath.Dir(to), 0o777); err != nil {
			return err
		}
	}
	if step.Op != Move {
		if err := r.weigh(&step, source); err != nil {
			return err
		}
	}
	r.disk.move(from, to)
	r.set.Steps = append(r.set.Steps, step)
	return nil
}

// weigh keeps the vault's account, and notes what a restored file looks like.
func (r *reverser) weigh(step *Step, n *node) error {
	held, err := n.survey()
	if step.Op == Restore {
		step.Shape, held.bytes = held.shape, -held.bytes
	}
	r.set.vaulted += held.bytes
	return err
}

func (r *reverser) makeFolder(path string, perm fs.FileMode) error {
	n, err := r.disk.find(path)
	switch {
	case err != nil || n.exists && n.mode.IsDir():
		return err
	case n.exists:
		r.conflict("a file now stands at %s, where a folder was", path)
	case filepath.Dir(path) == path:
		r.conflict("the drive %s is not there", path)
		return nil
	}
	err = r.makeFolder(filepath.Dir(path), 0o777)
	r.disk.put(path, newFolder())
	r.set.Steps = append(r.set.Steps, Step{Op: Mkdir, Path: path, Folder: true, Perm: perm})
	return err
}

func (r *reverser) removeFolder(path string) error {
	n, err := r.disk.find(path)
	if err != nil || !n.exists || !n.mode.IsDir() {
		return err
	}
	held, err := n.list()
	if err != nil || len(held) > 0 {
		r.notes = append(r.notes, "The folder "+path+" was kept, since it holds other files now.")
		return err
	}
	r.disk.put(path, nothing())
	r.set.Steps = append(r.set.Steps, Step{Op: Rmdir, Path: path, Folder: true, Perm: n.mode.Perm() | 0o700})
	return nil
}

func (r *reverser) conflict(format, path string) {
	r.conflicts = append(r.conflicts, fmt.Sprintf(format, path))
}
