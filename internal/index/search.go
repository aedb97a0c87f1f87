package index

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"steward/internal/embed"
	"steward/internal/i18n"
)

const (
	defaultLimit, maxLimit = 10, 1000
	// rerankDepth is how many of the best the reranker reads.
	rerankDepth = 20
	// maxQuestionBytes is more than any of the models reads.
	maxQuestionBytes = 8 << 10
)

// A Searcher ranks a store's chunks by their words and, with what models it has, by their meaning.
type Searcher struct {
	Store  Store
	Models embed.Models
	// NoFeedback leaves the question's vector as the encoder gave it.
	NoFeedback bool
}

// A Query is a question in the user's own words.
type Query struct {
	Text  string
	Scope Scope
	// Limit is the most hits to return, up to 1,000, or 10 if it is not set.
	Limit int
	// Allow, if set, says which documents may be found. Those that it refuses take no other's place.
	Allow func(Document) bool
	// Warn, if set, is told why a model could not be used. The search goes on without it.
	Warn func(error)
}

// A candidate is a hit with what each stage makes of it, from 0 to 1.
type candidate struct {
	Hit
	words, meaning, exact float64
	vector                []float32
}

// A search is one query under way.
type search struct {
	Searcher
	Query
	// pool is the candidates, and seen has also nil for each chunk that is refused or gone.
	pool    []*candidate
	seen    map[int64]*candidate
	allowed map[int64]bool
}

// Search returns the best hits first, with near-duplicates merged.
func (s Searcher) Search(ctx context.Context, q Query) ([]Hit, error) {
	q.Text = strings.ToValidUTF8(q.Text[:min(len(q.Text), maxQuestionBytes)], "")
	terms := QuestionTerms(q.Text)
	if len(terms) == 0 {
		return nil, nil
	}
	if q.Limit <= 0 {
		q.Limit = defaultLimit
	}
	q.Limit = min(q.Limit, maxLimit)
	run := search{Searcher: s, Query: q, seen: map[int64]*candidate{}, allowed: map[int64]bool{}}
	if err := run.retrieve(ctx); err != nil {
		return nil, err
	}
	run.favourExact()
	run.pool = merge(run.pool, max(q.Limit, rerankDepth))
	run.warn(ctx, run.rerank(ctx))

	var hits []Hit
	for _, c := range run.pool[:min(len(run.pool), q.Limit)] {
		c.Overlap = share(terms, c.From.Terms(c.Chunk))
		hits = append(hits, c.Hit)
	}
	return hits, ctx.Err()
}

// retrieve fills the pool, best first. It fails only if the keywords do.
func (s *search) retrieve(ctx context.Context) error {
	if s.Models.Encoder == nil {
		return s.byWords(ctx)
	}
	var question []float32
	var nearest []Match
	var unusable error
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		if question, unusable = s.Models.Encoder.Query(ctx, s.Text); unusable == nil {
			nearest, unusable = s.Store.Nearest(ctx, s.Models.Encoder.ID(), question, s.Scope, s.wanted())
		}
	})
	err := s.byWords(ctx)
	if meanwhile.Wait(); err != nil {
		return err
	}
	if unusable == nil {
		unusable = s.byMeaning(ctx, question, nearest)
	}
	s.warn(ctx, unusable)
	return nil
}

// rerank gives the reranker an equal say. Alone it ranks technical text worse than the stages before it.
func (s *search) rerank(ctx context.Context) error {
	if s.Models.Reranker == nil || len(s.pool) == 0 {
		return nil
	}
	var texts []string
	for _, c := range s.pool[:min(len(s.pool), rerankDepth)] {
		texts = append(texts, c.Content())
	}
	scores, err := s.Models.Reranker.Score(ctx, s.Text, texts)
	if err != nil {
		return err
	}
	if len(scores) != len(texts) || slices.ContainsFunc(scores, func(x float32) bool { return !(0 <= x && x <= 1) }) {
		return i18n.New("the reranker gave scores that cannot be used")
	}
	for i, score := range scores {
		s.pool[i].Answers = float64(score)
	}
	// A model that is unsure of every passage can still tell which is likeliest.
	best := float64(max(slices.Max(scores), math.SmallestNonzeroFloat32))
	s.rank(func(c *candidate) float64 { return (c.Score + max(c.Answers/best, c.exact)) / 2 })
	return nil
}

// rank scores the pool and sorts it.
func (s *search) rank(score func(*candidate) float64) {
	for _, c := range s.pool {
		c.Score = score(c)
	}
	slices.SortStableFunc(s.pool, func(a, b *candidate) int { return cmp.Compare(b.Score, a.Score) })
}

func (s *search) warn(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && s.Warn != nil {
		s.Warn(err)
	}
}

// share returns how much of wanted, which is not empty, is among held.
func share(wanted, held []string) float64 {
	missing := slices.DeleteFunc(slices.Clone(wanted), func(term string) bool { return slices.Contains(held, term) })
	return 1 - float64(len(missing))/float64(len(wanted))
}
