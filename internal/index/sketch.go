package index

import (
	"database/sql"
	"slices"
	"sync"
)

const (
	// For each match wanted, oversampling candidates are ranked by their vectors, and never fewer than minCandidates.
	oversampling, minCandidates = 4, 400
	// maxStale is how many sketches may have left the file before those in memory are read again.
	maxStale = 500
)

// sketch returns the signs of a vector, a bit each.
func sketch(vector []float32) []byte {
	signs := make([]byte, (len(vector)+7)/8)
	for i, x := range vector {
		if x > 0 {
			signs[i/8] |= 1 << (i % 8)
		}
	}
	return signs
}

// A gauge has, for each byte of a sketch and each of its values, what that adds to the product with one vector.
type gauge [][256]float32

func gaugeOf(vector []float32) gauge {
	g := make(gauge, (len(vector)+7)/8)
	for i, x := range vector {
		for value := range 256 {
			g[i/8][value] += x * float32(value>>(i%8)&1*2-1)
		}
	}
	return g
}

func (g gauge) measure(signs []byte) (product float32) {
	for i, value := range signs[:len(g)] {
		product += g[i][value]
	}
	return product
}

// A sketchCache holds the sketches of the model that was last searched with.
type sketchCache struct {
	mu sync.Mutex
	// model is as it was when the cache was last empty, and last is the newest sketch that has been read.
	model   model
	last    int64
	shelves map[int64]*sketchShelf
}

type sketchShelf struct {
	chunks []int64
	signs  []byte
}

// candidates returns chunks among which the nearest are likely to be. Some may have gone.
func (c *sketchCache) candidates(t *transaction, m model, vector []float32, shelves []int64, limit int) []int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	g := gaugeOf(vector)
	c.catchUp(t, m, len(g))
	best := ranking{limit: max(limit*oversampling, minCandidates) + int(max(m.dropped-c.model.dropped, 0))}
	for _, id := range shelves {
		if shelf := c.shelves[id]; shelf != nil {
			for i, chunk := range shelf.chunks {
				best.add(Match{chunk, float64(g.measure(shelf.signs[i*len(g):]))})
			}
		}
	}
	chunks := chunksOf(best.sorted())
	slices.Sort(chunks)
	return slices.Compact(chunks) // a chunk that was embedded twice is still here twice
}

// catchUp reads the sketches that any process has added.
func (c *sketchCache) catchUp(t *transaction, m model, size int) {
	if m.id != c.model.id || m.dropped-c.model.dropped > maxStale {
		c.model, c.last, c.shelves = m, 0, map[int64]*sketchShelf{}
	}
	var chunk, shelf int64
	var signs sql.RawBytes
	t.each([]any{&c.last, &chunk, &shelf, &signs}, func() {
		s := c.shelves[shelf]
		if s == nil {
			s = &sketchShelf{}
			c.shelves[shelf] = s
		}
		s.chunks, s.signs = append(s.chunks, chunk), append(s.signs, signs...)
	}, `SELECT id, chunk, shelf, sketch FROM sketches WHERE id > ? AND model = ? AND length(sketch) = ? ORDER BY id`, c.last, m.id, size)
}
