package knowledge

import (
	"context"
	"database/sql"
	"io"

	"steward/internal/i18n"
	"steward/protocol"
)

// AddPage is like [Library.Add] for a web page, which it fetches now. One that cannot be had, or read, is not added.
func (l *Library) AddPage(ctx context.Context, name string, source protocol.CollectionSource) error {
	page, err := l.Fetch(ctx, source)
	if err != nil {
		return err
	}
	page.MaxBytes = 1 // its first page will do
	if _, err := l.Parse(ctx, page); err != nil {
		return i18n.Errorf("what the server sent cannot be read: %w", err)
	}
	content, err := io.ReadAll(io.NewSectionReader(page.File, 0, page.Size))
	if err != nil {
		return err
	}
	return l.add(name, []protocol.CollectionSource{source}, func(tx *sql.Tx, name string) error {
		var n int64
		err := tx.QueryRow(`UPDATE collection_sources SET due = 0 WHERE collection = ? AND address = ? RETURNING n`, name, source.Address).Scan(&n)
		if err != nil {
			return err
		}
		return putContent(tx, n, page.Name, content)
	})
}
