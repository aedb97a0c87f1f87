package index

import (
	"context"
	"database/sql"
)

const counted = `count(c.id), count(c.id) FILTER (WHERE c.model = ` + modelNamed + `)
	FROM documents d LEFT JOIN chunks c ON c.document = d.id AND c.kind = 0`

func (s *sqliteStore) Documents(ctx context.Context, collection, model string) (all []Document, err error) {
	err = s.read(ctx, func(t *transaction) {
		all = collect(t, func(d *Document) []any { return append(d.columns(), &d.Passages, &d.Embedded) },
			`SELECT `+documentColumns+`, `+counted+` WHERE d.collection = :collection GROUP BY d.path, d.machine ORDER BY d.path, d.machine`,
			sql.Named("model", model), sql.Named("collection", collection))
	})
	return all, err
}

func (s *sqliteStore) Tallies(ctx context.Context, model string) (all []Tally, err error) {
	columns := func(t *Tally) []any {
		return []any{&t.Collection, &t.Machine, &t.Documents, &t.Faulty, &t.Passages, &t.Embedded}
	}
	err = s.read(ctx, func(t *transaction) {
		all = collect(t, columns, `
			WITH each (collection, machine, faulty, passages, embedded) AS (
				SELECT d.collection, d.machine, d.fault != '', `+counted+` GROUP BY d.id)
			SELECT collection, machine, count(*), sum(faulty), sum(passages), sum(embedded) FROM each GROUP BY 1, 2 ORDER BY 1, 2`,
			sql.Named("model", model))
	})
	return all, err
}

func (s *sqliteStore) Chunks(ctx context.Context, document int64, kind Kind) (all []Chunk, err error) {
	err = s.read(ctx, func(t *transaction) { all = t.chunks(`c.document = ? AND c.kind = ?`, document, kind) })
	return all, err
}

func (s *sqliteStore) Hits(ctx context.Context, chunks []int64) (all []Hit, err error) {
	err = s.read(ctx, func(t *transaction) {
		all = collect(t, func(h *Hit) []any { return append(h.columns(), h.From.columns()...) }, `
			SELECT `+chunkColumns+`, `+documentColumns+` FROM json_each(?) asked CROSS JOIN chunks c ON c.id = asked.value
			JOIN texts t ON t.chunk = c.id JOIN documents d ON d.id = c.document ORDER BY asked.key`, list(chunks))
	})
	return all, err
}

// shelves returns those that a scope covers.
func (t *transaction) shelves(scope Scope) []int64 {
	return collect(t, func(id *int64) []any { return []any{id} },
		`SELECT id FROM shelves WHERE kind = ?1 AND (?2 = '[]' OR collection IN (SELECT value FROM json_each(?2))) ORDER BY id`,
		scope.Kind, list(scope.Collections))
}
