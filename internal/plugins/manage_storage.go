package plugins

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type storageArgs struct {
	Action string `json:"action" jsonschema:"enum=list,enum=get,enum=set,enum=delete,enum=clear"`
	Area   string `json:"area,omitempty" jsonschema:"enum=local,enum=session"`
	Key    string `json:"key,omitempty" jsonschema:"maxLength=1000"`
	Value  string `json:"value,omitempty" jsonschema:"maxLength=100000"`
}

func init() {
	register(capability.Spec[storageArgs]{
		Descriptor: capability.Descriptor{
			Name:        "manage_storage",
			Description: "The current site's web storage. list gives no values; clear empties every area and its databases.",
			Title:       "Manage a site's storage",
			About:       "List, read, change or clear what the open site has stored in the browser.",
			Manual:      "browser.md#what-asks",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: prepareStorage,
		Run:     onPage(manageStorage),
	})
}

func prepareStorage(_ capability.View, args storageArgs) (effects, error) {
	if keyed := args.Action != "list" && args.Action != "clear"; keyed != (args.Key != "") {
		return nil, i18n.New(`"key" goes with get, set and delete, and only with them`)
	}
	step := capability.BrowserStep{Action: args.Action + " storage"}
	switch area := cmp.Or(args.Area, "local") + "Storage"; args.Action {
	case "clear":
		if args.Area != "" {
			return nil, i18n.New(`clear empties every area, so leave out "area", or delete single keys`)
		}
	case "list":
		step.Payload = area
	case "set":
		step.Payload = fmt.Sprintf("%s[%q] = %s", area, args.Key, args.Value)
	default:
		step.Payload = fmt.Sprintf("%s[%q]", area, args.Key)
	}
	return effects{capability.Browse(step)}, nil
}

func manageStorage(ctx context.Context, page *browser.Page, handles capability.Handles, args storageArgs) (capability.Result, error) {
	storage := page.Storage(args.Area != "session")
	switch args.Action {
	case "set":
		return capability.Result{Text: "It is stored."}, storage.Set(ctx, args.Key, args.Value)
	case "delete":
		return capability.Result{Text: "The key is gone."}, storage.Remove(ctx, args.Key)
	case "clear":
		return capability.Result{Text: "The site's storage is empty."}, page.ClearStorage(ctx)
	}
	items, err := storage.Items(ctx)
	var rows []string
	for _, key := range slices.Sorted(maps.Keys(items)) {
		if row := fmt.Sprintf("%.200q, %d bytes", key, len(items[key])); args.Action == "list" {
			rows = append(rows, row)
		} else if key == args.Key {
			rows = append(rows, row+": "+items[key])
		}
	}
	// The source is not the page, since a credential must not go into that under the site's grant.
	source := i18n.Sprintf("the storage of %s", browser.Site(page.URL()))
	return capability.Result{Text: asManyAsFit(handles, rows, "Nothing is stored there."), Source: source}, err
}
