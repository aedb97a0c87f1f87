package plugins

import (
	"context"
	"strings"

	"steward/internal/capability"
	"steward/internal/codemap"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

func init() {
	register(capability.Spec[symbolArgs]{
		Descriptor: capability.Descriptor{
			Name:        "read_symbol",
			Description: "Read one function, class, type or other declaration, with its comment. Cite it as page 1 of its file.",
			Title:       "Read a definition",
			About:       "Read one function, class or type without the rest of its file.",
			Manual:      "codemap.md",
			Group:       capability.CodeMap,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[symbolArgs],
		Run:     readSymbol,
	})
}

func readSymbol(ctx context.Context, handles capability.Handles, args symbolArgs) (capability.Result, error) {
	answer, err := args.ask(ctx, handles, codemap.Question{Verb: codemap.Read})
	if err != nil {
		return capability.Result{}, err
	}
	result, lines := args.show(handles, "read_symbol", answer, i18n.Sprintf("read %s in %s", args.subject(), answer.Source))
	if !answer.Undecided && len(lines) > 0 {
		result.Read = &capability.Reading{Below: answer.Source, Pages: []document.Page{{Number: 1, Text: strings.Join(lines, "\n")}}}
	}
	return result, nil
}
