package plugins

import (
	"cmp"
	"path"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/word"
	"steward/protocol"
)

type docxEditArgs struct {
	pathArgs
	Replacements []struct {
		Old string `json:"old" jsonschema_description:"Plain text, with enough around it to be unique"`
		New string `json:"new"`
		All bool   `json:"all,omitempty" jsonschema_description:"Replace every match"`
	} `json:"replacements"`
	To string `json:"to,omitempty" jsonschema_description:"Default: the document itself"`
}

func init() {
	register(capability.Spec[docxEditArgs]{
		Descriptor: capability.Descriptor{
			Name:        "docx_edit",
			Description: "Replace text in a Word file (.docx), keeping its formatting.",
			Title:       "Edit a Word document",
			About:       "Replace text in a Word document, and leave all else in it as it was.",
			Manual:      "producing.md#editing-a-word-document",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: atWorkbench(prepareDocxEdit),
	})
}

func prepareDocxEdit(bench capability.Workbench, args docxEditArgs) (effects, error) {
	to := cmp.Or(args.To, args.Path)
	if err := checkExtension(to, strings.ToLower(path.Ext(args.Path))); err != nil {
		return nil, err
	}
	file, err := bench.Open(args.Path)
	if err != nil {
		return nil, err
	}
	var replacements []word.Replacement
	for _, r := range args.Replacements {
		replacements = append(replacements, word.Replacement(r))
	}
	edited, err := word.Edit(bench.Context(), file, replacements)
	if err != nil {
		return nil, i18n.Errorf("cannot edit %s: %w", args.Path, err)
	}
	bench.Warn(edited.Notes...)
	bench.Remark(edited.Remarks...)
	return effects{capability.Write(to, edited.Content)}, nil
}
