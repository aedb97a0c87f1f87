package eval

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"steward/internal/embed"
	"steward/internal/index"
	"steward/protocol"
)

const chunksPerDocument = 10

// scale times the search of an index as it grows, beside that of a plain one with the same text.
func scale(ctx context.Context, b Bench) (report Report, err error) {
	if b.Models.Encoder == nil {
		return report, protocol.Errorf(protocol.CodeSetup, "This suite needs a search model. See steward search-model.")
	}
	c, err := readBEIR(b.Data)
	if err != nil {
		return report, err
	}
	g := growth{Bench: b, path: filepath.Join(b.scratch, "index.db"), questions: c.questions, nearest: make([][]index.Match, len(c.questions))}
	if g.corpus, err = b.synthesise(ctx, c.documents); err != nil {
		return report, err
	}
	for _, q := range c.questions {
		vector, err := b.Models.Encoder.Query(ctx, q.text)
		if err != nil {
			return report, err
		}
		g.vectors = append(g.vectors, vector)
	}
	report.Columns = []Column{
		{"plain", "Plain ms", "%.1f"}, {"hybrid", "Hybrid ms", "%.1f"}, {"ratio", "Ratio", "%.2f"}, {"p95", "95% ms", "%.0f"},
		{"first", "First ms", "%.0f"}, {"recall", "Recall@10", "%.3f"}, {"memory", "Memory MB", "%.0f"}, {"file", "File MB", "%.0f"},
		{"build", "Build s", "%.1f"},
	}
	report.Metric = "Recall@10"
	defer func() { report.Attach(g.attempts) }()
	for _, size := range b.Sizes {
		figures := map[string]float64{}
		for _, step := range []func(context.Context, int, map[string]float64) error{g.grow, g.timePlain, g.timeHybrid} {
			if err := step(ctx, size, figures); err != nil {
				return report, err
			}
		}
		if figures["plain"] > 0 { // Windows' clock may not have moved
			figures["ratio"] = figures["hybrid"] / figures["plain"]
		}
		report.Rows = append(report.Rows, Row{sizeName(size), figures})
	}
	report.note("Medians of %d real queries. Plain is FTS5 with their words joined by OR.", len(c.questions))
	report.note("Hybrid is the whole search but the reranker, with the embedding of the query. First is the first after opening.")
	report.note("Recall is of the nearest vectors, against an exact scan, and a query passes if it is whole. Building leaves out embedding.")
	report.note("Memory is the most that this process grew, from before opening to the last search. The encoder is apart.")
	report.note("The chunks are synthetic: each is 6 of %d real sentences, with the mean of their real vectors.", len(g.corpus.sentences))
	return report, nil
}

func sizeName(size int) string { return humanize.Comma(int64(size)) + " chunks" }

// A growth is an index that is measured at several sizes.
type growth struct {
	Bench
	path   string
	corpus synthetic
	size   int
	built  time.Duration
	// For each question there is its vector, and the chunks that are truly nearest to it.
	questions []question
	vectors   [][]float32
	nearest   [][]index.Match
	attempts  []Attempt
}

func (g *growth) grow(ctx context.Context, size int, figures map[string]float64) error {
	store, err := index.OpenSQLite(g.path)
	if err != nil {
		return err
	}
	for g.size < size && err == nil {
		g.Progress("Indexing", g.size, size)
		err = g.addDocument(ctx, store, min(chunksPerDocument, size-g.size))
	}
	if err := cmp.Or(err, store.Close()); err != nil {
		return err
	}
	file, err := os.Stat(g.path)
	if err == nil {
		figures["file"], figures["build"] = float64(file.Size())/1e6, g.built.Seconds()
	}
	return err
}

func (g *growth) addDocument(ctx context.Context, store index.Store, length int) error {
	chunks, ids, vectors := make([]index.Chunk, length), make([]int64, length), make([][]float32, length)
	for i := range chunks {
		chunks[i], vectors[i] = index.Chunk{Page: 1, Text: g.corpus.text(g.size + i)}, g.corpus.vector(g.size+i)
	}
	start := time.Now()
	document, err := store.Put(ctx, index.Document{Collection: shelf, Machine: machine, Path: fmt.Sprint(g.size)}, chunks)
	if err != nil {
		return err
	}
	if chunks, err = store.Chunks(ctx, document, index.Passage); err != nil {
		return err
	}
	for i, c := range chunks {
		ids[i] = c.ID
	}
	err = store.SetVectors(ctx, g.Models.Encoder.ID(), ids, vectors)
	g.size, g.built = g.size+length, g.built+time.Since(start)

	for q, best := range g.nearest {
		for i, id := range ids {
			best = append(best, index.Match{Chunk: id, Score: index.Cosine(g.vectors[q], vectors[i])})
		}
		slices.SortStableFunc(best, func(a, b index.Match) int { return cmp.Compare(b.Score, a.Score) })
		g.nearest[q] = best[:min(len(best), cutoff)]
	}
	return err
}

func (g *growth) timePlain(ctx context.Context, size int, figures map[string]float64) error {
	plain, err := newPlainIndex(ctx, filepath.Join(g.scratch, fmt.Sprint("plain-", size)), size, g.corpus.text)
	if err != nil {
		return err
	}
	defer plain.Close()
	var took timings
	for i, q := range g.questions {
		g.Progress("Plain search", i, len(g.questions))
		start := time.Now()
		if _, err := plain.search(ctx, q.text, cutoff); err != nil {
			return err
		}
		took.since(start)
	}
	figures["plain"] = took.median()
	return nil
}

func (g *growth) timeHybrid(ctx context.Context, size int, figures map[string]float64) error {
	// The encoder may have gone idle, and its start is not the index's.
	if _, err := g.Models.Encoder.Query(ctx, "awake"); err != nil {
		return err
	}
	debug.FreeOSMemory()
	before, err := residentBytes()
	if err != nil {
		return err
	}
	store, err := index.OpenSQLite(g.path)
	if err != nil {
		return err
	}
	defer store.Close()
	search := ranker(index.Searcher{Store: store, Models: embed.Models{Encoder: g.Models.Encoder}})
	var took timings
	var recalls []float64
	for i, q := range g.questions {
		g.Progress("Hybrid search", i, len(g.questions))
		start := time.Now()
		_, searchErr := search(ctx, q.text)
		took.since(start)
		resident, memoryErr := residentBytes()
		found, err := store.Nearest(ctx, g.Models.Encoder.ID(), g.vectors[i], index.Scope{}, cutoff)
		if err := cmp.Or(searchErr, memoryErr, err); err != nil {
			return err
		}
		figures["memory"] = max(figures["memory"], float64(resident-before)/1e6)
		found = slices.DeleteFunc(found, func(m index.Match) bool { return !slices.Contains(g.nearest[i], m) })
		recalls = append(recalls, float64(len(found))/float64(len(g.nearest[i])))
		q.id, q.kind = sizeName(size)+", "+q.id, sizeName(size)
		a := q.attempt(recalls[i], took[i])
		if missed := len(g.nearest[i]) - len(found); missed > 0 {
			a.Result, a.Reason = protocol.Failed, fmt.Sprintf("%d of the nearest vectors were not found", missed)
		}
		g.attempts = append(g.attempts, a)
	}
	figures["hybrid"], figures["p95"], figures["first"] = took.median(), took.milliseconds(0.95), took[:1].median()
	figures["recall"] = mean(recalls)
	return nil
}
