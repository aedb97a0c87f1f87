package plugins

import (
	"steward/internal/act"
	"steward/internal/capability"
	"steward/protocol"
)

type fillArgs struct {
	Fields []struct {
		aimArgs
		Value string `json:"value" jsonschema_description:"Text, true or false, an option's label, or a date as 2030-01-31"`
	} `json:"fields" jsonschema:"minItems=1,maxItems=50"`
	submitArgs
}

func init() {
	register(capability.Spec[fillArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fill_form",
			Description: "Set fields of any kind, and read them back. For a password that you were not given, hand over to the user.",
			Title:       "Fill in a form",
			About:       "Set text fields, boxes, dates and lists, and check that each took its value.",
			Manual:      "browser-acting.md#fields",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareFill,
		Run:     runMoves[fillArgs],
	})
}

func prepareFill(_ capability.View, args fillArgs) (all effects, _ error) {
	for i, field := range args.Fields {
		last := i == len(args.Fields)-1
		all = append(all, making(act.Move{Verb: act.Fill, Query: field.query(), Values: []string{field.Value}, Submit: args.Submit && last}))
	}
	return all, nil
}
