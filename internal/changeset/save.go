package changeset

import (
	"context"

	"steward/internal/store"
)

// Save is the user's own way to write a file, at a real path. What it replaces goes to the vault.
func (j *Journal) Save(ctx context.Context, path string, data []byte) error {
	// The id stands in for a task's, so that the vault keeps or drops the earlier version by itself.
	return j.ByHand(ctx, store.NewID(), func(plan *Plan) error { return plan.Write(path, data) })
}

// ByHand is the user's own way to make the changes that plan plans, as a task's. Nothing else changes files meanwhile.
func (j *Journal) ByHand(ctx context.Context, task string, plan func(*Plan) error) error {
	return j.locked(ctx, func() error {
		p := j.NewPlan()
		if err := plan(p); err != nil || len(p.Changes()) == 0 {
			return err
		}
		return j.run(ctx, newSet(task, Saving, p.Changes()), nil)
	})
}
