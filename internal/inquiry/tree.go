package inquiry

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/index"
	"steward/protocol"
)

// topMark is the context of a tree's top, by which it is found for a question that shares no word with it.
const topMark = "Overview"

// tree searches the summaries of all levels at once, and follows each with passages that can be cited.
// After the best match comes the top of each tree. A summary is withheld unless the asker may see all that it was made from.
func (s *search) tree(ctx context.Context) ([]protocol.Excerpt, error) {
	scope := index.Scope{Collections: s.open(protocol.RouteTree), Kind: index.Summary}
	hits, err := s.find(ctx, s.Query, scope, 2*s.Limit)
	if err != nil {
		return nil, err
	}
	tops, err := s.tops(ctx, scope)
	if err != nil {
		return nil, err
	}
	var summaries []protocol.Excerpt
	var leads [][]protocol.Excerpt
	catalogues, seen := map[string]catalogue{}, map[int64]bool{}
	for _, hit := range slices.Concat(hits[:min(1, len(hits))], tops, hits) {
		if len(summaries) == (s.Limit+1)/2 {
			break
		}
		name, b := hit.From.Collection, detailOf[branch](hit.Chunk)
		if catalogues[name] == nil {
			if catalogues[name], err = s.catalogue(ctx, name); err != nil {
				return nil, err
			}
		}
		c := catalogues[name]
		if seen[hit.ID] || len(b.Documents) == 0 || slices.ContainsFunc(b.Documents, func(doc key) bool { return c[doc].ID == 0 }) {
			continue
		}
		passages, err := s.leads(ctx, c, b)
		if err != nil {
			return nil, err
		}
		summary := s.excerpt(hit)
		if summary.Context, summary.Also = "", nil; len(passages) > 0 {
			summary.Path, summary.Page = passages[0].Path, passages[0].Page
		}
		seen[hit.ID], summaries, leads = true, append(summaries, summary), append(leads, passages)
	}
	return append(summaries, interleave(leads...)...), nil
}

func (s *search) tops(ctx context.Context, scope index.Scope) ([]index.Hit, error) {
	hits, err := s.mentions(ctx, topMark, scope)
	return slices.DeleteFunc(hits, func(h index.Hit) bool { return h.Context != topMark }), err
}

// A catalogue has the documents of a collection that the asker may see.
type catalogue map[key]index.Document

func (s *search) catalogue(ctx context.Context, collection string) (catalogue, error) {
	documents, err := s.Searcher.Store.Documents(ctx, collection, "")
	c := catalogue{}
	for _, doc := range slices.Backward(documents) {
		if s.Allow(doc) {
			c[documentKey(doc)] = doc
		}
	}
	return c, err
}

// leads returns a few of the passages beneath a summary: those that hold most of the question, or else its typical ones.
func (s *search) leads(ctx context.Context, c catalogue, b branch) (excerpts []protocol.Excerpt, err error) {
	var documents, typical []key
	for _, l := range b.Leads {
		documents, typical = append(documents, l.Document), append(typical, l.Passage)
	}
	if b.Level == 1 {
		documents = b.Documents
	}
	var beneath []index.Hit
	for _, document := range slices.Compact(slices.Sorted(slices.Values(documents))) {
		passages, err := s.passagesOf(ctx, c[document])
		if err != nil {
			return nil, err
		}
		for _, p := range passages {
			if passage := passageKey(document, p.Chunk); slices.Contains(typical, passage) {
				beneath = slices.Insert(beneath, 0, p)
			} else if slices.Contains(b.Children, passage) {
				beneath = append(beneath, p)
			}
		}
	}
	for i := range beneath {
		beneath[i].Score = share(s.Query, beneath[i].Content())
	}
	slices.SortStableFunc(beneath, func(a, b index.Hit) int { return cmp.Compare(b.Score, a.Score) })
	for _, hit := range beneath[:min(len(beneath), maxLeads)] {
		excerpts = append(excerpts, s.excerpt(hit))
	}
	return excerpts, nil
}
