package verify

import (
	"slices"

	"steward/internal/changeset"
	"steward/internal/task"
	"steward/protocol"
)

// arrived reports whether a step wrote the content that a call under the same approval received.
func (e *evidence) arrived(approval string, step changeset.Step) bool {
	return slices.ContainsFunc(e.calls, func(c task.Call) bool {
		return c.Approval == approval && tookEffect(c) && slices.ContainsFunc(c.Effects, func(effect protocol.Effect) bool {
			return effect.Path == step.Path && effect.Digest == step.Digest
		})
	})
}

// sharedFolders returns the new folders of a call whose file never came, if they were made for the other calls of its card.
func (e *evidence) sharedFolders(c task.Call) (made []protocol.Effect) {
	if tookEffect(c) || !slices.ContainsFunc(c.Effects, func(effect protocol.Effect) bool { return effect.Limit > 0 }) {
		return nil
	}
	for _, effect := range c.Effects {
		makes := func(step changeset.Step) bool { return step.Op == changeset.Mkdir && step.Path == effect.Path }
		if slices.ContainsFunc(e.sets, func(set changeset.Set) bool {
			return set.Approval == c.Approval && slices.ContainsFunc(set.Steps, makes)
		}) {
			made = append(made, effect)
		}
	}
	return made
}
