package plugins

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/webpage"
)

const defaultScreens = 30

type collectArgs struct {
	partArgs
	Screens int `json:"screens,omitempty" jsonschema:"minimum=1,maximum=200"`
	frameArgs
}

func init() {
	register(capability.Spec[collectArgs]{
		Descriptor: pageReader("scroll_collect", "Scroll down a list or feed that loads as it goes, and give each line once.",
			"Scroll and collect", "Scroll through a long list or a feed in the browser, and gather what it shows."),
		Prepare: func(_ capability.View, args collectArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: "scroll", Frame: args.Frame})}, nil
		},
		Run: onPage(scrollCollect),
	})
}

func scrollCollect(ctx context.Context, tab *browser.Page, handles capability.Handles, args collectArgs) (capability.Result, error) {
	got, err := tab.Reader(args.Frame).Collect(ctx, webpage.Harvest{
		Within: args.query(), From: args.Offset, Screens: cmp.Or(args.Screens, defaultScreens), Bytes: handles.PageBytes(),
	})
	if err != nil {
		return capability.Result{}, err
	}
	shown, end := strings.Join(got.Lines, "\n"), "[That is the end: nothing more loaded there."
	if got.Next > 0 {
		end = fmt.Sprintf("[There is more. For the rest, call scroll_collect again with offset %d.", got.Next)
	}
	result := citable(fromPage(got.Scroller, shown+"\n"+end+"]"), got.Scroller, shown)
	result.Links = append(result.Links, got.Links...)
	result.Summary = i18n.Sprintf("collected %s on %s", phrase.Count(len(got.Lines), "line"), got.Scroller.Frame.Origin)
	return result, nil
}
