package store

import (
	"crypto/rand"
	"database/sql/driver"
	"encoding/json"
	"strings"
	"time"

	"steward/internal/i18n"
)

// All returns a query's rows. For each, columns gives the places in a T that its columns are scanned into.
func All[T any](db *DB, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// One is the columns argument of [All] for a query with one plain column.
func One[T any](value *T) []any { return []any{value} }

// OneJSON is the columns argument of [All] for a query with one JSON column.
func OneJSON[T any](value *T) []any { return []any{JSON{value}} }

// JSON stores a value as JSON text. To be scanned into, it must hold a pointer.
type JSON struct{ V any }

// Value implements [driver.Valuer].
func (j JSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.V)
	return string(text), err
}

// Scan implements [database/sql.Scanner].
func (j JSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return i18n.Errorf("a JSON column holds %T", column)
	}
	return json.Unmarshal([]byte(text), j.V)
}

// Time scans a column of Unix milliseconds.
type Time struct{ T *time.Time }

// Scan implements [database/sql.Scanner].
func (t Time) Scan(column any) error {
	millis, ok := column.(int64)
	if !ok {
		return i18n.Errorf("a time column holds %T", column)
	}
	*t.T = time.UnixMilli(millis)
	return nil
}

// NewID returns 80 random bits, spelled so that they can be typed and can name a file.
func NewID() string { return strings.ToLower(rand.Text()[:16]) }
