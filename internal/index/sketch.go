package index

import (
	"database/sql"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

const (
	// For each match wanted, so many candidates are ranked by their vectors, and never fewer than minCandidates.
	oversampling, minCandidates = 2, 100
	// maxStale is how many sketches may have left the file before those in memory are read again.
	maxStale = 500
)

// A grid rounds the numbers of a unit vector to a few bits each. Signs alone would do for some
// models, but not for those like E5, whose vectors all point much the same way.
type grid struct {
	dimensions, bits int
	// step is the one that loses least of normally distributed numbers.
	step float64
}

func gridOf(dimensions int) grid {
	deviation := 1 / math.Sqrt(float64(dimensions))
	if dimensions > 1024 {
		return grid{dimensions, 2, 0.996 * deviation}
	}
	return grid{dimensions, 4, 0.335 * deviation}
}

// size is that of a sketch: a scale of four bytes, and then the levels.
func (g grid) size() int { return 4 + (g.dimensions*g.bits+7)/8 }

// value returns the number of steps that a level stands for.
func (g grid) value(level int) float64 { return float64(level-1<<(g.bits-1)) + 0.5 }

func (g grid) sketch(vector []float32) []byte {
	var square, product float64
	for _, x := range vector {
		square += float64(x) * float64(x)
	}
	sketch := make([]byte, g.size())
	if square == 0 {
		return sketch
	}
	for i, x := range vector {
		unit := float64(x) / math.Sqrt(square)
		level := min(max(int(math.Floor(unit/g.step))+1<<(g.bits-1), 0), 1<<g.bits-1)
		sketch[4+i*g.bits/8] |= byte(level << (i * g.bits % 8))
		product += unit * g.value(level)
	}
	binary.LittleEndian.PutUint32(sketch, math.Float32bits(float32(1/product))) // so that a vector measures 1 against itself
	return sketch
}

// A gauge has, for each byte of levels and each of its values, what that adds to the product with one vector.
type gauge [][256]float32

func (g grid) gauge(vector []float32) gauge {
	tables := make(gauge, g.size()-4)
	for i, x := range vector {
		for levels := range 256 {
			tables[i*g.bits/8][levels] += x * float32(g.value(levels>>(i*g.bits%8)&(1<<g.bits-1)))
		}
	}
	return tables
}

// measure estimates the product with the sketch's vector. Two sums run side by side, where one would wait for itself.
func (g gauge) measure(sketch []byte) float32 {
	var even, odd float32
	levels := sketch[4:][:len(g)]
	for i := 1; i < len(g); i += 2 {
		even, odd = even+g[i-1][levels[i-1]], odd+g[i][levels[i]]
	}
	if last := len(g) - 1; last%2 == 0 {
		even += g[last][levels[last]]
	}
	return (even + odd) * math.Float32frombits(binary.LittleEndian.Uint32(sketch))
}

// A sketchCache holds the sketches of the model that was last searched with.
type sketchCache struct {
	mu sync.Mutex
	// model is as it was when the cache was last empty, and last is the newest sketch that has been read.
	model   model
	last    int64
	shelves map[int64]sketchShelf
}

// A sketchShelf has its chunks' sketches end to end, which is quick to scan and nothing for the collector to follow.
type sketchShelf struct {
	chunks   []int64
	sketches []byte
}

// candidates returns chunks among which the nearest are likely to be. Some may have gone.
func (c *sketchCache) candidates(t *transaction, m model, vector []float32, shelves []int64, limit int) []int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.catchUp(t, m)
	g, size := gridOf(m.dimensions).gauge(vector), gridOf(m.dimensions).size()
	best := ranking{limit: max(limit*oversampling, minCandidates) + int(max(m.dropped-c.model.dropped, 0))}
	for _, id := range shelves {
		shelf := c.shelves[id]
		for i, chunk := range shelf.chunks {
			best.add(Match{chunk, float64(g.measure(shelf.sketches[i*size:]))})
		}
	}
	chunks := chunksOf(best.sorted())
	slices.Sort(chunks)
	return slices.Compact(chunks) // a chunk that was embedded twice is still here twice
}

// catchUp reads the sketches that any process has added.
func (c *sketchCache) catchUp(t *transaction, m model) {
	if m.id != c.model.id || m.dropped-c.model.dropped > maxStale {
		c.model, c.last, c.shelves = m, 0, map[int64]sketchShelf{}
	}
	var chunk, id int64
	var sketch sql.RawBytes
	add := func() {
		shelf := c.shelves[id]
		c.shelves[id] = sketchShelf{append(shelf.chunks, chunk), append(shelf.sketches, sketch...)}
	}
	t.each([]any{&c.last, &chunk, &id, &sketch}, add,
		`SELECT id, chunk, shelf, sketch FROM sketches WHERE id > ? AND model = ? AND length(sketch) = ? ORDER BY id`,
		c.last, m.id, gridOf(m.dimensions).size())
}
