package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type webSearchArgs struct {
	Query string `json:"query" jsonschema:"maxLength=400"`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=0,maximum=20"`
}

func init() {
	register(capability.Spec[webSearchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "web_search",
			Description: "Search the web. It gives titles, addresses and snippets.",
			Title:       "Search the web",
			About:       "Find pages through the search service that you chose.",
			Manual:      "web.md#searching",
			Group:       capability.Web,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: prepareWebSearch,
		Run:     searchWeb,
	})
}

func prepareWebSearch(view capability.View, args webSearchArgs) (effects, error) {
	planner, ok := view.(capability.WebPlanner)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	query := phrase.OneLine(args.Query)
	if query == "" {
		return nil, i18n.New("the query is empty; give a few words")
	}
	return planner.PlanSearch(query)
}

func searchWeb(ctx context.Context, handles capability.Handles, args webSearchArgs) (capability.Result, error) {
	client, ok := handles.(capability.WebClient)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	hits, err := client.Search(ctx, cmp.Or(args.Limit, defaultHits))
	if err != nil {
		return capability.Result{}, err
	}
	result := capability.Result{Search: true, Source: i18n.Text("search results from the web")}
	grid := protocol.Grid{Columns: []string{i18n.Text("Page"), i18n.Text("Address"), i18n.Text("Snippet")}}
	room := handles.PageBytes()
	for _, hit := range hits {
		excerpt := protocol.Excerpt{Path: hit.URL, Page: 1, Context: hit.Title, Text: hit.Title + "\n" + hit.Snippet}
		shown := fmt.Sprintf("[path: %s, page: 1]\n%s", hit.URL, hitMark().ReplaceAllString(excerpt.Text, "${1}［${2}"))
		if room -= len(shown); room < 0 && result.Finds != nil {
			break
		}
		result.Finds, result.Excerpts, result.Links = append(result.Finds, shown), append(result.Excerpts, excerpt), append(result.Links, hit.URL)
		grid.Rows = append(grid.Rows, protocol.GridRow{Cells: []protocol.Cell{{Text: hit.Title, Bold: true}, {Text: hit.URL}, {Text: hit.Snippet}}})
	}
	if result.Text = strings.Join(result.Finds, "\n\n"); len(hits) == 0 {
		result.Text = "Nothing was found. Try other words."
		return result, nil
	} else if len(grid.Rows) < len(hits) {
		result.Text += "\n\n[Further hits did not fit.]"
	}
	result.Preview = &protocol.Preview{Kind: protocol.PreviewTable, Summary: phrase.Count(len(grid.Rows), "web page"), Grids: []protocol.Grid{grid}}
	return result, nil
}
