package index

import (
	"context"
	"slices"
)

const (
	// depth is how many different chunks each way of searching puts forward.
	depth = 100
	// feedbackDepth is how many of the best may refine the question's vector.
	feedbackDepth = 5
	// leastSpread keeps a few cosines that hardly differ from being stretched over the whole scale.
	leastSpread = 0.05
)

// byWords fills the pool with the best by keywords, on a scale from what a chunk just outside it has to the best.
func (s *search) byWords(ctx context.Context) error {
	found, cut, err := s.gather(ctx, func(n int) ([]Match, error) { return s.Store.Keywords(ctx, s.Text, s.Scope, n) })
	if err != nil || len(found) == 0 {
		return err
	}
	best, floor := found[0].Score, 0.0
	if last := found[len(found)-1].Score; cut && last < best {
		floor = last
	}
	for _, m := range found {
		s.seen[m.Chunk].words = (m.Score - floor) / (best - floor)
	}
	s.rank(func(c *candidate) float64 { return c.words })
	return nil
}

// byMeaning adds the nearest to the pool, and ranks it by words and meaning in equal parts.
// Scores are fused, not ranks, so that a chunk that is far ahead by one measure keeps its lead.
func (s *search) byMeaning(ctx context.Context, question []float32, first []Match) error {
	model, before := s.Models.Encoder.ID(), len(s.pool)
	nearest, _, err := s.gather(ctx, func(n int) ([]Match, error) {
		if n == s.wanted() {
			return first, nil
		}
		return s.Store.Nearest(ctx, model, question, s.Scope, n)
	})
	var chunks []int64
	var vectors [][]float32
	for _, c := range s.pool {
		chunks = append(chunks, c.ID)
	}
	if err == nil {
		vectors, err = s.Store.Vectors(ctx, model, chunks)
	}
	if err != nil {
		s.pool = s.pool[:before]
		return err
	}
	for i, c := range s.pool {
		if len(vectors[i]) == len(question) {
			c.vector, c.Cosine = vectors[i], Cosine(question, vectors[i])
		}
	}
	if s.fuse(question, len(nearest)); !s.NoFeedback && s.agreed() {
		s.fuse(s.refine(question), len(nearest))
	}
	return nil
}

// fuse scales the cosines with a vector from the nth best to the best.
func (s *search) fuse(vector []float32, n int) {
	var cosines []float64
	for _, c := range s.pool {
		if c.vector != nil {
			c.meaning = Cosine(vector, c.vector)
			cosines = append(cosines, c.meaning)
		}
	}
	if len(cosines) == 0 {
		return
	}
	slices.Sort(cosines)
	best := cosines[len(cosines)-1]
	spread := max(best-cosines[len(cosines)-min(max(n, 1), len(cosines))], leastSpread)
	s.rank(func(c *candidate) float64 {
		if c.vector == nil { // it is yet to be embedded, which is no fault of its own
			return c.words
		}
		c.meaning = max(1-(best-c.meaning)/spread, 0)
		return (c.words + c.meaning) / 2
	})
}

// agreed reports whether the nearest chunk was found by its words too. If not, the answer may be put
// in other words, and feedback from chunks that merely share one with the question would bury it.
func (s *search) agreed() bool {
	return slices.ContainsFunc(s.pool, func(c *candidate) bool { return c.meaning == 1 && c.words > 0 })
}

// refine moves the question's vector towards the best hits, as Rocchio's feedback does. It heeds only those
// that words and meaning both found, and none that repeats another, or a pile of like letters would draw it off.
func (s *search) refine(question []float32) []float32 {
	const repeats = 0.9
	refined, heeded := slices.Clone(question), []*candidate{}
	for _, c := range s.pool[:min(len(s.pool), feedbackDepth)] {
		if c.words == 0 || c.meaning == 0 || slices.ContainsFunc(heeded, func(h *candidate) bool { return Cosine(h.vector, c.vector) > repeats }) {
			continue
		}
		heeded = append(heeded, c)
		for i, x := range c.vector {
			refined[i] += x * float32(c.Score/s.pool[0].Score)
		}
	}
	return refined
}

// wanted is how many matches each way of searching is first asked for.
func (s *search) wanted() int { return max(depth, s.Limit) }

// gather puts the best matches that are allowed in the pool, and returns them with whether there were more.
// It asks for ever more while refused documents, or copies of one text, leave it short.
func (s *search) gather(ctx context.Context, find func(n int) ([]Match, error)) (found []Match, cut bool, err error) {
	wanted := s.wanted()
	for n := wanted; ; n *= 8 {
		matches, err := find(n)
		if err != nil {
			return nil, false, err
		}
		found = found[:0]
		texts := map[string]bool{}
		for page := range slices.Chunk(matches, wanted) {
			if err := s.admit(ctx, page); err != nil {
				return nil, false, err
			}
			for _, m := range page {
				if c := s.seen[m.Chunk]; c != nil {
					found, texts[c.Text] = append(found, m), true
				}
			}
			if len(texts) >= max(depth/2, s.Limit) || len(found) >= maxLimit {
				return found, len(matches) >= wanted, nil
			}
		}
		if len(matches) < n {
			return found, false, nil
		}
	}
}

// admit reads the matches that it has not seen, and puts those that are allowed in the pool.
func (s *search) admit(ctx context.Context, matches []Match) error {
	unseen := slices.DeleteFunc(chunksOf(matches), func(chunk int64) bool {
		_, seen := s.seen[chunk]
		return seen
	})
	for _, chunk := range unseen {
		s.seen[chunk] = nil
	}
	hits, err := s.Store.Hits(ctx, unseen)
	for _, h := range hits {
		if _, asked := s.allowed[h.Document]; !asked {
			s.allowed[h.Document] = s.Allow == nil || s.Allow(h.From)
		}
		if s.allowed[h.Document] {
			s.seen[h.ID] = &candidate{Hit: h}
			s.pool = append(s.pool, s.seen[h.ID])
		}
	}
	return err
}
