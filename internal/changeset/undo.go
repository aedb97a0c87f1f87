package changeset

import (
	"context"
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// A Reversal is what an undo or a redo did to files.
type Reversal struct {
	Changes []protocol.Effect
	// Kept is the later work that it went around.
	Kept []protocol.Conflict
	// Notes are sentences on what else was left as it is.
	Notes []string
}

// A ConflictError means that an undo or a redo changed nothing, since later work is in its way.
type ConflictError struct {
	Conflicts []protocol.Conflict
	// Rest is what it could do while that work stays as it is.
	Rest []protocol.Effect
}

func (e *ConflictError) Error() string {
	const most = 20
	var clauses []string
	for _, c := range e.Conflicts {
		clauses = append(clauses, c.Path+" "+c.Reason)
	}
	return i18n.Sprintf("nothing was changed, because %s", phrase.Clauses(phrase.Some(clauses, most)))
}

// An Extent says what an undo or a redo does when later work is in its way.
type Extent bool

// The extents.
const (
	AllOrNone Extent = false // it fails with a [*ConflictError]
	TheRest   Extent = true  // it does what does not depend on that work, and fails only if that is nothing
)

// Undo takes back those of a task's changes that stand, as one new set.
// It never overwrites or removes later work, and does nothing if none stand.
func (j *Journal) Undo(ctx context.Context, task string, extent Extent) (Reversal, error) {
	return j.reverse(ctx, task, Undoing, extent)
}

// Redo takes back a task's undo, in the same way.
func (j *Journal) Redo(ctx context.Context, task string, extent Extent) (Reversal, error) {
	return j.reverse(ctx, task, Redoing, extent)
}

func (j *Journal) reverse(ctx context.Context, task string, purpose Purpose, extent Extent) (done Reversal, err error) {
	done.Changes = []protocol.Effect{}
	err = j.locked(ctx, func() error {
		all, err := j.Sets(task)
		sets := Fold(all).pending(purpose)
		if err != nil || len(sets) == 0 {
			return err
		}
		r, err := j.invert(task, sets)
		if err == nil {
			j.addressConflicts(r.conflicts)
			j.address(r.steps)
		}
		switch {
		case err != nil:
			return i18n.Errorf("nothing was changed, because of %w", err)
		case len(r.conflicts) > 0 && (extent == AllOrNone || !slices.ContainsFunc(r.steps, func(s Step) bool { return !s.Quiet })):
			return &ConflictError{r.conflicts, Effects(r.steps)}
		}
		if err := j.checkRoom(task, r.steps); err != nil {
			return err
		}
		set := newSet(task, purpose, nil)
		set.Steps, set.kept = r.steps, r.kept
		if err := j.run(ctx, set, r.times); err != nil {
			return err
		}
		done = Reversal{Changes: Effects(set.Steps), Kept: r.conflicts, Notes: r.notes}
		return nil
	})
	return done, err
}

// A Balance is where a task's sets leave it. After an undo of the rest, it has something on both sides.
type Balance struct {
	// standing is what an undo would take back, and undone what a redo would. Both are oldest first.
	standing, undone []Set
}

// Fold returns the balance of a task's sets, given oldest first.
func Fold(sets []Set) (b Balance) {
	for _, set := range sets {
		var kept []Set
		if len(set.kept) > 0 {
			kept = []Set{{Steps: set.kept}}
		}
		if set.Purpose == Undoing {
			b.standing, b.undone = kept, append(b.undone, set)
		} else {
			b.standing, b.undone = append(b.standing, set), kept
		}
	}
	return b
}

// CanUndo reports whether any change stands.
func (b Balance) CanUndo() bool { return hasSteps(b.standing) }

// CanRedo reports whether any change is undone.
func (b Balance) CanRedo() bool { return hasSteps(b.undone) }

func hasSteps(sets []Set) bool {
	return slices.ContainsFunc(sets, func(set Set) bool { return len(set.Steps) > 0 })
}

func (b Balance) pending(purpose Purpose) []Set {
	if purpose == Undoing {
		return b.standing
	}
	return b.undone
}

// Effects returns steps as a card would show them: a file that gives way to another is replaced.
func Effects(steps []Step) []protocol.Effect { return effectsOf(steps, Step.Effect) }

func effectsOf(steps []Step, describe func(Step) protocol.Effect) []protocol.Effect {
	effects := []protocol.Effect{}
	steps = slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Found || step.Quiet })
	for i, step := range steps {
		effect := describe(step)
		fills := step.Op == Write || step.Op == Restore
		if i > 0 && fills && !step.Folder && steps[i-1].Op == Stash && steps[i-1].Path == step.Path && !steps[i-1].Folder {
			effects, effect.Kind = effects[:len(effects)-1], protocol.EffectReplace
			if step.Op == Write {
				effect.Digest = step.Digest // by which its row on the card is found
			}
		}
		effects = append(effects, effect)
	}
	return effects
}
