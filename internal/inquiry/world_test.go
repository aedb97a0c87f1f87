package inquiry

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/index"
	"steward/internal/model"
	"steward/protocol"
)

var must = disktest.Must

// A world is a real index with one collection, "home". Only the model is a stand-in.
type world struct {
	*testing.T
	Library
	builder Builder
	ids     map[string]int64
	// closed are the paths that the asker may not see.
	closed []string

	answer   func(text string) (string, error)
	requests []model.Request
	spent    Need
}

func newWorld(t *testing.T, extras protocol.Extras) *world {
	store, err := index.OpenSQLite(filepath.Join(t.TempDir(), "index.db"))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	w := &world{T: t, ids: map[string]int64{}}
	w.Library = Library{
		Searcher: index.Searcher{Store: store}, Collections: map[string]protocol.Extras{"home": extras}, Machine: "here", Model: w,
		Allow: func(doc index.Document) bool { return !slices.Contains(w.closed, doc.Path) },
	}
	w.builder = Builder{Store: store, Collection: "home", Machine: "here", Model: w, Report: func(int, int) {}}
	return w
}

func (w *world) Reply(_ context.Context, req model.Request, _ func(model.Delta)) (model.Reply, error) {
	if w.answer == nil || req.Tools != nil {
		w.Fatalf("an unexpected request: %+v", req)
	}
	text, _, _ := strings.Cut(strings.TrimPrefix(req.Messages[0].Text, "<text>\n"), "\n</text>")
	answer, err := w.answer(text)
	if err == nil {
		w.requests = append(w.requests, req)
		w.spent = Need{w.spent.Calls + 1, w.spent.InputTokens + model.EstimateTokens(req), w.spent.OutputTokens + model.TextTokens(answer)}
	}
	return model.Reply{Message: model.Message{Text: answer}}, err
}

func (w *world) says(answers ...string) {
	w.answer = func(string) (string, error) { return answers[min(len(w.requests), len(answers)-1)], nil }
}

func (w *world) put(path string, passages ...string) { w.putIn("home", path, passages...) }

func (w *world) putIn(collection, path string, passages ...string) {
	var chunks []index.Chunk
	for i, text := range passages {
		chunks = append(chunks, index.Chunk{Page: i + 1, Text: text})
	}
	doc := index.Document{Collection: collection, Machine: "here", Path: path, Digest: encode(keyOf(passages))}
	id, err := w.Searcher.Store.Put(w.Context(), doc, chunks)
	must(w, err)
	w.ids[path] = id
}

func (w *world) remove(path string) {
	must(w, w.Searcher.Store.Remove(w.Context(), w.ids[path]))
	delete(w.ids, path)
}

// move renames a document as the indexer does, which takes along what was built.
func (w *world) move(from, to string) {
	var passages []string
	for _, chunk := range w.chunks(from, index.Passage) {
		passages = append(passages, chunk.Text)
	}
	w.put(to, passages...)
	for _, kind := range []index.Kind{index.Summary, index.Relation} {
		must(w, w.Searcher.Store.Annex(w.Context(), w.ids[to], kind, w.chunks(from, kind)))
	}
	w.remove(from)
}

func (w *world) chunks(path string, kind index.Kind) []index.Chunk {
	chunks, err := w.Searcher.Store.Chunks(w.Context(), w.ids[path], kind)
	must(w, err)
	return chunks
}

// calls returns how many requests a step of the builder makes.
func (w *world) calls(step func(context.Context) error) int {
	w.Helper()
	before := len(w.requests)
	must(w, step(w.Context()))
	return len(w.requests) - before
}

func (w *world) ask(query string, want protocol.Route) protocol.Findings {
	w.Helper()
	findings, err := w.Ask(w.Context(), protocol.Inquiry{Query: query})
	must(w, err)
	expect.Equal(w, want, findings.Route)
	return findings
}

// texts returns those of the excerpts of some kinds, or of all.
func texts(findings protocol.Findings, kinds ...protocol.ExcerptKind) (all []string) {
	for _, excerpt := range findings.Excerpts {
		if kinds == nil || slices.Contains(kinds, excerpt.Kind) {
			all = append(all, excerpt.Text)
		}
	}
	return all
}

func near(t testing.TB, what string, estimated, spent int) {
	t.Helper()
	if ratio := float64(estimated) / float64(spent); ratio < 0.9 || ratio > 1.1 {
		t.Errorf("%d %s were estimated, and %d spent", estimated, what, spent)
	}
}
