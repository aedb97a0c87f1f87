package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/textedit"
	"steward/protocol"
)

type editArgs struct {
	pathArgs
	Old string `json:"old" jsonschema_description:"The exact text to replace, with enough around it to be unique"`
	New string `json:"new"`
	All bool   `json:"all,omitempty" jsonschema_description:"Replace every match"`
}

func init() {
	register(capability.Spec[editArgs]{
		Descriptor: capability.Descriptor{
			Name:        "file_edit",
			Description: "Change a file, by replacing text in it.",
			Title:       "Edit a file",
			About:       "Change part of a text file.",
			Manual:      "documents.md#editing",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: prepareEdit,
	})
}

func prepareEdit(view capability.View, args editArgs) (effects, error) {
	before, err := view.ReadFile(args.Path)
	if err != nil {
		return nil, err
	}
	after, match, err := textedit.Edit(args.Path, before, args.Old, args.New, args.All)
	if err == nil {
		err = keepsPython(view, args.Path, before, after)
	}
	if err != nil {
		return nil, i18n.Errorf("cannot edit %s: %w", args.Path, err)
	}
	warnOfFormulas(view, args.Path, before, after)
	write := capability.Write(args.Path, after)
	write.Match = match
	return effects{write}, nil
}
