package index

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/embed"
)

const (
	defaultLimit = 10
	// depth is how many chunks each way of searching puts forward, at least.
	depth = 100
	// rerankDepth is how many of the best the reranker reads.
	rerankDepth = 20
)

// A Searcher ranks a store's chunks by their words and, with what models it has, by their meaning.
type Searcher struct {
	Store  Store
	Models embed.Models
}

// A Query is a question in the user's own words.
type Query struct {
	Text  string
	Scope Scope
	// Limit is the most hits to return, or 10 if it is not set.
	Limit int
	// Allow, if set, says which documents may be found. Those that it refuses take no other's place.
	Allow func(Document) bool
	// Warn, if set, is told why a model could not be used. The search goes on without it.
	Warn func(error)
}

// Search returns the best hits first.
func (s Searcher) Search(ctx context.Context, q Query) ([]Hit, error) {
	terms := QuestionTerms(q.Text)
	if len(terms) == 0 {
		return nil, nil
	}
	if q.Limit <= 0 {
		q.Limit = defaultLimit
	}
	byWords, err := s.gather(ctx, q, func(n int) ([]Match, error) { return s.Store.Keywords(ctx, q.Text, q.Scope, n) })
	if err != nil {
		return nil, err
	}
	byMeaning, err := s.meaning(ctx, q)
	q.warn(ctx, err)
	var hits []Hit
	for _, list := range [][]Hit{byWords, byMeaning} {
		for _, h := range list {
			at := slices.IndexFunc(hits, func(other Hit) bool { return other.ID == h.ID })
			if at < 0 {
				at, hits = len(hits), append(hits, Hit{Chunk: h.Chunk, From: h.From})
			}
			hits[at].Cosine += h.Cosine
			if h.Score > 0 {
				hits[at].Score += h.Score / list[0].Score / float64(min(len(byWords), 1)+min(len(byMeaning), 1))
			}
		}
	}
	sortHits(hits)
	hits = merge(hits, max(q.Limit, rerankDepth))
	q.warn(ctx, s.rerank(ctx, q.Text, hits))
	hits = hits[:min(len(hits), q.Limit)]
	for i, h := range hits {
		held := h.From.Terms(h.Chunk)
		missing := slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return slices.Contains(held, term) })
		hits[i].Overlap = 1 - float64(len(missing))/float64(len(terms))
	}
	return hits, ctx.Err()
}

func (q Query) warn(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && q.Warn != nil {
		q.Warn(err)
	}
}

func (s Searcher) meaning(ctx context.Context, q Query) ([]Hit, error) {
	if s.Models.Encoder == nil {
		return nil, nil
	}
	vector, err := s.Models.Encoder.Query(ctx, q.Text)
	if err != nil {
		return nil, err
	}
	hits, err := s.gather(ctx, q, func(n int) ([]Match, error) { return s.Store.Nearest(ctx, s.Models.Encoder.ID(), vector, q.Scope, n) })
	for i := range hits {
		hits[i].Cosine = hits[i].Score
	}
	return hits, err
}

// gather asks for ever more matches until enough of them are allowed.
func (s Searcher) gather(ctx context.Context, q Query, find func(n int) ([]Match, error)) ([]Hit, error) {
	wanted := max(depth, q.Limit)
	for n := wanted; ; n *= 8 {
		matches, err := find(n)
		if err != nil {
			return nil, err
		}
		hits, err := s.Store.Hits(ctx, chunksOf(matches))
		if err != nil {
			return nil, err
		}
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return q.Allow != nil && !q.Allow(h.From) })
		if len(hits) >= wanted || len(matches) < n {
			hits = hits[:min(len(hits), wanted)]
			for i, h := range hits {
				hits[i].Score = matches[slices.IndexFunc(matches, func(m Match) bool { return m.Chunk == h.ID })].Score
			}
			return hits, nil
		}
	}
}

func (s Searcher) rerank(ctx context.Context, question string, hits []Hit) error {
	if s.Models.Reranker == nil || len(hits) == 0 {
		return nil
	}
	var texts []string
	for _, h := range hits[:min(len(hits), rerankDepth)] {
		texts = append(texts, h.Content())
	}
	scores, err := s.Models.Reranker.Score(ctx, question, texts)
	if err != nil {
		return err
	}
	for i := range hits {
		if i < len(scores) {
			hits[i].Answers = float64(scores[i])
		}
		hits[i].Score = (hits[i].Score + hits[i].Answers) / 2
	}
	sortHits(hits)
	return nil
}

func sortHits(hits []Hit) {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
}
