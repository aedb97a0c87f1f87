package changeset

import (
	"context"

	"steward/internal/store"
)

// Save is the user's own way to write a file, at a real path. What it replaces goes to the vault.
func (j *Journal) Save(ctx context.Context, path string, data []byte) error {
	return j.locked(ctx, func() error {
		plan := j.NewPlan()
		if err := plan.Write(path, data); err != nil || len(plan.Changes()) == 0 {
			return err
		}
		// The id stands in for a task's, so that the vault keeps or drops the earlier version by itself.
		return j.run(ctx, newSet(store.NewID(), Saving, plan.Changes()), nil)
	})
}
