package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

func init() {
	register(capability.Spec[pathArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fs_delete",
			Description: "Delete a file, or a folder with all that it holds. The user can undo this.",
			Title:       "Delete",
			About:       "Move a file or folder to the vault, from which you can restore it.",
			Manual:      "undo.md#the-vault",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectTrash},
			Governs:     protocol.EffectTrash,
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args pathArgs) (effects, error) {
			return effects{capability.Trash(args.Path)}, nil
		},
	})
}
