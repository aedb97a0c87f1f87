package index

import (
	"context"
	"strings"
)

// chunkBits is how much of a row's number in the full-text index is the chunk's ID. The rest is its shelf.
const chunkBits = 40

func (s *sqliteStore) Keywords(ctx context.Context, question string, scope Scope, limit int) (best []Match, err error) {
	terms := QuestionTerms(question)
	err = s.read(ctx, func(t *transaction) {
		shelves := t.shelves(scope)
		if len(terms) == 0 || len(shelves) == 0 || limit <= 0 {
			return
		}
		best = collect(t, func(m *Match) []any { return []any{&m.Chunk, &m.Score} }, `
			SELECT rowid & ((1 << ?1) - 1), -bm25(words) FROM words
			WHERE words MATCH ?2 AND rowid >> ?1 IN (SELECT value FROM json_each(?3)) ORDER BY 2 DESC, 1 LIMIT ?4`,
			chunkBits, anyOf(terms), list(shelves), limit)
	})
	return best, err
}

func anyOf(terms []string) string { return `("` + strings.Join(terms, `" OR "`) + `")` }
