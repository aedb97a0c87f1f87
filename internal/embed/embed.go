// Package embed turns text into vectors, and scores how well a passage answers a question,
// with a model on this computer or at an /embeddings endpoint.
package embed

import "context"

// An Encoder gives vectors of unit length, so that their dot product is their cosine.
// It is safe for concurrent use. Text past the model's length is passed over.
type Encoder interface {
	// ID differs between any two encoders whose vectors must not be compared.
	ID() string
	// Query returns the vector of a question.
	Query(ctx context.Context, text string) ([]float32, error)
	// Passages returns a vector for each text, in their order.
	Passages(ctx context.Context, texts []string) ([][]float32, error)
}

// A Reranker reads a question beside each passage. It is safe for concurrent use.
type Reranker interface {
	// Score returns a number between 0 and 1 for each passage, in their order. Higher is better.
	Score(ctx context.Context, query string, passages []string) ([]float32, error)
}

// Models are those that are ready for use. Either may be nil.
type Models struct {
	Encoder  Encoder
	Reranker Reranker
}
