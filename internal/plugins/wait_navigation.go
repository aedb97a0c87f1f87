package plugins

import (
	"cmp"
	"context"
	"time"

	"steward/internal/capability"
	"steward/protocol"
)

type navigationArgs struct {
	URLContains string `json:"url_contains,omitempty"`
	Seconds     int    `json:"timeout_seconds,omitempty" jsonschema:"minimum=1,maximum=120"`
}

func init() {
	register(capability.Spec[navigationArgs]{
		Descriptor: capability.Descriptor{
			Name:        "wait_navigation",
			Description: "Wait for the tab to go to another page, as after a delayed redirect.",
			Title:       "Wait for a page",
			About:       "Wait until a tab has gone on to another page.",
			Manual:      "browser.md#tabs",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: func(capability.View, navigationArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: "wait"})}, nil
		},
		Run: driving(func(ctx context.Context, driver capability.Driver, _ capability.Handles, args navigationArgs) (capability.Result, error) {
			return driver.AwaitAddress(ctx, args.URLContains, time.Duration(cmp.Or(args.Seconds, 15))*time.Second)
		}),
	})
}
