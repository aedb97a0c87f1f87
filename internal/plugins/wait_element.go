package plugins

import (
	"cmp"
	"context"
	"time"

	"steward/internal/act"
	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type waitElementArgs struct {
	aimArgs
	State   string `json:"state,omitempty" jsonschema:"enum=visible,enum=enabled,enum=gone"`
	Seconds int    `json:"timeout_seconds,omitempty" jsonschema:"minimum=1,maximum=120"`
}

func init() {
	register(capability.Spec[waitElementArgs]{
		Descriptor: capability.Descriptor{
			Name:        "wait_element",
			Description: "Wait for an element or a text.",
			Title:       "Wait for part of a page",
			About:       "Wait until something on the page appears, can be used, or is gone.",
			Manual:      "browser-acting.md",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: func(_ capability.View, args waitElementArgs) (effects, error) {
			if args.aimArgs == (aimArgs{}) {
				return nil, i18n.New("name the element by its ref, its text or a selector")
			}
			return effects{capability.Browse(capability.BrowserStep{Action: "wait"})}, nil
		},
		Run: onPage(func(ctx context.Context, page *browser.Page, _ capability.Handles, args waitElementArgs) (capability.Result, error) {
			const defaultSeconds = 10
			limit := time.Duration(cmp.Or(args.Seconds, defaultSeconds)) * time.Second
			text, err := act.Wait(ctx, page, args.query(), cmp.Or(args.State, "visible"), limit)
			return capability.Result{Text: text}, err
		}),
	})
}
