package plugins

import (
	"context"
	"fmt"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type tabListArgs struct {
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[tabListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "list_tabs",
			Description: "List the open tabs.",
			Title:       "List tabs",
			About:       "See the titles and addresses of the open tabs.",
			Manual:      "browser.md#tabs",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: func(capability.View, tabListArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: capability.BrowserListTabs})}, nil
		},
		Run: driving(listTabs),
	})
}

func listTabs(ctx context.Context, driver capability.Driver, handles capability.Handles, args tabListArgs) (capability.Result, error) {
	tabs, err := driver.Tabs(ctx)
	listed := newPage(handles, "list_tabs", args.Offset)
	for _, tab := range tabs[min(args.Offset, len(tabs)):] {
		row := fmt.Sprintf("%d. %.200q %.500s", tab.Number, tab.Title, tab.URL)
		if tab.URL == "" {
			row = fmt.Sprintf("%d. (not shown)", tab.Number)
		}
		if tab.Current {
			row += " (current)"
		}
		listed.add(row)
	}
	return capability.Result{Text: listed.text("No tab is open."), Summary: i18n.Text("listed the tabs")}, err
}
