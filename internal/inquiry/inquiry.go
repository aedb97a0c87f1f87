// Package inquiry answers a question from the library by the route that suits it, and builds what the routes
// that spend model calls need: a tree of summaries, and a graph of who and what is connected.
//
// A model is only ever asked about the collections whose extras are switched on. It is offered no tools,
// and whatever it answers is either used as text or passed over.
package inquiry

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/protocol"
)

// The limits of an inquiry.
const (
	DefaultLimit  = 10
	MaxLimit      = 100
	MaxQueryRunes = 2000
)

// A Shelf is searched by the cascade beside the collections, as the wiki is.
type Shelf func(ctx context.Context, query string, limit int) ([]protocol.Excerpt, error)

// A Library is all that one asker may search.
type Library struct {
	Searcher index.Searcher
	// Collections are all that there are, by name, with the extras that may be used.
	Collections map[string]protocol.Extras
	// Machine is this installation, whose documents are not remote.
	Machine string
	// Allow reports whether the asker may see a document's text, or anything that was made from it.
	Allow   func(index.Document) bool
	Shelves []Shelf
	// Model rewrites questions. It may be nil if no collection allows that.
	Model model.Model
}

// A search is one inquiry under way.
type search struct {
	*Library
	protocol.Inquiry
	notes  []string
	loaded map[int64][]index.Hit
}

// Ask answers an inquiry. A route that is not switched on, or that finds nothing, gives way to the direct one.
func (l *Library) Ask(ctx context.Context, inquiry protocol.Inquiry) (protocol.Findings, error) {
	s := &search{Library: l, Inquiry: inquiry, loaded: map[int64][]index.Hit{}}
	s.Query, s.Limit, s.Route = strings.TrimSpace(s.Query), cmp.Or(s.Limit, DefaultLimit), cmp.Or(s.Route, protocol.RouteAuto)
	if err := s.check(); err != nil {
		return protocol.Findings{}, err
	}
	direct, err := s.passages(ctx, s.Query)
	if err != nil {
		return protocol.Findings{}, err
	}
	var found []protocol.Excerpt
	route := s.choose(direct)
	switch route {
	case protocol.RouteCascade:
		found, err = s.cascade(ctx, direct)
	case protocol.RouteSteps:
		found, err = s.steps(ctx, direct)
	case protocol.RouteTree:
		found, err = s.tree(ctx)
	case protocol.RouteGraph:
		found, err = s.graph(ctx)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return protocol.Findings{}, err
	}
	if len(found) == 0 {
		s.explain(route)
		return protocol.Findings{Route: protocol.RouteDirect, Excerpts: direct, Notes: s.notes}, nil
	}
	return protocol.Findings{Route: route, Excerpts: merge(s.Limit, found, direct), Notes: s.notes}, nil
}

func (s *search) check() error {
	switch {
	case s.Query == "":
		return protocol.Errorf(protocol.CodeInvalid, "The question is empty.")
	case utf8.RuneCountInString(s.Query) > MaxQueryRunes:
		return protocol.Errorf(protocol.CodeInvalid, "The question has more than %d characters.", MaxQueryRunes)
	case s.Limit < 1 || s.Limit > MaxLimit:
		return protocol.Errorf(protocol.CodeInvalid, "The number of results must be from 1 to %d.", MaxLimit)
	case !slices.Contains(protocol.Routes(), s.Route):
		return protocol.Errorf(protocol.CodeInvalid, "There is no route %.40q.", s.Route)
	case s.Collection == "":
		return nil
	}
	names := s.with(nil)
	if len(names) == 0 {
		return protocol.Errorf(protocol.CodeNotFound, "There is no collection named “%s”.", phrase.Clip(s.Collection, 100))
	}
	s.Collection = names[0]
	return nil
}

// with returns the names of the collections that were asked, and whose extras pass a test unless that is nil.
func (s *search) with(test func(protocol.Extras) bool) (names []string) {
	_, exact := s.Collections[s.Collection]
	for name, extras := range s.Collections {
		asked := s.Collection == "" || name == s.Collection || !exact && strings.EqualFold(name, s.Collection)
		if asked && (test == nil || test(extras)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// open returns the collections that were asked, and for which a route is switched on.
func (s *search) open(route protocol.Route) []string {
	return s.with(func(e protocol.Extras) bool {
		return route == protocol.RouteSteps && e.Rewriting || route == protocol.RouteTree && e.Summaries || route == protocol.RouteGraph && e.Graph
	})
}

// choose returns the route to try, given what a direct search has found.
func (s *search) choose(direct []protocol.Excerpt) protocol.Route {
	if s.Route != protocol.RouteAuto {
		return s.Route
	}
	switch picked := Pick(s.Query); {
	case len(s.open(picked)) > 0:
		return picked
	case s.Collection == "" && (picked == protocol.RouteCascade || coverage(s.Query, direct) < convincing):
		return protocol.RouteCascade
	}
	return protocol.RouteDirect
}

// explain says why a route that was asked for by name was not taken.
func (s *search) explain(route protocol.Route) {
	switch {
	case route != s.Route || route == protocol.RouteDirect:
	case route != protocol.RouteCascade && len(s.open(route)) == 0:
		s.notes = append(s.notes, i18n.Text("That route is switched off here, so this was a direct search."))
	default:
		s.notes = append(s.notes, i18n.Text("That route added nothing, so this was a direct search."))
	}
}

func (s *search) note(err error) {
	if note := phrase.Sentence(i18n.Explain(err)); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// passages is the direct route.
func (s *search) passages(ctx context.Context, query string) ([]protocol.Excerpt, error) {
	hits, err := s.find(ctx, query, index.Scope{Collections: s.with(nil)}, s.Limit)
	excerpts := []protocol.Excerpt{}
	for _, hit := range hits {
		excerpts = append(excerpts, s.excerpt(hit))
	}
	return excerpts, err
}

func (s *search) find(ctx context.Context, query string, scope index.Scope, limit int) ([]index.Hit, error) {
	if len(scope.Collections) == 0 { // which to the index means all
		return nil, nil
	}
	return s.Searcher.Search(ctx, index.Query{Text: query, Scope: scope, Limit: limit, Allow: s.Allow, Warn: s.note})
}

// passagesOf returns all of a document's.
func (s *search) passagesOf(ctx context.Context, doc index.Document) ([]index.Hit, error) {
	if s.loaded[doc.ID] != nil {
		return s.loaded[doc.ID], nil
	}
	chunks, err := s.Searcher.Store.Chunks(ctx, doc.ID, index.Passage)
	for _, chunk := range chunks {
		s.loaded[doc.ID] = append(s.loaded[doc.ID], index.Hit{Chunk: chunk, From: doc})
	}
	return s.loaded[doc.ID], err
}

func (s *search) excerpt(hit index.Hit) protocol.Excerpt {
	kinds := [...]protocol.ExcerptKind{
		index.Passage: protocol.ExcerptPassage, index.Summary: protocol.ExcerptSummary, index.Relation: protocol.ExcerptRelation,
	}
	excerpt := protocol.Excerpt{
		Path: hit.From.Path, Page: hit.Page, Score: hit.Score, Text: hit.Text, Kind: kinds[hit.Kind],
		Collection: hit.From.Collection, Context: hit.Context, Remote: hit.From.Machine != s.Machine,
	}
	for _, other := range hit.Also {
		excerpt.Also = withPath(excerpt.Also, excerpt.Path, other.Path)
	}
	return excerpt
}
