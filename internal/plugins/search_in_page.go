package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

type pageSearchArgs struct {
	Text string `json:"text" jsonschema:"minLength=1,maxLength=500"`
	frameArgs
}

func init() {
	register(capability.Spec[pageSearchArgs]{
		Descriptor: pageReader("search_in_page", "Find text in the page, with the words around it and a ref.",
			"Search the page", "Find words in the browser's page."),
		Prepare: preparePageRead[pageSearchArgs],
		Run:     onPage(searchInPage),
	})
}

func searchInPage(ctx context.Context, tab *browser.Page, handles capability.Handles, args pageSearchArgs) (capability.Result, error) {
	s, err := tab.Reader(args.Frame).Snapshot(ctx)
	if err != nil {
		return capability.Result{}, err
	}
	page, count := newPage(handles, "search_in_page", args.Offset), 0
	var shown []string
	for match := range s.Search(args.Text) {
		if count++; count > args.Offset && !page.full && page.add(fmt.Sprintf("[%s] %s", match.Element.Ref(), match.Context)) {
			shown = append(shown, match.Context)
		}
	}
	text := fmt.Sprintf("It is in %s.\n%s", phrase.English.Count(count, "place"), page.text(""))
	if count == 0 {
		text = "The page does not show it" + string(s.UnreadNote()) + "."
	}
	root := s.Top().Root
	result := citable(fromPage(root, text), root, strings.Join(shown, "\n…\n"))
	result.Summary = i18n.Sprintf("found “%s” in %s on %s", phrase.Clip(args.Text, 60), phrase.Count(count, "place"), s.Top().Origin)
	return result, nil
}
