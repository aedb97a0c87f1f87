package plugins

import (
	"cmp"
	"context"
	"fmt"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type tabArgs struct {
	Action  string `json:"action" jsonschema:"enum=navigate,enum=open,enum=back,enum=forward,enum=reload,enum=switch,enum=close,enum=hand_over"`
	URL     string `json:"url,omitempty"`
	Tab     int    `json:"tab,omitempty" jsonschema:"minimum=1"`
	Message string `json:"message,omitempty" jsonschema:"maxLength=300"`
}

func init() {
	register(capability.Spec[tabArgs]{
		Descriptor: capability.Descriptor{
			Name: "manage_tab",
			Description: "navigate goes to url, and open does so in a new tab. switch and close take a tab. " +
				"hand_over shows the user the window with your message, and waits.",
			Title:   "Open pages and tabs",
			About:   "Go to a page, switch or close tabs, or hand the browser over to you to log in.",
			Manual:  "browser.md#tabs",
			Group:   capability.Browser,
			Effects: kinds{protocol.EffectSend},
			Looks:   true,
		},
		Prepare: prepareTab,
		Run:     driving(manageTab),
	})
}

func prepareTab(_ capability.View, args tabArgs) (effects, error) {
	step := capability.BrowserStep{Action: args.Action, Detail: args.Tab}
	goes := args.Action == "open" || args.Action == "navigate"
	switch picks := args.Action == capability.BrowserSwitch || args.Action == capability.BrowserClose; {
	case goes != (args.URL != ""):
		return nil, i18n.New(`"url" goes with navigate and open, and only with them`)
	case args.Tab != 0 && !picks, args.Tab == 0 && args.Action == capability.BrowserSwitch:
		return nil, i18n.New(`"tab" goes with switch and close; the other actions work on the current tab`)
	case goes:
		step = capability.BrowserStep{Action: capability.BrowserOpen, Address: args.URL, Detail: args.Action == "open"}
	case args.Action == "hand_over":
		step.Action = "hand over"
	}
	return effects{capability.Browse(step)}, nil
}

func manageTab(ctx context.Context, driver capability.Driver, handles capability.Handles, args tabArgs) (capability.Result, error) {
	if args.Action != "hand_over" {
		return driver.Steer(ctx)
	}
	return driver.Drive(ctx, func(page *browser.Page) (capability.Result, error) {
		if err := page.Show(ctx); err != nil {
			return capability.Result{}, err
		}
		request := i18n.Sprintf("The browser is yours, at %s. Answer here when you are done.", browser.Site(page.URL()))
		answer, err := handles.Ask(ctx, protocol.Question{
			Text:    fmt.Sprintf("%s\n%s", cmp.Or(args.Message, i18n.Text("Please take over.")), request),
			Options: []string{i18n.Text("I am done"), i18n.Text("I could not do it")},
		})
		return capability.Result{Text: answer}, err
	})
}
