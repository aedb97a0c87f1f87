package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/codemap"
	"steward/internal/i18n"
	"steward/protocol"
)

type blastArgs struct {
	symbolArgs
	Depth int `json:"depth,omitempty" jsonschema:"minimum=1,maximum=20" jsonschema_description:"How many steps to follow; 3 unless set"`
}

func init() {
	register(capability.Spec[blastArgs]{
		Descriptor: capability.Descriptor{
			Name:        "blast_radius",
			Description: "List what a change to a symbol may affect, and the tests that reach it. With file and no name, a change to that whole file.",
			Title:       "See what a change would affect",
			About:       "List the code and the tests that depend on a function or a file.",
			Manual:      "codemap.md",
			Group:       capability.CodeMap,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[blastArgs],
		Run:     blastRadius,
	})
}

func blastRadius(ctx context.Context, handles capability.Handles, args blastArgs) (capability.Result, error) {
	question := codemap.Question{Verb: codemap.Blast, Depth: args.Depth}
	return args.report(ctx, handles, "blast_radius", question, i18n.Sprintf("listed what depends on %s", args.subject()))
}
