// Package store opens Steward's SQLite file and keeps its schema current.
// Each service owns the SQL for its own tables.
//
// Nothing here takes a context. Statements are short and local, and a task that
// is stopped must still record that it was.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// A DB is the database, shared by every process that uses one data folder.
// A commit through the embedded pool survives a crash, but perhaps not a power cut.
type DB struct {
	*sql.DB
	synced *sql.DB
}

// Open opens the database in the data folder, creating or upgrading it as needed.
func Open(home string) (*DB, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data folder: %w", err)
	}
	path := filepath.Join(home, "steward.db")
	quick, err := sql.Open("sqlite", source(path, "NORMAL"))
	if err != nil {
		return nil, err
	}
	synced, err := sql.Open("sqlite", source(path, "FULL"))
	if err != nil {
		return nil, errors.Join(err, quick.Close())
	}
	db := &DB{quick, synced}
	if err := migrate(quick, path, migrations); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return db, nil
}

func source(path, synchronous string) string {
	options := url.Values{
		"_txlock": {"immediate"}, // a writer that waits its turn at BEGIN cannot deadlock later
		"_pragma": {"busy_timeout(30000)", "journal_mode(WAL)", "foreign_keys(ON)", "synchronous(" + synchronous + ")"},
	}
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?" + options.Encode()
}

// Close closes the database.
func (db *DB) Close() error { return errors.Join(db.synced.Close(), db.DB.Close()) }

// Write runs f in a transaction, and commits unless f fails.
func (db *DB) Write(f func(*sql.Tx) error) error { return transact(db.DB, f) }

// WriteSynced is like [DB.Write], and returns only when the commit is on the disk.
func (db *DB) WriteSynced(f func(*sql.Tx) error) error { return transact(db.synced, f) }

// ExecSynced runs one statement, and returns only when its commit is on the disk.
func (db *DB) ExecSynced(query string, args ...any) error {
	_, err := db.synced.Exec(query, args...)
	return err
}

func transact(pool *sql.DB, f func(*sql.Tx) error) error {
	tx, err := pool.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}
