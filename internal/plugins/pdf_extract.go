package plugins

import (
	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

type extractPagesArgs struct {
	pathArgs
	Pages string `json:"pages" jsonschema_description:"In the order wanted, such as \"3,1-2,7-\""`
	To    string `json:"to"`
	lockArgs
}

func init() {
	register(capability.Spec[extractPagesArgs]{
		Descriptor: capability.Descriptor{
			Name:        "pdf_extract",
			Description: "Copy pages of a PDF into a new one. It also reorders pages, or drops those left out.",
			Title:       "Extract PDF pages",
			About:       "Copy some pages of a PDF into a new one, in any order.",
			Manual:      "pdf.md#merging-splitting-and-rotating",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once, // the result may take the original's place
		},
		Prepare: atWorkbench(prepareExtractPages),
	})
}

func prepareExtractPages(bench capability.Workbench, args extractPagesArgs) (effects, error) {
	pages, err := document.ParseSequence(args.Pages)
	if err != nil {
		return nil, err
	}
	file, err := args.open(bench, args.Path)
	if err != nil {
		return nil, err
	}
	parts, err := bench.Documents().Split(bench.Context(), file, func(int) ([]document.Sequence, error) {
		return []document.Sequence{pages}, nil
	})
	if err != nil {
		return nil, i18n.Errorf("cannot take pages from %s: %w", args.Path, err)
	}
	return writePDFs(bench, []string{args.To}, parts...)
}
