package index

import (
	"cmp"
	"slices"
)

// A ranking keeps the best of the matches that it is given.
type ranking struct {
	limit   int
	matches []Match
	// Once it has had to let some go, it takes none below the floor.
	full  bool
	floor float64
}

func (r *ranking) add(m Match) {
	if r.full && m.Score < r.floor {
		return
	}
	if r.matches = append(r.matches, m); len(r.matches)/2 >= r.limit {
		r.full, r.floor = true, r.sorted()[r.limit-1].Score
	}
}

// sorted returns the best first, and the older of equals.
func (r *ranking) sorted() []Match {
	slices.SortFunc(r.matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Chunk, b.Chunk)) })
	r.matches = r.matches[:min(len(r.matches), max(r.limit, 0))]
	return r.matches
}

func chunksOf(matches []Match) []int64 {
	chunks := make([]int64, len(matches))
	for i, m := range matches {
		chunks[i] = m.Chunk
	}
	return chunks
}
