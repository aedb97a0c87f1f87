package index

import (
	"context"
	"slices"
	"strings"
)

const (
	documentColumns = `d.id, d.collection, d.machine, d.path, d.source, d.title, d.stamp, d.digest, d.fault`
	chunkColumns    = `c.id, c.document, c.kind, c.page, t.context, t.text, t.detail`
	modelNamed      = `(SELECT id FROM models WHERE name = :model)`

	// Wiping one chunk from the full-text index takes about as long as rewriting the entries of this many.
	wipeCost = 500
)

func (d *Document) columns() []any {
	return []any{&d.ID, &d.Collection, &d.Machine, &d.Path, &d.Source, &d.Title, &d.Stamp, &d.Digest, &d.Fault}
}

func (c *Chunk) columns() []any {
	return []any{&c.ID, &c.Document, &c.Kind, &c.Page, &c.Context, &c.Text, &c.Detail}
}

func (s *sqliteStore) Put(ctx context.Context, doc Document, chunks []Chunk) (int64, error) {
	err := s.write(ctx, func(t *transaction) {
		doc.ID = t.number(`
			INSERT INTO documents (collection, machine, path, source, title, stamp, digest, fault) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET source = ?4, title = ?5, stamp = ?6, digest = ?7, fault = ?8 RETURNING id`,
			doc.Collection, doc.Machine, doc.Path, doc.Source, doc.Title, doc.Stamp, doc.Digest, doc.Fault)
		t.replace(doc, t.chunks(`c.document = ?`, doc.ID), chunks)
	})
	return doc.ID, err
}

func (s *sqliteStore) Restamp(ctx context.Context, document int64, stamp string) error {
	return s.write(ctx, func(t *transaction) { t.exec(`UPDATE documents SET stamp = ? WHERE id = ?`, stamp, document) })
}

func (s *sqliteStore) Annex(ctx context.Context, document int64, kind Kind, chunks []Chunk) error {
	chunks = slices.Clone(chunks)
	for i := range chunks {
		chunks[i].Kind = kind
	}
	return s.write(ctx, func(t *transaction) {
		for _, doc := range t.documents([]int64{document}) {
			t.replace(doc, t.chunks(`c.document = ? AND c.kind = ?`, document, kind), chunks)
		}
	})
}

func (s *sqliteStore) Remove(ctx context.Context, documents ...int64) error {
	return s.write(ctx, func(t *transaction) {
		t.erasing(t.number(`SELECT count(*) FROM chunks WHERE document IN (SELECT value FROM json_each(?))`, list(documents)), func() {
			for _, doc := range t.documents(documents) {
				t.drop(doc, t.chunks(`c.document = ?`, doc.ID))
				t.exec(`DELETE FROM documents WHERE id = ?`, doc.ID)
				t.erased = true
			}
		})
		t.exec(`DELETE FROM shelves WHERE chunks = 0`)
	})
}

func (t *transaction) documents(ids []int64) []Document {
	return collect(t, (*Document).columns,
		`SELECT `+documentColumns+` FROM documents d WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`, list(ids))
}

func (t *transaction) chunks(where string, args ...any) []Chunk {
	return collect(t, (*Chunk).columns,
		`SELECT `+chunkColumns+` FROM chunks c JOIN texts t ON t.chunk = c.id WHERE `+where+` ORDER BY c.position`, args...)
}

// replace leaves in place each old chunk that a new one repeats, with its terms and its vector.
func (t *transaction) replace(doc Document, old, chunks []Chunk) {
	content := func(c Chunk) Chunk { return Chunk{Kind: c.Kind, Context: c.Context, Text: c.Text} }
	spare, kept := map[Chunk][]int64{}, map[int64]bool{}
	for _, c := range old {
		spare[content(c)] = append(spare[content(c)], c.ID)
	}
	var rows []row
	for position, c := range chunks {
		same := spare[content(c)]
		if len(same) == 0 {
			rows = append(rows, t.add(doc, c, position))
			continue
		}
		spare[content(c)], kept[same[0]] = same[1:], true
		t.exec(`UPDATE chunks SET position = ?, page = ? WHERE id = ?`, position, c.Page, same[0])
		t.exec(`UPDATE texts SET detail = ?1 WHERE chunk = ?2 AND detail != ?1`, c.Detail, same[0])
	}
	for _, r := range rows {
		t.exec(`INSERT INTO words (rowid, terms) VALUES (?, ?)`, r.key, r.terms)
	}
	old = slices.DeleteFunc(old, func(c Chunk) bool { return kept[c.ID] })
	t.erasing(int64(len(old)), func() { t.drop(doc, old) })
}

// A row is a chunk's in the full-text index.
type row struct {
	key   rowKey
	terms string
}

// tally counts a chunk in or out of its shelf, and returns its row.
func (t *transaction) tally(doc Document, c Chunk, shelf, sign int64) row {
	terms := doc.Terms(c)
	key := keyOf(shelf, c.ID, len(terms))
	t.exec(`UPDATE shelves SET chunks = chunks + ?, terms = terms + ? WHERE id = ?`, sign, sign*key.length(), shelf)
	return row{key, strings.Join(terms, " ")}
}

// add leaves the row to the caller. FTS5 would write out each one that came between other statements.
func (t *transaction) add(doc Document, c Chunk, position int) row {
	shelf := t.number(`SELECT id FROM shelves WHERE collection = ? AND kind = ?`, doc.Collection, c.Kind)
	if shelf == 0 {
		shelf = t.number(`INSERT INTO shelves (collection, kind) VALUES (?, ?) RETURNING id`, doc.Collection, c.Kind)
	}
	c.ID = t.number(`INSERT INTO chunks (document, kind, shelf, position, page) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		doc.ID, c.Kind, shelf, position, c.Page)
	t.exec(`INSERT INTO texts VALUES (?, ?, ?, ?)`, c.ID, c.Context, c.Text, c.Detail)
	return t.tally(doc, c, shelf, 1)
}

func (t *transaction) drop(doc Document, chunks []Chunk) {
	var rows []row
	for _, c := range chunks {
		rows = append(rows, t.tally(doc, c, t.number(`DELETE FROM chunks WHERE id = ? RETURNING shelf`, c.ID), -1))
	}
	for _, r := range rows {
		t.exec(`INSERT INTO words (words, rowid, terms) VALUES ('delete', ?, ?)`, r.key, r.terms)
		t.erased = true
	}
}

// erasing runs f, which drops so many chunks, in the cheaper of the two ways that leave none of their terms behind.
func (t *transaction) erasing(chunks int64, f func()) {
	if chunks == 0 || chunks*wipeCost < t.number(`SELECT sum(chunks) FROM shelves`) {
		f()
		return
	}
	t.exec(`INSERT INTO words (words, rank) VALUES ('secure-delete', 0)`)
	f()
	t.exec(`INSERT INTO words (words) VALUES ('optimize')`)
	t.exec(`INSERT INTO words (words, rank) VALUES ('secure-delete', 1)`)
}
