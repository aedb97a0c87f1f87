package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type trashRestoreArgs struct {
	ID string `json:"id" jsonschema_description:"From trash_list"`
	To string `json:"to,omitempty" jsonschema_description:"A path that is free; the default is where it was"`
}

func init() {
	register(capability.Spec[trashRestoreArgs]{
		Descriptor: capability.Descriptor{
			Name:        "trash_restore",
			Description: "Bring back a deleted file or folder, or an earlier version. Nothing is overwritten.",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args trashRestoreArgs) (effects, error) {
			return effects{capability.Restore(args.ID, args.To)}, nil
		},
	})
}
