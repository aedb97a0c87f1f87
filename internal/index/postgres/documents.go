package postgres

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"steward/internal/index"
)

// Whatever changes a document's chunks or vectors first locks the document, and several in the order of
// their IDs. So no change sees half of another, and no two wait for each other.

// Put implements [index.Store].
func (s *Store) Put(ctx context.Context, doc index.Document, chunks []index.Chunk) (int64, error) {
	name := sha256.Sum256(fmt.Appendf(nil, "%q%q%q", doc.Collection, doc.Machine, doc.Path))
	err := s.change(ctx, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			INSERT INTO documents (name, collection, machine, path, source, stamp, digest, title, fault)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
			ON CONFLICT (name) DO UPDATE SET source = $5, stamp = $6, digest = $7, title = $8, fault = $9
			RETURNING id`,
			name[:], doc.Collection, doc.Machine, []byte(doc.Path), []byte(doc.Source), []byte(doc.Stamp), []byte(doc.Digest),
			storable(doc.Title), storable(doc.Fault)).Scan(&doc.ID)
		if err != nil {
			return err
		}
		return replace(ctx, tx, doc, nil, chunks)
	})
	return doc.ID, err
}

// Annex implements [index.Store].
func (s *Store) Annex(ctx context.Context, document int64, kind index.Kind, chunks []index.Chunk) error {
	return s.change(ctx, func(tx pgx.Tx) error {
		var doc index.Document
		err := tx.QueryRow(ctx, `SELECT `+documentColumns+` FROM documents d WHERE id = $1 FOR NO KEY UPDATE`, document).Scan(documentFields(&doc)...)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return replace(ctx, tx, doc, &kind, chunks)
	})
}

// replace puts chunks in place of a document's: those of one kind or, if that is nil, all.
func replace(ctx context.Context, tx pgx.Tx, doc index.Document, only *index.Kind, chunks []index.Chunk) error {
	var kinds, pages, lengths []int
	var contexts, texts, details, terms []string
	for _, c := range chunks {
		if only != nil {
			c.Kind = *only
		}
		words := doc.Terms(c)
		kinds, pages = append(kinds, int(c.Kind)), append(pages, c.Page)
		contexts, texts, details = append(contexts, storable(c.Context)), append(texts, storable(c.Text)), append(details, storable(c.Detail))
		lengths, terms = append(lengths, len(words)), append(terms, tsvector(words))
	}
	// Every part of the statement sees the tables as they were before it, and so the old chunks with their vectors.
	_, err := tx.Exec(ctx, `
		WITH new AS (
			SELECT nextval('chunks_id_seq') AS id, *
			FROM unnest($4::int[], $5::int[], $6::text[], $7::text[], $8::text[], $9::int[], $10::text[])
				AS c (kind, page, context, text, detail, length, terms)
		), old AS (
			DELETE FROM chunks WHERE document = $1 AND kind = coalesce($3, kind) RETURNING id, context, text
		), kept AS (
			SELECT DISTINCT ON (context, text) context, text, model, dimensions, embedding FROM old JOIN vectors ON chunk = id
		), added AS (
			INSERT INTO chunks OVERRIDING SYSTEM VALUE SELECT id, $1, kind, page, context, text, detail FROM new
		), worded AS (
			INSERT INTO words SELECT id, $2, kind, length, terms::tsvector FROM new WHERE length > 0
		)
		INSERT INTO vectors SELECT id, $2, kind, model, dimensions, embedding FROM new JOIN kept USING (context, text)`,
		doc.ID, doc.Collection, only, kinds, pages, contexts, texts, details, lengths, terms)
	return err
}

// storable replaces what PostgreSQL's text cannot hold.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}

// Restamp implements [index.Store].
func (s *Store) Restamp(ctx context.Context, document int64, stamp string) error {
	_, err := s.pool.Exec(ctx, `UPDATE documents SET stamp = $2 WHERE id = $1`, document, []byte(stamp))
	return s.explain(err)
}

// Remove implements [index.Store].
func (s *Store) Remove(ctx context.Context, documents ...int64) error {
	_, err := s.pool.Exec(ctx, `
		DELETE FROM documents WHERE id IN (SELECT id FROM documents WHERE id = ANY ($1) ORDER BY id FOR UPDATE)`, documents)
	return s.explain(err)
}

// Withdraw removes all that a machine has put in the library.
func (s *Store) Withdraw(ctx context.Context, machine string) error {
	_, err := s.pool.Exec(ctx, `
		DELETE FROM documents WHERE id IN (SELECT id FROM documents WHERE machine = $1 ORDER BY id FOR UPDATE)`, machine)
	return s.explain(err)
}

const (
	documentColumns = `d.id, d.collection, d.machine, d.path, d.source, d.stamp, d.digest, d.title, d.fault`
	chunkColumns    = `c.id, c.document, c.kind, c.page, c.context, c.text, c.detail`
	// counted joins each document to its passages, and those to their vectors of the model $1.
	counted = `documents d
		LEFT JOIN chunks c ON c.document = d.id AND c.kind = 0
		LEFT JOIN vectors v ON v.chunk = c.id AND v.model = $1`
)

func documentFields(d *index.Document) []any {
	return []any{&d.ID, &d.Collection, &d.Machine, (*raw)(&d.Path), (*raw)(&d.Source), (*raw)(&d.Stamp), (*raw)(&d.Digest), &d.Title, &d.Fault}
}

func chunkFields(c *index.Chunk) []any {
	return []any{&c.ID, &c.Document, &c.Kind, &c.Page, &c.Context, &c.Text, &c.Detail}
}

// A raw string is read from a column of bytes.
type raw string

func (r *raw) ScanBytes(b []byte) error {
	*r = raw(b)
	return nil
}

// Documents implements [index.Store].
func (s *Store) Documents(ctx context.Context, collection, model string) ([]index.Document, error) {
	fields := func(d *index.Document) []any { return append(documentFields(d), &d.Passages, &d.Embedded) }
	return query(ctx, s, fields, `
		SELECT `+documentColumns+`, count(c.id), count(v.chunk) FROM `+counted+`
		WHERE d.collection = $2 GROUP BY d.id ORDER BY d.path, d.machine COLLATE "C"`, keyOf(model), collection)
}

// Tallies implements [index.Store].
func (s *Store) Tallies(ctx context.Context, model string) ([]index.Tally, error) {
	fields := func(t *index.Tally) []any {
		return []any{&t.Collection, &t.Machine, &t.Documents, &t.Faulty, &t.Passages, &t.Embedded}
	}
	return query(ctx, s, fields, `
		SELECT collection, machine, count(*), count(*) FILTER (WHERE fault <> ''), sum(passages)::bigint, sum(embedded)::bigint
		FROM (SELECT d.collection, d.machine, d.fault, count(c.id) AS passages, count(v.chunk) AS embedded FROM `+counted+` GROUP BY d.id) d
		GROUP BY collection, machine ORDER BY collection COLLATE "C", machine COLLATE "C"`, keyOf(model))
}

// Chunks implements [index.Store].
func (s *Store) Chunks(ctx context.Context, document int64, kind index.Kind) ([]index.Chunk, error) {
	return query(ctx, s, chunkFields, `SELECT `+chunkColumns+` FROM chunks c WHERE document = $1 AND kind = $2 ORDER BY id`, document, kind)
}

// Hits implements [index.Store].
func (s *Store) Hits(ctx context.Context, chunks []int64) ([]index.Hit, error) {
	fields := func(h *index.Hit) []any { return append(chunkFields(&h.Chunk), documentFields(&h.From)...) }
	return query(ctx, s, fields, `
		SELECT `+chunkColumns+`, `+documentColumns+`
		FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place) JOIN chunks c USING (id) JOIN documents d ON d.id = c.document
		ORDER BY place`, chunks)
}
