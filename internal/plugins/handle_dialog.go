package plugins

import (
	"context"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/protocol"
)

type dialogArgs struct {
	Action string `json:"action" jsonschema:"enum=accept,enum=dismiss"`
	Text   string `json:"text,omitempty" jsonschema:"maxLength=10000"`
}

func init() {
	register(capability.Spec[dialogArgs]{
		Descriptor: capability.Descriptor{
			Name:        "handle_dialog",
			Description: "Answer the open alert, confirm or prompt (with text).",
			Title:       "Answer a page's dialog",
			About:       "Accept or dismiss a message box that a page has opened.",
			Manual:      "browser.md#what-asks",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: func(_ capability.View, args dialogArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: args.Action, Payload: args.Text})}, nil
		},
		Run: onPage(func(ctx context.Context, page *browser.Page, _ capability.Handles, args dialogArgs) (capability.Result, error) {
			return capability.Result{Text: "The dialog is answered."}, page.Answer(ctx, args.Action == "accept", args.Text)
		}),
	})
}
