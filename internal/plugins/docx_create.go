package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/textedit"
	"steward/internal/word"
	"steward/protocol"
)

type docxArgs struct {
	pathArgs
	Markdown  string `json:"markdown,omitempty" jsonschema_description:"With headings, lists, tables and ![](picture.png)"`
	From      string `json:"from,omitempty" jsonschema_description:"A Markdown file to use instead"`
	Paper     string `json:"paper,omitempty" jsonschema:"enum=a4,enum=letter"`
	Landscape bool   `json:"landscape,omitempty"`
}

func init() {
	register(capability.Spec[docxArgs]{
		Descriptor: capability.Descriptor{
			Name:        "docx_create",
			Description: "Create a Word file (.docx) from Markdown. To change one that exists, use docx_edit.",
			Title:       "Create a Word document",
			About:       "Write a Word document with headings, lists, tables and pictures.",
			Manual:      "producing.md#word-documents",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareDocx),
	})
}

func prepareDocx(bench capability.Workbench, args docxArgs) (effects, error) {
	if err := checkExtension(args.Path, ".docx"); err != nil {
		return nil, err
	}
	if (args.Markdown == "") == (args.From == "") {
		return nil, i18n.New(`give either "markdown" or "from"`)
	}
	if args.From != "" {
		content, err := bench.ReadFile(args.From)
		if err != nil {
			return nil, err
		}
		text, err := textedit.Decode(content)
		if err != nil {
			return nil, i18n.Errorf("cannot read %s: %w", args.From, err)
		}
		args.Markdown = text
	}
	made, err := word.Create(bench.Context(), word.Manuscript{
		Markdown: args.Markdown, Letter: args.Paper == "letter", Landscape: args.Landscape, Open: bench.Open,
	})
	if err != nil {
		return nil, i18n.Errorf("cannot create %s: %w", args.Path, err)
	}
	bench.Warn(made.Notes...)
	return effects{capability.Write(args.Path, made.Content)}, nil
}
