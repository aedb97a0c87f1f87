package plugins

import (
	"steward/internal/act"
	"steward/internal/capability"
	"steward/protocol"
)

type selectArgs struct {
	aimArgs
	Options []string `json:"options" jsonschema:"minItems=1,maxItems=50" jsonschema_description:"Labels or values"`
	submitArgs
}

func init() {
	register(capability.Spec[selectArgs]{
		Descriptor: capability.Descriptor{
			Name:        "select_dropdown",
			Description: "Choose from a native or custom dropdown.",
			Title:       "Choose from a list",
			About:       "Pick one option or several from a list on the page.",
			Manual:      "browser-acting.md#fields",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareSelect,
		Run:     runMoves[selectArgs],
	})
}

func prepareSelect(_ capability.View, args selectArgs) (effects, error) {
	return effects{making(act.Move{Verb: act.Select, Query: args.query(), Values: args.Options, Submit: args.Submit})}, nil
}
