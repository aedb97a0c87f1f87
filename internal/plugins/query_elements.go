package plugins

import (
	"context"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

type elementsArgs struct {
	Text string `json:"text,omitempty" jsonschema:"maxLength=500"`
	partArgs
	frameArgs
}

func init() {
	register(capability.Spec[elementsArgs]{
		Descriptor: pageReader("query_elements",
			"List the page's controls with their [refs] and states, dialogs first; with text, only what mentions it.",
			"List the page's controls", "Find the buttons, links and fields of the browser's page."),
		Prepare: preparePageRead[elementsArgs],
		Run:     onPage(queryElements),
	})
}

func queryElements(ctx context.Context, tab *browser.Page, handles capability.Handles, args elementsArgs) (capability.Result, error) {
	e, err := args.read(ctx, tab, args.Frame)
	if err != nil {
		return capability.Result{}, err
	}
	rows, page := e.Outline(args.Text), newPage(handles, "query_elements", args.Offset)
	for _, row := range rows[min(args.Offset, len(rows)):] {
		if !page.add(row.String()) {
			break
		}
	}
	result := fromPage(e, page.text("No element matches. For the page's text, call page_content."))
	result.Summary = i18n.Sprintf("found %s on %s", phrase.Count(len(rows), "page element"), e.Frame.Origin)
	return result, nil
}
