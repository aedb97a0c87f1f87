package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

func init() {
	register(capability.Spec[routineIDArgs]{
		Descriptor: capability.Descriptor{
			Name:        "routine_delete",
			Description: "Delete a routine.",
			Title:       "Delete a routine",
			About:       "End a routine, and its grant with it.",
			Manual:      "routines.md",
			Group:       capability.Repeating,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args routineIDArgs) (effects, error) {
			return changeRoutine(view, args.ID, protocol.ShelfEntry{Action: protocol.EntryRemove})
		},
	})
}
