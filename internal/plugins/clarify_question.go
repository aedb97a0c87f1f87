package plugins

import (
	"context"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type questionArgs struct {
	Question    string   `json:"question" jsonschema:"minLength=1,maxLength=1000"`
	Options     []string `json:"options,omitempty" jsonschema:"maxItems=6,uniqueItems=true,minLength=1,maxLength=200"`
	Recommended string   `json:"recommended,omitempty" jsonschema_description:"The option to take if no one answers"`
}

func init() {
	register(capability.Spec[questionArgs]{
		Descriptor: capability.Descriptor{
			Name:        "clarify_question",
			Description: "Ask the user, when the request is unclear and looking cannot settle it. Never for permission.",
			Title:       "Ask you a question",
			About:       "Ask what you mean when a request is unclear.",
			Manual:      "agent.md#questions",
			Group:       capability.Core,
			Steers:      true,
		},
		Run: clarify,
	})
}

func clarify(ctx context.Context, handles capability.Handles, args questionArgs) (capability.Result, error) {
	question := protocol.Question{Text: args.Question, Options: args.Options}
	if args.Recommended != "" {
		at := slices.IndexFunc(args.Options, func(option string) bool { return strings.EqualFold(option, args.Recommended) })
		if at < 0 {
			return capability.Result{}, i18n.Errorf(`"recommended" must be one of the options, and %.200q is not`, args.Recommended)
		}
		question.Recommended = args.Options[at]
	}
	answer, err := handles.Ask(ctx, question)
	return capability.Result{Text: answer, Summary: i18n.Text("asked a question")}, err
}
