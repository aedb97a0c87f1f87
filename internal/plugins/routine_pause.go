package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

func init() {
	register(capability.Spec[routineIDArgs]{
		Descriptor: capability.Descriptor{
			Name:        "routine_pause",
			Description: "Pause a routine. Only the user can resume it, on the Routines page.",
			Title:       "Pause a routine",
			About:       "Keep a routine from running until you resume it.",
			Manual:      "routines.md",
			Group:       capability.Repeating,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args routineIDArgs) (effects, error) {
			pause := protocol.ShelfEntry{Action: protocol.EntryChange, Text: protocol.RoutinePaused, Was: protocol.RoutineActive}
			return changeRoutine(view, args.ID, pause)
		},
	})
}
