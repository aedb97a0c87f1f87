package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"

	"steward/internal/i18n"
)

// A released migration is never edited: add the next number instead.
//
//go:embed migrations/*.sql
var migrations embed.FS

// A schema is the numbered migrations that build one database.
type schema struct{ *goose.Provider }

func schemaOf(db *sql.DB, files fs.FS) (schema, error) {
	files, err := fs.Sub(files, "migrations")
	if err != nil {
		return schema{}, err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	return schema{provider}, err
}

func (s schema) latest() int64 {
	sources := s.ListSources()
	return sources[len(sources)-1].Version
}

func (s schema) migrate() error {
	_, err := s.Up(context.Background())
	return err
}

// upgrade keeps a copy of a database that has a version, and migrates it.
func (db *DB) upgrade(s schema, path string, version int64) error {
	if version > 0 {
		backup := fmt.Sprintf("%s.v%d.bak", path, version)
		err := os.RemoveAll(backup) // left by an upgrade that did not finish
		if err == nil {
			err = db.CopyTo(context.Background(), backup)
		}
		if err != nil {
			return i18n.Errorf("cannot back it up before upgrading it: %w", err)
		}
	}
	return s.migrate()
}

// CopyTo writes the database, as it is at one moment, to a new file. It holds up no writer.
func (db *DB) CopyTo(ctx context.Context, path string) error {
	_, err := db.synced.ExecContext(ctx, "VACUUM INTO ?", path)
	return asDamage(err)
}
