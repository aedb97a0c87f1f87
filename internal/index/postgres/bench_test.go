package postgres

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pgvector/pgvector-go"

	"steward/internal/index"
)

// BenchmarkSearch has 20,000 chunks of 120 words by Zipf's law, whose vectors have 384 dimensions and 200 topics.
// One document in 20 is in a small collection. The vector searches report the share of the true best 10 that they find.
func BenchmarkSearch(b *testing.B) {
	s, ctx, random := scratch(b), b.Context(), rand.New(rand.NewPCG(1, 2))
	defer s.Close()
	zipf := rand.NewZipf(random, 1.1, 3, 50_000)
	words := func(n int, rarerBy uint64) string {
		var text strings.Builder
		for range n {
			fmt.Fprint(&text, " w", zipf.Uint64()+rarerBy)
		}
		return text.String()
	}
	vector := func() (v []float32) {
		topic := rand.New(rand.NewPCG(random.Uint64N(200), 0))
		for range 384 {
			v = append(v, float32(topic.NormFloat64()+random.NormFloat64()))
		}
		return v
	}
	for d := range 400 {
		var chunks []index.Chunk
		for range 50 {
			chunks = append(chunks, index.Chunk{Text: words(120, 0)})
		}
		id := must(s.Put(ctx, index.Document{Collection: fmt.Sprint("small: ", d%20 == 0), Path: fmt.Sprint(d)}, chunks))
		var ids []int64
		var vectors [][]float32
		for _, c := range must(s.Chunks(ctx, id, index.Passage)) {
			ids, vectors = append(ids, c.ID), append(vectors, vector())
		}
		if err := s.SetVectors(ctx, "model", ids, vectors); err != nil {
			b.Fatal(err)
		}
	}
	must(s.pool.Exec(ctx, `VACUUM ANALYZE words, vectors`))

	b.Run("keywords", func(b *testing.B) {
		for b.Loop() {
			must(s.Keywords(ctx, words(5, 30), index.Scope{}, 100)) // the commonest would be stop words
		}
	})
	for name, collections := range map[string][]string{"all vectors": nil, "a small collection's": {"small: true"}} {
		b.Run(name, func(b *testing.B) {
			found := 0
			for b.Loop() {
				question := vector()
				near := must(s.Nearest(ctx, "model", question, index.Scope{Collections: collections}, 100))
				b.StopTimer()
				exact := space{keyOf("model"), 384}.exact()
				for _, best := range must(query(ctx, s, matchFields, exact, index.Passage, collections, pgvector.NewVector(question), 10)) {
					if slices.Contains(near, best) {
						found++
					}
				}
				b.StartTimer()
			}
			b.ReportMetric(float64(found)/float64(10*b.N), "recall")
		})
	}
}
