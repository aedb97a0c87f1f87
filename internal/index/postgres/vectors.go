package postgres

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"steward/internal/index"
)

// maxIndexed is the longest vector that HNSW takes, at half precision. Longer ones are all compared.
const maxIndexed = 4000

// keyOf gives a model a number, which can stand in a statement as its ID could not.
func keyOf(model string) int64 {
	digest := sha256.Sum256([]byte(model))
	return int64(binary.BigEndian.Uint64(digest[:]) >> 1)
}

// A space is the vectors that can be compared with each other.
type space struct {
	model      int64
	dimensions int
}

func (p space) index() string { return fmt.Sprintf("vectors_%x_%d", p.model, p.dimensions) }

func (p space) rows() string {
	return fmt.Sprintf("model = %d AND dimensions = %d", p.model, p.dimensions)
}

func (p space) halved() string { return fmt.Sprintf("halfvec(%d)", p.dimensions) }

// cosine is that of a vector with $3, or 0 if either is zero.
const cosine = `1 - coalesce(nullif(embedding <=> $3::vector, 'NaN'), 1)`

// exact ranks every vector in scope.
func (p space) exact() string {
	return `SELECT chunk, ` + cosine + ` AS score FROM vectors WHERE ` + p.rows() + ` AND ` + inScope + `
		ORDER BY score DESC, chunk LIMIT $4`
}

// approximate is exact by way of the index.
func (p space) approximate() string {
	return `WITH near AS MATERIALIZED (
			SELECT chunk, embedding FROM vectors WHERE ` + p.rows() + ` AND ` + inScope + `
			ORDER BY embedding::` + p.halved() + ` <=> $3::vector::` + p.halved() + ` LIMIT $4
		)
		SELECT chunk, ` + cosine + ` AS score FROM near ORDER BY score DESC, chunk`
}

// Nearest implements [index.Store].
func (s *Store) Nearest(ctx context.Context, model string, vector []float32, scope index.Scope, limit int) ([]index.Match, error) {
	if err := index.CheckVector(vector, len(vector)); err != nil || limit <= 0 {
		return nil, err
	}
	p, args := space{keyOf(model), len(vector)}, []any{scope.Kind, scope.Collections, pgvector.NewVector(vector), limit}
	if p.dimensions <= maxIndexed {
		// The index gives up after some thousands of vectors, so it may fall short in a scope that few are in.
		if matches, err := query(ctx, s, matchFields, p.approximate(), args...); err != nil || len(matches) == limit {
			return matches, err
		}
	}
	return query(ctx, s, matchFields, p.exact(), args...)
}

// SetVectors implements [index.Store].
func (s *Store) SetVectors(ctx context.Context, model string, chunks []int64, vectors [][]float32) error {
	if len(chunks) != len(vectors) {
		return fmt.Errorf("%d vectors for %d chunks", len(vectors), len(chunks))
	}
	if len(chunks) == 0 {
		return nil
	}
	p := space{keyOf(model), len(vectors[0])}
	literals := make([]string, len(vectors))
	for i, vector := range vectors {
		if err := index.CheckVector(vector, p.dimensions); err != nil {
			return err
		}
		literals[i] = pgvector.NewVector(vector).String()
	}
	if err := s.needIndex(ctx, p); err != nil {
		return err
	}
	var batch pgx.Batch // which is one transaction
	batch.Queue(`SELECT FROM documents WHERE id IN (SELECT document FROM chunks WHERE id = ANY ($1)) ORDER BY id FOR NO KEY UPDATE`, chunks)
	batch.Queue(`
		INSERT INTO vectors
		SELECT c.id, d.collection, c.kind, $3, $4, embedding::vector
		FROM unnest($1::bigint[], $2::text[]) AS given (id, embedding) JOIN chunks c USING (id) JOIN documents d ON d.id = c.document
		ON CONFLICT (chunk) DO UPDATE SET model = $3, dimensions = $4, embedding = excluded.embedding`,
		chunks, literals, p.model, p.dimensions)
	return s.explain(s.pool.SendBatch(ctx, &batch).Close())
}

// needIndex looks before it makes one, since even CREATE INDEX IF NOT EXISTS holds up every writer.
func (s *Store) needIndex(ctx context.Context, p space) error {
	var exists bool
	if err := s.pool.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL`, p.index()).Scan(&exists); err != nil || exists || p.dimensions > maxIndexed {
		return s.explain(err)
	}
	return s.change(ctx, func(tx pgx.Tx) error {
		if err := lockSetUp(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `CREATE INDEX IF NOT EXISTS `+p.index()+` ON vectors
			USING hnsw ((embedding::`+p.halved()+`) halfvec_cosine_ops) WHERE `+p.rows())
		return err
	})
}

// Vectors implements [index.Store].
func (s *Store) Vectors(ctx context.Context, model string, chunks []int64) ([][]float32, error) {
	return query(ctx, s, func(v *[]float32) []any { return []any{v} }, `
		SELECT embedding::real[] FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place)
		LEFT JOIN vectors ON chunk = id AND model = $2 ORDER BY place`, chunks, keyOf(model))
}

// Unembedded implements [index.Store].
func (s *Store) Unembedded(ctx context.Context, collection, machine, model string, limit int) ([]index.Chunk, error) {
	return query(ctx, s, chunkFields, `
		SELECT `+chunkColumns+` FROM chunks c JOIN documents d ON d.id = c.document
		WHERE d.collection = $1 AND d.machine = $2 AND c.text <> ''
			AND NOT EXISTS (SELECT FROM vectors WHERE chunk = c.id AND model = $3)
		ORDER BY c.id LIMIT $4`, collection, machine, keyOf(model), limit)
}
