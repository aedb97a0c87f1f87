package plugins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

// maxPlaces keeps one approval from giving the model the whole history.
const maxPlaces = 50

type placesArgs struct {
	Query  string `json:"query" jsonschema:"maxLength=200"`
	In     string `json:"in,omitempty" jsonschema:"enum=bookmarks,enum=history"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[placesArgs]{
		Descriptor: capability.Descriptor{
			Name:        "search_browser_data",
			Description: "Find bookmarks and visited pages whose title or address has all the words.",
			Title:       "Search bookmarks and history",
			About:       "Find pages among the browser's bookmarks and history.",
			Manual:      "browser.md#what-asks",
			Group:       capability.Browser,
			Effects:     kinds{protocol.EffectSend},
		},
		Prepare: func(_ capability.View, args placesArgs) (effects, error) {
			return effects{capability.Browse(capability.BrowserStep{Action: capability.BrowserSearch, Payload: args.Query})}, nil
		},
		Run: driving(searchPlaces),
	})
}

func searchPlaces(ctx context.Context, driver capability.Driver, handles capability.Handles, args placesArgs) (capability.Result, error) {
	result := capability.Result{Source: i18n.Text("the browser's bookmarks and history")}
	found, words, skip := newPage(handles, "search_browser_data", args.Offset), strings.Fields(strings.ToLower(args.Query)), args.Offset
	err := driver.Places(ctx, args.In != "history", args.In != "bookmarks", func(place browser.Place) bool {
		text := strings.ToLower(place.Title + " " + place.URL)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			return true
		}
		if skip--; skip >= 0 {
			return true
		}
		when := "bookmark"
		if !place.Visited.IsZero() {
			when = place.Visited.Format("2006-01-02 15:04")
		}
		found.more = len(found.rows) == maxPlaces
		return !found.more && found.add(fmt.Sprintf("%s: %.200q %.500s", when, place.Title, place.URL))
	})
	result.Text = found.text("Nothing matches.")
	return result, err
}
