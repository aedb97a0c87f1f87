package plugins

import (
	"fmt"
	"path"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

const maxPDFParts = 2000

type splitArgs struct {
	pathArgs
	Every  int      `json:"every,omitempty" jsonschema:"minimum=1" jsonschema_description:"Pages in each part. Default: 1"`
	Parts  []string `json:"parts,omitempty" jsonschema_description:"Instead, the pages of each part, such as [\"1-3\",\"4-\"]"`
	Folder string   `json:"folder,omitempty" jsonschema_description:"Default: the PDF's own"`
	lockArgs
}

func init() {
	register(capability.Spec[splitArgs]{
		Descriptor: capability.Descriptor{
			Name:        "pdf_split",
			Description: "Split a PDF into files that are named after it and their pages. The original stays.",
			Title:       "Split a PDF",
			About:       "Make a file of each page of a PDF, or of each run of pages.",
			Manual:      "pdf.md#merging-splitting-and-rotating",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareSplit),
	})
}

func prepareSplit(bench capability.Workbench, args splitArgs) (effects, error) {
	if args.Every > 0 && len(args.Parts) > 0 {
		return nil, i18n.New("give either every or parts")
	}
	file, err := args.open(bench, args.Path)
	if err != nil {
		return nil, err
	}
	var paths []string
	parts, err := bench.Documents().Split(bench.Context(), file, func(pageCount int) (sequences []document.Sequence, err error) {
		runs := args.runs(pageCount)
		if len(runs) > maxPDFParts {
			return nil, i18n.Errorf("that makes more than the limit of %d parts; put more pages in each", maxPDFParts)
		}
		for _, run := range runs {
			pages, err := document.ParseSequence(run)
			if err != nil {
				return nil, err
			}
			sequences, paths = append(sequences, pages), append(paths, args.pathOf(pages.Label(pageCount)))
		}
		return sequences, nil
	})
	if err != nil {
		return nil, i18n.Errorf("cannot split %s: %w", args.Path, err)
	}
	return writePDFs(bench, paths, parts...)
}

func (a splitArgs) runs(pageCount int) []string {
	if len(a.Parts) > 0 {
		return a.Parts
	}
	var runs []string
	for first, step := 1, min(max(a.Every, 1), pageCount); first <= pageCount; first += step {
		runs = append(runs, fmt.Sprintf("%d-%d", first, first+step-1))
	}
	return runs
}

func (a splitArgs) pathOf(label string) string {
	folder, name := splitPath(a.Path)
	name = strings.TrimSuffix(name, path.Ext(name)) + " p" + label + ".pdf"
	if a.Folder == "" {
		return folder + name
	}
	return a.Folder + "/" + name
}
