package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/codemap"
	"steward/internal/i18n"
	"steward/protocol"
)

type traceArgs struct {
	symbolArgs
	Direction codemap.Direction `json:"direction,omitempty" jsonschema:"enum=callers,enum=callees,enum=both"`
	Depth     int               `json:"depth,omitempty" jsonschema:"minimum=1,maximum=6" jsonschema_description:"How many calls to follow; 1 unless set"`
}

func init() {
	register(capability.Spec[traceArgs]{
		Descriptor: capability.Descriptor{
			Name:        "trace_symbol",
			Description: "List each use of a symbol, what it uses, and what it implements or is implemented by.",
			Title:       "Trace calls in the code",
			About:       "See what calls a function, and what it calls.",
			Manual:      "codemap.md",
			Group:       capability.CodeMap,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[traceArgs],
		Run:     traceSymbol,
	})
}

func traceSymbol(ctx context.Context, handles capability.Handles, args traceArgs) (capability.Result, error) {
	question := codemap.Question{Verb: codemap.Trace, Direction: args.Direction, Depth: args.Depth}
	return args.report(ctx, handles, "trace_symbol", question, i18n.Sprintf("traced %s", args.subject()))
}
