package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/convert"
	"steward/internal/i18n"
	"steward/internal/webpage"
)

type contentArgs struct {
	partArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func (contentArgs) frame() string { return "" }

func init() {
	register(capability.Spec[contentArgs]{
		Descriptor: pageReader("page_content", "Read the page as it is shown, as Markdown that can be cited.",
			"Read the page", "Read the browser's page as it is shown, so that answers can cite it."),
		Prepare: preparePageRead[contentArgs],
		Run:     onPage(pageContent),
	})
}

func pageContent(ctx context.Context, tab *browser.Page, handles capability.Handles, args contentArgs) (capability.Result, error) {
	e, err := args.read(ctx, tab, "")
	if err != nil {
		return capability.Result{}, err
	}
	return showContent(ctx, e, "page_content", args.Offset, handles.PageBytes())
}

// showContent gives as much of an element's text, from an offset in bytes, as there is room for.
func showContent(ctx context.Context, e *webpage.Element, tool string, offset, room int) (capability.Result, error) {
	markup := e.Markup()
	converted, err := convert.HTML(ctx, strings.NewReader(markup), int64(len(markup)))
	if err != nil {
		return capability.Result{}, err
	}
	var all strings.Builder
	for _, page := range converted.Pages {
		all.WriteString(page.Text)
	}
	if offset > 0 && offset >= all.Len() {
		const advice i18n.ForModel = ". Leave the offset out to read it from its start"
		return capability.Result{}, i18n.Errorf("the text ends before offset %d%s", offset, advice)
	}
	part := convert.Cut(all.String()[offset:], room)
	shown := strings.ToValidUTF8(part, "") // an offset that the model made up may split a character
	text := strings.TrimSpace(shown)
	if text == "" {
		text = "[It shows no text. If it is still loading, use wait_element; for a picture, use capture_page.]"
	}
	if dialog := e.Dialog(); dialog != nil {
		text = fmt.Sprintf("[In front of the page is %s.]\n%s", dialog.Line(), text)
	}
	if next := offset + len(part); next < all.Len() {
		text += fmt.Sprintf("\n[The page goes on for %d more bytes. For the rest, call %s again with offset %d.]", all.Len()-next, tool, next)
	}
	return citable(fromPage(e, text), e, shown), nil
}
