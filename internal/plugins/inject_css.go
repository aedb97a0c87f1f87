package plugins

import (
	"context"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/webpage"
	"steward/protocol"
)

type cssArgs struct {
	CSS string `json:"css"`
}

func init() {
	register(capability.Spec[cssArgs]{
		Descriptor: capability.Descriptor{
			Name:        "inject_css",
			Description: "Style the page until it reloads, in place of your last CSS. No url() or @import.",
			Title:       "Restyle the page",
			About:       "Change how the browser's page looks until it is reloaded, such as to hide a banner.",
			Manual:      "browser.md#styles-and-debugging",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: func(_ capability.View, args cssArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: "restyle", Payload: args.CSS})}, webpage.CheckStyle(args.CSS)
		},
		Run: onPage(func(ctx context.Context, tab *browser.Page, _ capability.Handles, args cssArgs) (capability.Result, error) {
			if err := tab.Reader("").Restyle(ctx, args.CSS); err != nil {
				return capability.Result{}, err
			}
			return capability.Result{Text: "The page has that style sheet. It does not reach into frames or shadow roots."}, nil
		}),
	})
}
