package plugins

import (
	"steward/internal/act"
	"steward/internal/capability"
	"steward/protocol"
)

type keyboardArgs struct {
	Keys []string `json:"keys" jsonschema:"minItems=1,maxItems=50" jsonschema_description:"Such as Enter, ArrowDown, a, Control+a"`
	aimArgs
	Submit bool `json:"submit,omitempty" jsonschema_description:"They submit a form"`
}

func init() {
	register(capability.Spec[keyboardArgs]{
		Descriptor: capability.Descriptor{
			Name:        "keyboard_input",
			Description: "Press keys in turn, on an element or where the focus is.",
			Title:       "Press keys",
			About:       "Press keys on the page, such as Enter, Escape or the arrows.",
			Manual:      "browser-acting.md#keys",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareKeys,
		Run:     runMoves[keyboardArgs],
	})
}

func prepareKeys(_ capability.View, args keyboardArgs) (effects, error) {
	return effects{making(act.Move{Verb: act.Press, Query: args.query(), Values: args.Keys, Submit: args.Submit})}, nil
}
