package plugins

import (
	"cmp"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

type rotateArgs struct {
	pathArgs
	Degrees int    `json:"degrees" jsonschema:"enum=90,enum=180,enum=270,enum=-90" jsonschema_description:"Clockwise"`
	Pages   string `json:"pages,omitempty" jsonschema_description:"Such as \"2,4-6\". Default: all"`
	To      string `json:"to,omitempty" jsonschema_description:"Default: the PDF itself"`
	lockArgs
}

func init() {
	register(capability.Spec[rotateArgs]{
		Descriptor: capability.Descriptor{
			Name:        "pdf_rotate",
			Description: "Turn pages of a PDF.",
			Title:       "Rotate PDF pages",
			About:       "Turn pages of a PDF, and leave all else in it as it was.",
			Manual:      "pdf.md#merging-splitting-and-rotating",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: atWorkbench(prepareRotate),
	})
}

func prepareRotate(bench capability.Workbench, args rotateArgs) (effects, error) {
	file, err := args.open(bench, args.Path)
	if err != nil {
		return nil, err
	}
	if file.Pages, err = document.ParseRange(args.Pages); err != nil {
		return nil, err
	}
	turned, err := bench.Documents().Rotate(bench.Context(), file, args.Degrees/90)
	if err != nil {
		return nil, i18n.Errorf("cannot rotate %s: %w", args.Path, err)
	}
	if args.Pages == "" {
		bench.Remark(i18n.Defer("Every page is turned clockwise by %d°.", (args.Degrees+360)%360))
	} else {
		bench.Remark(i18n.Defer("Turned clockwise by %d°: p. %s.", (args.Degrees+360)%360, file.Pages.String()))
	}
	return writePDFs(bench, []string{cmp.Or(args.To, args.Path)}, turned)
}
