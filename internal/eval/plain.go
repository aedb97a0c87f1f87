package eval

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"unicode"

	"steward/internal/store"
)

// A plainIndex is the baseline: FTS5 as it comes, with Porter's stemmer, asked for any of a question's words.
type plainIndex struct{ *sql.DB }

// newPlainIndex numbers its rows from 0.
func newPlainIndex(ctx context.Context, path string, rows int, text func(row int) string) (plainIndex, error) {
	db, err := sql.Open("sqlite", store.URI(path, nil))
	if err != nil {
		return plainIndex{}, err
	}
	p := plainIndex{db}
	if err := p.fill(ctx, rows, text); err != nil {
		return plainIndex{}, errors.Join(err, db.Close())
	}
	return p, nil
}

func (p plainIndex) fill(ctx context.Context, rows int, text func(row int) string) error {
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec(`CREATE VIRTUAL TABLE plain USING fts5 (text, content = '', tokenize = 'porter')`); err != nil {
		return err
	}
	for row := range rows {
		if _, err := tx.Exec(`INSERT INTO plain (rowid, text) VALUES (?, ?)`, row, text(row)); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (p plainIndex) search(ctx context.Context, question string, limit int) (found []int, err error) {
	words := strings.FieldsFunc(question, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	rows, err := p.QueryContext(ctx, `SELECT rowid FROM plain WHERE plain MATCH ? ORDER BY bm25(plain) LIMIT ?`,
		`"`+strings.Join(words, `" OR "`)+`"`, limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row int
		if err := rows.Scan(&row); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}
