package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/codemap"
	"steward/internal/codemap/outline"
	"steward/internal/i18n"
	"steward/protocol"
)

type findSymbolArgs struct {
	symbolArgs
	Kind outline.Kind `json:"kind,omitempty" jsonschema:"enum=function,enum=method,enum=class,enum=interface,enum=type,enum=constant,enum=variable,enum=field"`
}

func init() {
	register(capability.Spec[findSymbolArgs]{
		Descriptor: capability.Descriptor{
			Name:        "find_symbol",
			Description: "Find declarations in Go, Python, JavaScript or TypeScript by a name or a part of one. With file and no name, outline that file.",
			Title:       "Find a name in the code",
			About:       "Find where a function, class or type is declared.",
			Manual:      "codemap.md",
			Group:       capability.CodeMap,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[findSymbolArgs],
		Run:     findSymbol,
	})
}

func findSymbol(ctx context.Context, handles capability.Handles, args findSymbolArgs) (capability.Result, error) {
	answer, err := args.ask(ctx, handles, codemap.Question{Verb: codemap.Find, Kind: args.Kind})
	if err != nil {
		return capability.Result{}, err
	}
	result, rows := args.show(handles, "find_symbol", answer, i18n.Sprintf("looked for %s in the code", args.subject()))
	result.Search, result.Finds = true, rows
	return result, nil
}
