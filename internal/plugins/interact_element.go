package plugins

import (
	"steward/internal/act"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type interactArgs struct {
	Action string `json:"action" jsonschema:"enum=click,enum=hover,enum=type"`
	aimArgs
	Value  *string `json:"value,omitempty" jsonschema_description:"What to type. A final \\n presses Enter"`
	Append bool    `json:"append,omitempty" jsonschema_description:"Keep what the field holds"`
	submitArgs
	SaveAs string `json:"save_as,omitempty" jsonschema_description:"New file for what the click downloads"`
}

func init() {
	register(capability.Spec[interactArgs]{
		Descriptor: capability.Descriptor{
			Name:        "interact_element",
			Description: "Click, hover over or type into an element, or download by a click.",
			Title:       "Click or type",
			About:       "Click, point at or type into something on the page, or download a file from it.",
			Manual:      "browser-acting.md",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend, protocol.EffectCreate},
		},
		Prepare: prepareInteract,
		Run:     runMoves[interactArgs],
	})
}

func prepareInteract(_ capability.View, args interactArgs) (effects, error) {
	move := act.Move{Verb: act.Verb(args.Action), Query: args.query(), Append: args.Append, Submit: args.Submit, Download: args.SaveAs != ""}
	switch {
	case move.Verb == act.Type && args.Value == nil:
		return nil, i18n.New(`give what is to be typed as "value"; "text" names the element`)
	case move.Verb == act.Type:
		move.Values = []string{*args.Value}
	case args.Value != nil && *args.Value != "":
		return nil, i18n.New(`"value" goes only with the action "type"`)
	}
	switch {
	case !move.Download:
		return effects{making(move)}, nil
	case move.Verb != act.Click:
		return nil, i18n.New(`"save_as" goes only with the action "click"`)
	}
	return effects{making(move), capability.Await(args.SaveAs, "", capability.MaxDownloadBytes)}, nil
}
