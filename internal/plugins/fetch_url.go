package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/protocol"
)

type fetchArgs struct {
	URL     string            `json:"url"`
	Method  string            `json:"method,omitempty" jsonschema_description:"Default: GET, or POST with a body"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    string            `json:"body,omitempty"`
	Pages   string            `json:"pages,omitempty" jsonschema_description:"Of a PDF or other document, such as \"2-5\""`
	Offset  int               `json:"offset,omitempty" jsonschema_description:"Only as a result tells you"`
	Refresh bool              `json:"refresh,omitempty" jsonschema_description:"Ask again for what this task has fetched already"`
}

func init() {
	register(capability.Spec[fetchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fetch_url",
			Description: "Read a web page, PDF, document or API as text that can be cited. It runs no script, and is not logged in.",
			Title:       "Read a web page",
			About:       "Fetch a page, a PDF or an API's answer, so that answers can cite it.",
			Manual:      "web.md#reading",
			Group:       capability.Web,
			Effects:     kinds{protocol.EffectSend},
			Looks:       true,
		},
		Prepare: prepareFetch,
		Run:     fetchURL,
	})
}

func prepareFetch(view capability.View, args fetchArgs) (effects, error) {
	planner, ok := view.(capability.WebPlanner)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	if _, err := document.ParseRange(args.Pages); err != nil {
		return nil, err
	}
	return planner.PlanFetch(capability.WebRequest{
		URL: args.URL, Method: args.Method, Headers: args.Headers, Body: args.Body,
		Continues: args.Offset != 0 || args.Pages != "", Refresh: args.Refresh,
	})
}

func fetchURL(ctx context.Context, handles capability.Handles, args fetchArgs) (capability.Result, error) {
	client, ok := handles.(capability.WebClient)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	pages, _ := document.ParseRange(args.Pages) // Prepare has checked them
	answer, err := client.Fetch(ctx, pages)
	if err != nil {
		return capability.Result{}, err
	}
	last := len(answer.Addresses) - 1
	address, doc := answer.Addresses[last], answer.Document
	if 0 <= args.Offset && args.Offset < answer.Margins { // which are shown only if they are asked for
		doc.Pages = []document.Page{{Number: 1, Label: doc.Title, Text: doc.Pages[0].Text[:answer.Margins]}}
	}
	shown, err := doc.Excerpt(args.Offset, handles.PageBytes())
	if err != nil {
		return capability.Result{}, err
	}
	result := capability.Result{Text: showAnswer(answer, shown, args.Offset), Source: address}
	texts := append([]string{address}, answer.Headers...)
	for _, page := range append(shown.Pages, answer.Pages...) { // those that were shown come first
		texts = append(texts, page.Text)
	}
	if result.Links = client.Links(texts...); answer.Kept {
		result.Summary = i18n.Sprintf("read on in %s", address)
	}
	result.Read = &capability.Reading{Path: address, Aliases: answer.Addresses[:last], Pages: shown.Pages}
	if isPaged(answer) {
		// A page that is shown in parts is recorded whole, since a quote may run from one into the next.
		result.Read.PageCount, result.Read.Pages = doc.PageCount, doc.Pages[:len(shown.Pages)]
	}
	return result, nil
}

func isPaged(answer capability.WebAnswer) bool {
	return answer.Format != "" && answer.Format != document.HTML && answer.Format != document.Text
}

func showAnswer(answer capability.WebAnswer, shown document.Excerpt, offset int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s answered %d.\n", strings.Join(answer.Addresses, " redirected to "), answer.Status)
	if answer.Kept && offset == 0 {
		text.WriteString("[As this task fetched it before. For a new answer, set refresh.]\n")
	}
	for _, header := range answer.Headers {
		text.WriteString(header + "\n")
	}
	if isPaged(answer) {
		fmt.Fprintf(&text, "Pages: %d\n", answer.PageCount)
	} else if len(shown.Pages) == 0 {
		text.WriteString("[It sent no content.]")
	}
	writePages(&text, shown)
	if answer.Scripted {
		text.WriteString("\n[This page has next to no text until its JavaScript has run. If what you need is missing, load the browser group and open it there.]")
	}
	switch {
	case isPaged(answer):
		writeRest(&text, "fetch_url", shown)
	case shown.Next > 0:
		left := cmp.Or(max(answer.Margins-shown.Next, 0), len(answer.Pages[0].Text)-shown.Next)
		fmt.Fprintf(&text, "\n[The page goes on for %d more bytes. For the rest, call fetch_url again with offset %d.]", left, shown.Next)
	case offset < answer.Margins:
		fmt.Fprintf(&text, "\n[For the page's menus, side bars and footer, call fetch_url again with offset %d.]", answer.Margins)
	}
	return text.String()
}
