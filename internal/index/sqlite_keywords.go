package index

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// BM25's two constants, as FTS5 and Lucene have them.
const saturation, lengthWeight = 1.2, 0.75

// A rowKey numbers a chunk's row in the full-text index. It holds the chunk's shelf, ID and count of terms,
// so that a term's list of rows is all that BM25 needs. FTS5's own bm25 looks each row up, which is most of its time.
type rowKey int64

const chunkBits, lengthBits = 34, 10

func keyOf(shelf, chunk int64, terms int) rowKey {
	return rowKey((shelf<<chunkBits|chunk)<<lengthBits | int64(min(terms, 1<<lengthBits-1)))
}

func (k rowKey) shelf() int64  { return int64(k >> (chunkBits + lengthBits)) }
func (k rowKey) chunk() int64  { return int64(k >> lengthBits & (1<<chunkBits - 1)) }
func (k rowKey) length() int64 { return int64(k & (1<<lengthBits - 1)) }

// Keywords ranks every chunk that has a term by BM25, with the frequencies of the scope alone.
func (s *sqliteStore) Keywords(ctx context.Context, question string, scope Scope, limit int) ([]Match, error) {
	var b bm25
	err := s.read(ctx, func(t *transaction) {
		b.shelves = t.shelves(scope)
		t.each([]any{&b.chunks, &b.meanLength}, func() {}, `
			SELECT total(chunks), total(terms) / max(total(chunks), 1) FROM shelves WHERE id IN (SELECT value FROM json_each(?))`, list(b.shelves))
	})
	if err != nil || b.meanLength == 0 || limit <= 0 {
		return nil, err
	}
	terms := QuestionTerms(question)
	lists := make([][]posting, len(terms))
	var group errgroup.Group
	group.SetLimit(readersAtOnce)
	for i, term := range terms {
		group.Go(func() error { return s.read(ctx, func(t *transaction) { lists[i] = b.weigh(t.postings(term)) }) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	best := ranking{limit: limit}
	for _, p := range sum(lists) {
		best.add(Match{p.row.chunk(), p.weight})
	}
	return best.sorted(), nil
}

// A posting says how much a term weighs in a row.
type posting struct {
	row    rowKey
	weight float64
}

// postings returns the rows with a term, in order, each weighing as often as it has it. They are
// fetched as one value, since a row that crosses the driver costs more than FTS5 takes to find it.
func (t *transaction) postings(term string) (all []posting) {
	var rows sql.NullString
	t.each([]any{&rows}, func() {}, `SELECT group_concat(doc) || ',' FROM occurrences WHERE term = ?`, term)
	last := ""
	for row, rest, found := strings.Cut(rows.String, ","); found; row, rest, found = strings.Cut(rest, ",") {
		if row != last {
			key, _ := strconv.ParseInt(row, 10, 64) // SQLite wrote it
			all, last = append(all, posting{row: rowKey(key)}), row
		}
		all[len(all)-1].weight++
	}
	return all
}

// bm25 is what the formula needs to know of a scope.
type bm25 struct {
	shelves            []int64
	chunks, meanLength float64
}

// weigh keeps one term's postings that are in the scope, and turns their counts into scores.
func (b bm25) weigh(postings []posting) []posting {
	postings = slices.DeleteFunc(postings, func(p posting) bool { return !slices.Contains(b.shelves, p.row.shelf()) })
	holders := min(float64(len(postings)), b.chunks) // more may have come since they were counted
	rarity := math.Log(1 + (b.chunks-holders+0.5)/(holders+0.5))
	for i, p := range postings {
		length := 1 - lengthWeight + lengthWeight*float64(p.row.length())/b.meanLength
		postings[i].weight = rarity * p.weight * (saturation + 1) / (p.weight + saturation*length)
	}
	return postings
}

// sum merges lists that are in order, adding the weights of each row.
func sum(lists [][]posting) []posting {
	if len(lists) < 2 {
		return slices.Concat(lists...)
	}
	a, b := sum(lists[:len(lists)/2]), sum(lists[len(lists)/2:])
	all := make([]posting, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].row < b[0].row:
			all, a = append(all, a[0]), a[1:]
		case a[0].row > b[0].row:
			all, b = append(all, b[0]), b[1:]
		default:
			all, a, b = append(all, posting{a[0].row, a[0].weight + b[0].weight}), a[1:], b[1:]
		}
	}
	return append(append(all, a...), b...)
}
