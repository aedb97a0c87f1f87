// Package indextest is the one suite that every [index.Store] must pass.
package indextest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"steward/internal/index"
)

// Run tests a kind of store. Each test calls open once, for an empty store that is closed for it.
func Run(t *testing.T, open func(*testing.T) index.Store) {
	for _, c := range []struct {
		name string
		test func(fixture)
	}{
		{"a document comes back as it was put", roundTrip},
		{"putting again replaces the chunks and keeps their vectors", replacing},
		{"an annex replaces one kind", annexing},
		{"what is removed is gone everywhere", removing},
		{"machines and collections are counted apart", counting},
		{"words are found in any form", wordForms},
		{"a question is never syntax", neverSyntax},
		{"rare words and more words rank higher", keywordOrder},
		{"the nearest come first", nearestOrder},
		{"two models never mix", twoModels},
		{"bad vectors change nothing", badVectors},
		{"a narrow scope finds its best", narrowScopes},
		{"readers and writers work at once", atOnce},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := fixture{t, open(t)}
			c.test(f)
			f.ok(f.store.Close())
		})
	}
}

// Unless a test says otherwise, its documents are this machine's in this collection, and its vectors this model's.
const collection, machine, model = "home", "desk", "small"

// A fixture ends the test at any error of its store.
type fixture struct {
	*testing.T
	store index.Store
}

func (f fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) equal(what string, got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		f.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func document(path string) index.Document {
	return index.Document{Collection: collection, Machine: machine, Path: path}
}

func passages(texts ...string) (chunks []index.Chunk) {
	for _, text := range texts {
		chunks = append(chunks, index.Chunk{Page: 1, Text: text})
	}
	return chunks
}

// put returns the IDs of the document and of its passages.
func (f fixture) put(doc index.Document, texts ...string) (int64, []int64) {
	f.Helper()
	id, err := f.store.Put(f.Context(), doc, passages(texts...))
	f.ok(err)
	return id, ids(f.chunks(id, index.Passage))
}

func (f fixture) chunks(document int64, kind index.Kind) []index.Chunk {
	f.Helper()
	chunks, err := f.store.Chunks(f.Context(), document, kind)
	f.ok(err)
	return chunks
}

func (f fixture) documents(model string) []index.Document {
	f.Helper()
	all, err := f.store.Documents(f.Context(), collection, model)
	f.ok(err)
	return all
}

func (f fixture) embed(model string, chunks []int64, vectors ...[]float32) {
	f.Helper()
	f.ok(f.store.SetVectors(f.Context(), model, chunks, vectors))
}

func (f fixture) vectors(model string, chunks []int64) [][]float32 {
	f.Helper()
	vectors, err := f.store.Vectors(f.Context(), model, chunks)
	f.ok(err)
	return vectors
}

func (f fixture) unembedded(model string) []string {
	f.Helper()
	chunks, err := f.store.Unembedded(f.Context(), collection, machine, model, 100)
	f.ok(err)
	return texts(chunks)
}

// found returns the texts of matches.
func (f fixture) found(matches []index.Match, err error) (all []string) {
	f.Helper()
	f.ok(err)
	var chunks []int64
	for _, m := range matches {
		chunks = append(chunks, m.Chunk)
	}
	hits, err := f.store.Hits(f.Context(), chunks)
	f.ok(err)
	f.equal("matches that are still there", len(hits), len(matches))
	for _, h := range hits {
		all = append(all, h.Text)
	}
	return all
}

func (f fixture) keywords(question string) []string {
	f.Helper()
	return f.found(f.store.Keywords(f.Context(), question, index.Scope{}, 10))
}

func (f fixture) nearest(model string, vector ...float32) []string {
	f.Helper()
	return f.found(f.store.Nearest(f.Context(), model, vector, index.Scope{}, 10))
}

func ids(chunks []index.Chunk) (all []int64) {
	for _, c := range chunks {
		all = append(all, c.ID)
	}
	return all
}

func texts(chunks []index.Chunk) (all []string) {
	for _, c := range chunks {
		all = append(all, c.Text)
	}
	return all
}
