package plugins

import (
	"strings"

	"steward/internal/capability"
	"steward/internal/draft"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type qrArgs struct {
	pathArgs
	Text string `json:"text" jsonschema_description:"A link, any text, or WIFI:T:WPA;S:name;P:password;;"`
}

func init() {
	register(capability.Spec[qrArgs]{
		Descriptor: capability.Descriptor{
			Name:        "qr_create",
			Description: "Make a QR code, as a .png or .svg file.",
			Title:       "Make a QR code",
			About:       "Turn a link or other text into a picture that phones can scan.",
			Manual:      "producing.md#qr-codes",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareQR),
	})
}

func prepareQR(bench capability.Workbench, args qrArgs) (effects, error) {
	if err := checkExtension(args.Path, ".png", ".svg"); err != nil {
		return nil, err
	}
	code, err := draft.NewQRCode(args.Text)
	if err != nil {
		return nil, err
	}
	render := code.PNG
	if strings.HasSuffix(strings.ToLower(args.Path), ".svg") {
		render = code.SVG
	}
	content, err := render()
	if err != nil {
		return nil, err
	}
	// No one can read the picture, so the card has all of its text.
	bench.Remark(i18n.Defer("The QR code holds “%s”.", phrase.Visible(args.Text)))
	return effects{capability.Write(args.Path, content)}, nil
}
