package plugins

import (
	"steward/internal/capability"
	"steward/internal/document"
	"steward/protocol"
)

type mergeArgs struct {
	Files []string `json:"files" jsonschema:"minItems=2,maxItems=500" jsonschema_description:"In the order wanted"`
	To    string   `json:"to"`
	lockArgs
}

func init() {
	register(capability.Spec[mergeArgs]{
		Descriptor: capability.Descriptor{
			Name:        "pdf_merge",
			Description: "Join PDFs into a new one. The originals stay.",
			Title:       "Merge PDFs",
			About:       "Join PDFs into one, with a bookmark for each.",
			Manual:      "pdf.md#merging-splitting-and-rotating",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once, // the result may take the place of one of the files
		},
		Prepare: atWorkbench(prepareMerge),
	})
}

func prepareMerge(bench capability.Workbench, args mergeArgs) (effects, error) {
	var files []document.Request
	for _, name := range args.Files {
		file, err := args.open(bench, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	merged, err := bench.Documents().Merge(bench.Context(), files)
	if err != nil {
		return nil, err
	}
	return writePDFs(bench, []string{args.To}, merged)
}
