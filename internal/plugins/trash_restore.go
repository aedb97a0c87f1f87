package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type trashRestoreArgs struct {
	IDs []string `json:"ids" jsonschema:"minItems=1"`
	To  string   `json:"to,omitempty" jsonschema_description:"For one item, a path that is free; the default is where it was"`
}

func init() {
	register(capability.Spec[trashRestoreArgs]{
		Descriptor: capability.Descriptor{
			Name:        "trash_restore",
			Description: "Bring back deleted files and folders, or earlier versions. Nothing is overwritten. trash_list gives the ids.",
			Title:       "Restore from the vault",
			About:       "Bring back a deleted file or an earlier version.",
			Manual:      "undo.md#the-vault",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args trashRestoreArgs) (effects, error) {
			if args.To != "" && len(args.IDs) > 1 {
				return nil, i18n.New(`"to" is the full new path of one item; make a call for each, or leave it out`)
			}
			var restores effects
			for _, id := range args.IDs {
				restores = append(restores, capability.Restore(id, args.To))
			}
			return restores, nil
		},
	})
}
