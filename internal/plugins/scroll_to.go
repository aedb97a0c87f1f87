package plugins

import (
	"context"

	"steward/internal/act"
	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type scrollToArgs struct {
	aimArgs
	Direction string `json:"direction,omitempty" jsonschema:"enum=up,enum=down,enum=top,enum=bottom"`
}

func init() {
	register(capability.Spec[scrollToArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scroll_to",
			Description: "Scroll to an element, or scroll the page or an element in a direction.",
			Title:       "Scroll the page",
			About:       "Bring something into view, or move up or down the page.",
			Manual:      "browser-acting.md",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: func(_ capability.View, args scrollToArgs) (effects, error) {
			if args == (scrollToArgs{}) {
				return nil, i18n.New("name an element or a direction")
			}
			return effects{capability.Browse(capability.BrowserStep{Action: "scroll"})}, nil
		},
		Run: onPage(func(ctx context.Context, page *browser.Page, _ capability.Handles, args scrollToArgs) (capability.Result, error) {
			text, err := act.Scroll(ctx, page, args.query(), args.Direction)
			return capability.Result{Text: text}, err
		}),
	})
}
