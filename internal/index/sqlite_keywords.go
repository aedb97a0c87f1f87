package index

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"strconv"
	"strings"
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
	if limit <= 0 {
		return nil, nil
	}
	scores := map[int64]float64{}
	err := s.read(ctx, func(t *transaction) {
		shelves := t.shelves(scope)
		var chunks, meanLength float64
		t.each([]any{&chunks, &meanLength}, func() {}, `
			SELECT total(chunks), total(terms) / max(total(chunks), 1) FROM shelves WHERE id IN (SELECT value FROM json_each(?))`, list(shelves))
		for _, term := range QuestionTerms(question) {
			postings := slices.DeleteFunc(t.postings(term), func(p posting) bool { return !slices.Contains(shelves, p.row.shelf()) })
			holders := float64(len(postings))
			rarity := math.Log(1 + (chunks-holders+0.5)/(holders+0.5))
			for _, p := range postings {
				length := 1 - lengthWeight + lengthWeight*float64(p.row.length())/meanLength
				scores[p.row.chunk()] += rarity * p.count * (saturation + 1) / (p.count + saturation*length)
			}
		}
	})
	best := ranking{limit: limit}
	for chunk, score := range scores {
		best.add(Match{chunk, score})
	}
	return best.sorted(), err
}

// A posting says how often a term is in a row.
type posting struct {
	row   rowKey
	count float64
}

// postings fetches them as one value, since each row that crosses the driver costs more than FTS5 takes to find it.
func (t *transaction) postings(term string) (all []posting) {
	var rows sql.NullString
	t.each([]any{&rows}, func() {}, `SELECT group_concat(doc, ' ') FROM occurrences WHERE term = ?`, term)
	last := ""
	for row := range strings.FieldsSeq(rows.String) {
		if row != last {
			key, _ := strconv.ParseInt(row, 10, 64) // SQLite wrote it
			all, last = append(all, posting{row: rowKey(key)}), row
		}
		all[len(all)-1].count++
	}
	return all
}
