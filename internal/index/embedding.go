package index

import (
	"context"
	"math"

	"steward/internal/embed"
	"steward/internal/i18n"
)

// embedBatch is enough for an encoder to group texts of like length, and little to lose when it is stopped.
const embedBatch = 64

// Embed gives a vector to each of a machine's chunks in a collection that lacks one of this encoder.
// Progress, which may be nil, is told how many are done so far. They stay done if it fails or is stopped.
func Embed(ctx context.Context, store Store, encoder embed.Encoder, collection, machine string, progress func(done int)) error {
	for done := 0; ; {
		chunks, err := store.Unembedded(ctx, collection, machine, encoder.ID(), embedBatch)
		if err != nil || len(chunks) == 0 {
			return err
		}
		ids, texts := make([]int64, len(chunks)), make([]string, len(chunks))
		for i, c := range chunks {
			ids[i], texts[i] = c.ID, c.Content()
		}
		vectors, err := encoder.Passages(ctx, texts)
		if err != nil {
			return err
		}
		if err := store.SetVectors(ctx, encoder.ID(), ids, vectors); err != nil {
			return err
		}
		if done += len(chunks); progress != nil {
			progress(done)
		}
	}
}

// CheckVector refuses a vector that cannot be compared with a model's others.
func CheckVector(vector []float32, dimensions int) error {
	if len(vector) != dimensions || dimensions == 0 {
		return i18n.Errorf("the search model gave a vector of %d numbers, where %d were expected", len(vector), max(dimensions, 1))
	}
	for _, x := range vector {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return i18n.New("the search model gave a vector that is not all numbers")
		}
	}
	return nil
}

// Cosine returns that of two vectors of one length, or 0 if either is zero.
func Cosine(a, b []float32) float64 {
	var ab, aa, bb float32
	for i, y := range b[:len(a)] {
		ab, aa, bb = ab+a[i]*y, aa+a[i]*a[i], bb+y*y
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb))
}
