package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const defaultHits = 8

type knowledgeArgs struct {
	Query      string `json:"query"`
	Collection string `json:"collection,omitempty"`
	Limit      int    `json:"limit,omitempty"`
	Route      string `json:"route,omitempty" jsonschema:"enum=auto,enum=direct,enum=cascade,enum=steps,enum=tree,enum=graph"`
	Outside    bool   `json:"outside,omitempty"`
}

func init() {
	register(capability.Spec[knowledgeArgs]{
		Descriptor: capability.Descriptor{
			Name:        capability.LibrarySearch,
			Description: "Search the user's library. Try it first to find a file or fact; cite its hits.",
			Title:       "Search the library",
			About:       "Find passages in your collections, by their words and their meaning.",
			Manual:      "questions.md",
			Group:       capability.Knowledge,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareKnowledgeSearch,
		Run:     searchKnowledge,
	})
}

func prepareKnowledgeSearch(view capability.View, args knowledgeArgs) (effects []capability.Effect, err error) {
	if !args.Outside {
		return nil, nil
	}
	gatekeeper, ok := view.(capability.Gatekeeper)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	closed, err := gatekeeper.ClosedSources(args.Collection)
	for _, path := range closed {
		effects = append(effects, capability.Read(path))
	}
	return effects, err
}

func searchKnowledge(ctx context.Context, handles capability.Handles, args knowledgeArgs) (capability.Result, error) {
	library, ok := handles.(capability.Librarian)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	findings, err := library.Inquire(ctx, protocol.Inquiry{
		Query: args.Query, Collection: args.Collection, Limit: cmp.Or(args.Limit, defaultHits), Route: protocol.Route(args.Route),
	})
	if err != nil {
		return capability.Result{}, err
	}
	result := capability.Result{Search: true, Summary: searched(args.Query, findings.Route), Source: i18n.Text("the library")}
	size := 0
	for _, excerpt := range findings.Excerpts {
		hit := showExcerpt(excerpt)
		if size += len(hit); size > handles.PageBytes() && result.Finds != nil {
			findings.Notes = append(findings.Notes, "Further hits did not fit. Ask a narrower question for them.")
			break
		}
		result.Finds, result.Excerpts = append(result.Finds, hit), append(result.Excerpts, excerpt)
	}
	closed, err := library.ClosedSources(args.Collection)
	if closed != nil && !args.Outside {
		findings.Notes = append(findings.Notes, "Part of the library is outside the granted folders, and was not searched. "+
			"If the answer is not here, call again with outside true, which asks the user.")
	}
	result.Text = fmt.Sprintf("Route: %s.\n\n%s", findings.Route, cmp.Or(strings.Join(result.Finds, "\n\n"), "Nothing was found. Try other words."))
	for _, note := range findings.Notes {
		result.Text += "\n\n[" + note + "]"
	}
	return result, err
}

func searched(query string, route protocol.Route) string {
	query = phrase.Clip(query, 100)
	switch route {
	case protocol.RouteCascade:
		return i18n.Sprintf("searched the library, the wiki and memory for “%s”", query)
	case protocol.RouteSteps:
		return i18n.Sprintf("searched the library in several steps for “%s”", query)
	case protocol.RouteTree:
		return i18n.Sprintf("searched the library's summaries for “%s”", query)
	case protocol.RouteGraph:
		return i18n.Sprintf("searched the library's connections for “%s”", query)
	}
	return i18n.Sprintf("searched the library for “%s”", query)
}

// hitMark matches a line that would pass for one of those that a search adds.
var hitMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^([ \t]*)\[(path:|A model's|Under:|Also in)`)
})

func showExcerpt(e protocol.Excerpt) string {
	lines := []string{fmt.Sprintf("[path: %s, page: %d]", phrase.Visible(e.Path), e.Page)}
	if !e.Kind.Citable() {
		lines[0] = fmt.Sprintf("[A model's %s, which may be wrong and cannot be cited]", e.Kind)
	}
	if e.Context != "" {
		lines = append(lines, "[Under: "+phrase.Clip(e.Context, 200)+"]")
	}
	if e.Also != nil && e.Kind.Citable() {
		lines = append(lines, "[Also in "+phrase.Visible(phrase.English.List(phrase.English.Some(e.Also, 3)))+"]")
	}
	return strings.Join(append(lines, hitMark().ReplaceAllString(e.Text, "${1}［${2}")), "\n")
}
