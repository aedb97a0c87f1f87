package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"steward/internal/i18n"
	"steward/internal/model"
)

const (
	// endpointBatch is the most that Text Embeddings Inference takes by default.
	endpointBatch = 32
	// A text that an endpoint refuses as too long is halved, but not below shortestCut bytes.
	shortestCut = 200
)

// An Endpoint is an [Encoder] on a server, to which it sends every text that it is given.
type Endpoint struct {
	// Host and Model tell its vectors from all others.
	Host, Model string
	// Request is [model.Client.Embed], or stands in front of it.
	Request func(ctx context.Context, texts []string) ([][]float32, error)
	// Known is how many dimensions its vectors had when it was last used, or 0. Learn, unless nil, is told of another number.
	Known int
	Learn func(dimensions int)

	dimensions atomic.Int64
}

// ID implements [Encoder]. A server may put another model behind an old name, so
// it includes the dimensions, and can change with the first reply.
func (e *Endpoint) ID() string {
	return fmt.Sprintf("%s at %s (%d)", e.Model, e.Host, cmp.Or(int(e.dimensions.Load()), e.Known))
}

// Query implements [Encoder].
func (e *Endpoint) Query(ctx context.Context, text string) ([]float32, error) {
	vectors, err := e.Passages(ctx, []string{text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// Passages implements [Encoder].
func (e *Endpoint) Passages(ctx context.Context, texts []string) ([][]float32, error) {
	filled := make([]string, len(texts))
	for i, text := range texts {
		filled[i] = cmp.Or(strings.TrimSpace(text), ".") // servers refuse an empty one
	}
	vectors, err := e.inBatches(ctx, filled, endpointBatch)
	if err != nil {
		return nil, err
	}
	for _, vector := range vectors {
		if err := e.admit(vector); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

func (e *Endpoint) inBatches(ctx context.Context, texts []string, size int) (vectors [][]float32, err error) {
	for batch := range slices.Chunk(texts, size) {
		more, err := e.Request(ctx, batch)
		if tooLong := errors.Is(err, model.ErrOverflow); tooLong && len(batch) > 1 {
			more, err = e.inBatches(ctx, batch, (len(batch)+1)/2)
		} else if half := len(batch[0]) / 2; tooLong && half >= shortestCut {
			more, err = e.inBatches(ctx, []string{strings.ToValidUTF8(batch[0][:half], "")}, 1)
		}
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, more...)
	}
	return vectors, nil
}

// admit gives a vector unit length, unless it has none, or other dimensions than the first had.
func (e *Endpoint) admit(vector []float32) error {
	if e.dimensions.CompareAndSwap(0, int64(len(vector))) && len(vector) != e.Known && e.Learn != nil {
		e.Learn(len(vector))
	}
	if first := e.dimensions.Load(); first != int64(len(vector)) {
		return i18n.Errorf("%s gave vectors of %d dimensions and then of %d, so check that it serves one model as %q.",
			e.Host, first, len(vector), e.Model)
	}
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return i18n.Errorf("%s gave a vector of zeros, so check that %q is an embedding model.", e.Host, e.Model)
	}
	length := math.Sqrt(squares)
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return nil
}
