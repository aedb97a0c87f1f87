package verify

import (
	"slices"

	"steward/internal/task"
	"steward/protocol"
)

// SoFar returns the changes and the sources that a receipt for these calls would have.
func SoFar(calls []task.Call) protocol.Receipt {
	e := &evidence{calls: calls}
	isRead := func(effect protocol.Effect) bool { return effect.Kind == protocol.EffectRead }
	return protocol.Receipt{Changes: masked(slices.DeleteFunc(effectsOf(calls), isRead)), Read: e.read()}
}

// masked returns effects without the passwords that they typed.
func masked(effects []protocol.Effect) []protocol.Effect {
	effects = slices.Clone(effects)
	for i, effect := range effects {
		if effect.Send != nil {
			effects[i].Send = new(effect.Send.Masked())
		}
	}
	return effects
}
