package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type moveArgs struct {
	From string `json:"from"`
	To   string `json:"to" jsonschema_description:"The full new path, with the file's name"`
}

func init() {
	register(capability.Spec[moveArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fs_move",
			Description: "Move or rename a file or folder. Missing parent folders are created, and nothing is overwritten.",
			Title:       "Move or rename",
			About:       "Give a file or folder a new place or name. Nothing is overwritten.",
			Manual:      "changes.md#change-sets",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectMove},
			Governs:     protocol.EffectMove,
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args moveArgs) (effects, error) {
			return effects{capability.Move(args.From, args.To)}, nil
		},
	})
}
