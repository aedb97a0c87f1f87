package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

// A released migration is never edited: add the next number instead.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate holds a file lock, since the window and a command may start together.
func migrate(db *sql.DB, path string, files fs.FS) error {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	files, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	ctx := context.Background()
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil || current == latest:
		return err
	case current > latest:
		return errors.New("a newer version of Steward wrote it; install that version")
	case current > 0:
		if err := backUp(db, fmt.Sprintf("%s.v%d.bak", path, current)); err != nil {
			return fmt.Errorf("cannot back it up before upgrading it: %w", err)
		}
	}
	_, err = provider.Up(ctx)
	return err
}

func backUp(db *sql.DB, path string) error {
	if err := os.RemoveAll(path); err != nil { // left by an upgrade that did not finish
		return err
	}
	_, err := db.Exec("VACUUM INTO ?", path)
	return err
}
