package inquiry

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"

	"steward/internal/index"
	"steward/internal/model"
)

// A Builder makes the summaries and the relations of this machine's documents in one collection.
// It stores each answer as it comes, and asks only about what has none, so it can be stopped at any moment.
type Builder struct {
	Store               index.Store
	Collection, Machine string
	// Encoder is the ID of the one whose vectors say what belongs together. It may be empty.
	Encoder string
	Model   model.Model
	// Report is told how many requests are done, and of about how many.
	Report func(done, total int)
}

// documents returns those that have passages, by path.
func (b *Builder) documents(ctx context.Context) ([]index.Document, error) {
	all, err := b.Store.Documents(ctx, b.Collection, b.Encoder)
	return slices.DeleteFunc(all, func(d index.Document) bool { return d.Machine != b.Machine || d.Passages == 0 }), err
}

// Forget removes all that was built of one kind.
func (b *Builder) Forget(ctx context.Context, kind index.Kind) error {
	documents, err := b.documents(ctx)
	for _, doc := range documents {
		if err := b.Store.Annex(ctx, doc.ID, kind, nil); err != nil {
			return err
		}
	}
	return err
}

// A key stands for a document, a passage or a summary by its content, and so outlasts a move of the file.
type key uint64

func keyOf(parts ...any) key {
	hash := fnv.New64a()
	fmt.Fprintln(hash, parts...)
	return key(hash.Sum64())
}

func documentKey(doc index.Document) key { return keyOf(doc.Machine, cmp.Or(doc.Digest, doc.Path)) }

func passageKey(document key, passage index.Chunk) key { return keyOf(document, passage.Text) }

// detailOf returns what was kept with a chunk. What cannot be read counts as empty, and so is made again.
func detailOf[T any](chunk index.Chunk) (detail T) {
	_ = json.Unmarshal([]byte(chunk.Detail), &detail)
	return detail
}

func encode(detail any) string {
	data, _ := json.Marshal(detail) // strings and numbers always encode
	return string(data)
}
