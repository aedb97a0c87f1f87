package eval

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/chunk"
	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/index"
)

// All that a suite indexes is one machine's, in one collection.
const shelf, machine = "eval", "eval"

// A stage is one way to rank a collection's documents for a question.
type stage struct {
	name string
	// over is the earlier stage that it is compared with.
	over string
	rank func(ctx context.Context, question string) (ids []string, err error)
}

// beir ranks a collection in the BEIR layout with ever more of the search.
func beir(ctx context.Context, b Bench) (report Report, err error) {
	c, err := readBEIR(b.Data)
	if err != nil {
		return report, err
	}
	plain, err := newPlainIndex(ctx, filepath.Join(b.scratch, "plain.db"), len(c.documents), func(row int) string {
		return c.documents[row].Title + "\n" + c.documents[row].Text
	})
	if err != nil {
		return report, err
	}
	defer plain.Close()
	store := b.Store
	if store == nil {
		if store, err = index.OpenSQLite(filepath.Join(b.scratch, "index.db")); err != nil {
			return report, err
		}
		defer store.Close()
	}
	if err := b.fill(ctx, store, c.documents, &report); err != nil {
		return report, err
	}
	baseline := stage{name: baselineName, rank: func(ctx context.Context, question string) (ids []string, err error) {
		rows, err := plain.search(ctx, question, cutoff)
		for _, row := range rows {
			ids = append(ids, c.documents[row].ID)
		}
		return ids, err
	}}
	err = b.compare(ctx, append([]stage{baseline}, stagesOf(store, b.Models)...), c.questions, &report)
	return report, err
}

// fill indexes records as the library indexes files.
func (b Bench) fill(ctx context.Context, store index.Store, records []record, report *Report) error {
	total := 0
	for i, r := range records {
		b.Progress("Indexing", i, len(records))
		chunks := chunk.Split(r.Title, []document.Page{{Number: 1, Text: r.Text}})
		if _, err := store.Put(ctx, index.Document{Collection: shelf, Machine: machine, Path: r.ID, Title: r.Title}, chunks); err != nil {
			return err
		}
		total += len(chunks)
	}
	report.note("%d documents gave %d chunks.", len(records), total)
	if b.Models.Encoder == nil {
		return nil
	}
	start := time.Now()
	err := index.Embed(ctx, store, b.Models.Encoder, shelf, machine, func(done int) { b.Progress("Embedding", done, total) })
	report.note("Embedding them took %.1f s.", time.Since(start).Seconds())
	return err
}

const baselineName = "Plain FTS5 BM25"

// stagesOf ends with the search that users get from these models.
func stagesOf(store index.Store, models embed.Models) []stage {
	stages := []stage{{"Keywords", baselineName, ranker(index.Searcher{Store: store})}}
	add := func(name string, s index.Searcher) {
		stages = append(stages, stage{name, stages[len(stages)-1].name, ranker(s)})
	}
	if models.Encoder != nil {
		encoder := embed.Models{Encoder: models.Encoder}
		stages = slices.Insert(stages, 0, stage{"Vectors alone", baselineName, ranker(index.Searcher{Store: wordless{store}, Models: encoder})})
		add("+ vectors", index.Searcher{Store: store, Models: encoder, NoFeedback: true})
		add("+ feedback", index.Searcher{Store: store, Models: encoder})
	}
	if models.Reranker != nil {
		add("+ reranker", index.Searcher{Store: store, Models: models})
	}
	return stages
}

// wordless finds nothing by keywords.
type wordless struct{ index.Store }

func (wordless) Keywords(context.Context, string, index.Scope, int) ([]index.Match, error) {
	return nil, nil
}

// ranker ranks documents by their best chunks. A model that fails is an error here, or the figure would be another stage's.
func ranker(s index.Searcher) func(context.Context, string) ([]string, error) {
	return func(ctx context.Context, question string) (ids []string, err error) {
		var warning error
		hits, err := s.Search(ctx, index.Query{Text: question, Limit: 3 * cutoff, Warn: func(err error) { warning = err }})
		for _, h := range hits {
			for _, d := range append([]index.Document{h.From}, h.Also...) {
				if !slices.Contains(ids, d.Path) {
					ids = append(ids, d.Path)
				}
			}
		}
		return ids, cmp.Or(err, warning)
	}
}

// compare adds a row for each stage.
func (b Bench) compare(ctx context.Context, stages []stage, questions []question, report *Report) error {
	report.Columns = []Column{
		{"ndcg", "nDCG@10", "%.3f"}, {"gain", "Gain", "%+.3f"}, {"error", "Std. error", "%.3f"},
		{"odd", "Odd half", "%.3f"}, {"even", "Even half", "%.3f"}, {"recall", "Recall@10", "%.3f"}, {"ms", "Median ms", "%.1f"},
	}
	var last []Attempt
	defer func() { report.Attach(last) }()
	report.Metric = "nDCG@10"
	ndcgs := map[string][]float64{}
	for row, s := range stages {
		var took timings
		var recalls, gains []float64
		var halves [2][]float64
		for i, q := range questions {
			b.Progress(s.name, i, len(questions))
			start := time.Now()
			ranked, err := s.rank(ctx, q.text)
			if took.since(start); err != nil {
				return err
			}
			ndcg := q.ndcg(ranked)
			ndcgs[s.name], halves[i%2], recalls = append(ndcgs[s.name], ndcg), append(halves[i%2], ndcg), append(recalls, q.recall(ranked))
			if row == len(stages)-1 {
				last = append(last, q.attempt(ndcg, took[i]))
			}
			if before := ndcgs[s.over]; before != nil {
				gains = append(gains, ndcg-before[i])
			}
		}
		figures := map[string]float64{
			"ndcg": mean(ndcgs[s.name]), "gain": mean(gains), "error": standardError(gains),
			"odd": mean(halves[0]), "even": mean(halves[1]), "recall": mean(recalls), "ms": took.median(),
		}
		maps.DeleteFunc(figures, func(_ string, figure float64) bool { return math.IsNaN(figure) })
		report.Rows = append(report.Rows, Row{s.name, figures})
	}
	report.note("%d queries. A gain is over the baseline, or after a + over the row above, and the standard error is the gain's.", len(questions))
	report.note("The halves are every other query. The last row is what users get with these models.")
	report.note("The cases are that row's queries. One passes if a relevant document is among the first ten.")
	return nil
}
