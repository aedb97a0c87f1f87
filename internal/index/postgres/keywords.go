package postgres

import (
	"context"
	"strconv"
	"strings"

	"steward/internal/index"
)

// A tsvector holds only so many positions of a term, and a megabyte in all.
const maxOccurrences, maxVectorBytes = 255, 500_000

// inScope holds for the rows of the kind $1 in the collections $2, or in any if there are none.
const inScope = `kind = $1 AND (coalesce(cardinality($2::text[]), 0) = 0 OR collection = ANY ($2))`

// byKeywords ranks by BM25, with FTS5's constants, since PostgreSQL's own ranks take no account of how rare a term is.
// The text index finds the chunks with any of the terms, $3, and their vectors are cut down to those terms, $4.
const byKeywords = `
	WITH found AS MATERIALIZED (
		SELECT chunk, length, lexeme COLLATE "C" AS term, cardinality(positions) AS occurrences
		FROM words, unnest(ts_filter(setweight(terms, 'A', $4::text[]), '{A}'))
		WHERE terms @@ $3::text::tsquery AND ` + inScope + `
	), everything AS MATERIALIZED (
		SELECT count(*)::float8 AS chunks, avg(length)::float8 AS usual FROM words WHERE ` + inScope + `
	), weights AS MATERIALIZED (
		SELECT term, usual, ln(1 + (chunks - holders + 0.5) / (holders + 0.5)) AS rarity
		FROM (SELECT term, count(*)::float8 AS holders FROM found GROUP BY term) t, everything
	)
	SELECT chunk, sum(rarity * occurrences * 2.2 / (occurrences + 1.2::float8 * (0.25 + 0.75::float8 * length / usual))) AS score
	FROM found JOIN weights USING (term)
	GROUP BY chunk ORDER BY score DESC, chunk LIMIT $5`

// Keywords implements [index.Store].
func (s *Store) Keywords(ctx context.Context, question string, scope index.Scope, limit int) ([]index.Match, error) {
	terms := index.QuestionTerms(question)
	if len(terms) == 0 || limit <= 0 {
		return nil, nil
	}
	return query(ctx, s, matchFields, byKeywords, scope.Kind, scope.Collections, tsquery(terms), terms, limit)
}

func matchFields(m *index.Match) []any { return []any{&m.Chunk, &m.Score} }

// tsquery matches any of the terms. None holds a quotation mark or a backslash.
func tsquery(terms []string) string {
	return "'" + strings.Join(terms, "'|'") + "'"
}

// tsvector holds the terms as they are, so that the server's own parser and dictionaries play no part.
func tsvector(terms []string) string {
	var vector strings.Builder
	occurrences := map[string]int{}
	for _, term := range terms {
		if occurrences[term]++; occurrences[term] <= maxOccurrences && vector.Len() < maxVectorBytes {
			vector.WriteString("'" + term + "':" + strconv.Itoa(occurrences[term]) + " ")
		}
	}
	return vector.String()
}
