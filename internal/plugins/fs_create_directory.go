package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

func init() {
	register(capability.Spec[pathArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fs_create_directory",
			Description: "Create a folder, with any missing parents.",
			Title:       "Create a folder",
			About:       "Make a new, empty folder.",
			Manual:      "changes.md#change-sets",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args pathArgs) (effects, error) {
			return effects{capability.MakeFolder(args.Path)}, nil
		},
	})
}
