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
	return protocol.Receipt{Changes: slices.DeleteFunc(effectsOf(calls), isRead), Read: e.read()}
}
