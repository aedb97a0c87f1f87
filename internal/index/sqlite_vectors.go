package index

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

func (s *sqliteStore) Unembedded(ctx context.Context, collection, machine, model string, limit int) (all []Chunk, err error) {
	// Two ranges of the index, since != would pass over every chunk that is done, for each batch.
	const side = `SELECT ` + chunkColumns + ` FROM shelves s CROSS JOIN chunks c ON c.shelf = s.id AND c.model %s coalesce(` + modelNamed + `, -1)
		CROSS JOIN documents d ON d.id = c.document JOIN texts t ON t.chunk = c.id WHERE s.collection = :collection AND d.machine = :machine AND t.text != ''`
	err = s.read(ctx, func(t *transaction) {
		all = collect(t, (*Chunk).columns, fmt.Sprintf(side+` UNION ALL `+side+` LIMIT :limit`, "<", ">"),
			sql.Named("model", model), sql.Named("collection", collection), sql.Named("machine", machine), sql.Named("limit", max(limit, 0)))
	})
	return all, err
}

// A model is an encoder's row. That of an encoder with no vectors here is zero.
type model struct {
	id, dropped int64
	dimensions  int
}

func (t *transaction) model(name string) (m model) {
	t.each([]any{&m.id, &m.dropped, &m.dimensions}, func() {}, `SELECT id, dropped, dimensions FROM models WHERE name = ?`, name)
	return m
}

func (s *sqliteStore) SetVectors(ctx context.Context, name string, chunks []int64, vectors [][]float32) error {
	if len(chunks) != len(vectors) {
		return fmt.Errorf("%d vectors for %d chunks", len(vectors), len(chunks))
	} else if len(chunks) == 0 {
		return nil
	}
	return s.write(ctx, func(t *transaction) {
		// An endpoint may serve another model under an old name. It can be used once the old one's vectors are gone.
		t.exec(`DELETE FROM models WHERE name = ? AND dimensions != ? AND NOT EXISTS (SELECT 1 FROM sketches WHERE model = models.id)`,
			name, len(vectors[0]))
		t.exec(`INSERT INTO models (name, dimensions) VALUES (?, ?) ON CONFLICT DO NOTHING`, name, len(vectors[0]))
		m := t.model(name)
		for i, chunk := range chunks {
			if t.err = cmp.Or(t.err, CheckVector(vectors[i], m.dimensions)); t.err != nil {
				return
			}
			shelf := t.number(`UPDATE chunks SET model = ? WHERE id = ? RETURNING shelf`, m.id, chunk)
			if shelf == 0 {
				continue
			}
			t.exec(`REPLACE INTO vectors VALUES (?, ?)`, chunk, encode(vectors[i]))
			t.exec(`DELETE FROM sketches WHERE chunk = ?`, chunk)
			t.exec(`INSERT INTO sketches (chunk, shelf, model, sketch) VALUES (?, ?, ?, ?)`, chunk, shelf, m.id, gridOf(m.dimensions).sketch(vectors[i]))
		}
	})
}

func (s *sqliteStore) Vectors(ctx context.Context, name string, chunks []int64) ([][]float32, error) {
	vectors := make([][]float32, len(chunks))
	return vectors, s.read(ctx, func(t *transaction) {
		t.vectors(t.model(name), chunks, func(i int, vector []byte) { vectors[i] = decode(nil, vector) })
	})
}

// vectors visits those of the chunks that have one of the model.
func (t *transaction) vectors(m model, chunks []int64, visit func(i int, vector []byte)) {
	var i int
	var vector sql.RawBytes
	t.each([]any{&i, &vector}, func() { visit(i, vector) }, `
		SELECT asked.key, v.vector FROM json_each(?) asked CROSS JOIN chunks c ON c.id = asked.value
		CROSS JOIN vectors v ON v.chunk = c.id WHERE c.model = ? AND length(v.vector) = ?`, list(chunks), m.id, 4*m.dimensions)
}

// Nearest picks candidates by their sketches, which are in memory, and ranks them by their vectors.
func (s *sqliteStore) Nearest(ctx context.Context, name string, vector []float32, scope Scope, limit int) ([]Match, error) {
	best := ranking{limit: limit}
	err := s.read(ctx, func(t *transaction) {
		m, shelves := t.model(name), t.shelves(scope)
		if m.id == 0 || t.err != nil || limit <= 0 {
			return
		}
		if t.err = CheckVector(vector, m.dimensions); t.err != nil {
			return
		}
		var other []float32
		candidates := s.sketches.candidates(t, m, vector, shelves, limit)
		t.vectors(m, candidates, func(i int, encoded []byte) {
			other = decode(other[:0], encoded)
			best.add(Match{candidates[i], Cosine(vector, other)})
		})
	})
	return best.sorted(), err
}

func encode(vector []float32) []byte {
	encoded := make([]byte, 0, 4*len(vector))
	for _, x := range vector {
		encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(x))
	}
	return encoded
}

func decode(vector []float32, encoded []byte) []float32 {
	for vector = slices.Grow(vector, len(encoded)/4); len(encoded) >= 4; encoded = encoded[4:] {
		vector = append(vector, math.Float32frombits(binary.LittleEndian.Uint32(encoded)))
	}
	return vector
}
