// Package store opens Steward's data folder and the SQLite file in it, and keeps its schema
// current. Each service owns the SQL for its own tables. Nothing here destroys data: what is
// damaged or replaced is set aside.
//
// Statements take no context. They are short and local, and a task that
// is stopped must still record that it was.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/protocol"
)

const busyTimeout = "busy_timeout(30000)"

// A DB is the database, shared by every process that uses one data folder.
// A commit through the embedded pool survives a crash, but perhaps not a power cut.
type DB struct {
	*sql.DB
	synced *sql.DB
	users  *flock.Flock
	// Home is the data folder.
	Home string
	// Noticed is what opening it had to do that the user should know of.
	Noticed []protocol.Notice
}

// Open opens the database in the data folder, creating or upgrading it as needed.
// It sets a damaged one aside, and refuses a newer one with [ErrNewer].
func Open(home string) (*DB, error) { return open(home, migrations) }

func open(home string, files fs.FS) (*DB, error) {
	d, err := enter(home)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	db, err := connect(d.path(Database))
	if err != nil {
		return nil, err
	}
	if err = d.prepare(db, files); err == nil {
		err = d.users.RLock()
	}
	if err != nil {
		_ = db.disconnect()
		return nil, i18n.Errorf("cannot open %s: %w", d.path(Database), err)
	}
	db.users, db.Home, db.Noticed = d.users, home, d.noticed
	clearStaging(home)
	return db, nil
}

// prepare makes the database ready for its first use by this process.
func (d *door) prepare(db *DB, files fs.FS) error {
	s, err := schemaOf(db.DB, files)
	if err != nil {
		return err
	}
	path := d.path(Database)
	if !d.alone {
		return d.examine(db, s)
	} else if isSealed(path, s.latest()) && db.Ping() == nil {
		return nil
	}
	if err := d.examine(db, s); err != nil {
		return err
	}
	seal{Checked: time.Now(), Version: s.latest()}.write(path)
	return nil
}

// examine upgrades a database that is old, sets one aside that is damaged, and refuses one that is newer.
func (d *door) examine(db *DB, s schema) error {
	version, err := inspect(d.path(Database), s.latest(), d.alone)
	if vaulted, _ := names(d.path(Vault), anyName); err == nil && version == 0 && len(vaulted) > 0 {
		err = ErrDamaged // a new database would not list the vault's files, and no one could restore them
	}
	switch damaged := errors.Is(err, ErrDamaged); {
	case errors.Is(err, ErrNewer):
		return i18n.Errorf("%w. Nothing was changed. Install the latest version of Steward to use it", err)
	case damaged && !d.alone:
		return i18n.Errorf("%w. Close every other Steward and start again, and it will be set aside", err)
	case damaged:
		if err := d.setDamagedAside(); err != nil {
			return i18n.Errorf("it is damaged, and cannot be set aside: %w", err)
		}
		return s.migrate()
	case err != nil:
		return err
	case version == s.latest():
		return db.Ping() // here, since two processes cannot switch a copied file to WAL at once
	case !d.alone:
		return i18n.New("an older version of Steward is using it. Close that one, and start again")
	}
	return db.upgrade(s, d.path(Database), version)
}

// connect does not touch the file until the first statement.
func connect(path string) (*DB, error) {
	damaged := func() { breakSeal(path) }
	quick, err := openPool(source(path, "NORMAL"), damaged)
	if err != nil {
		return nil, err
	}
	synced, err := openPool(source(path, "FULL"), damaged)
	if err != nil {
		return nil, errors.Join(err, quick.Close())
	}
	return &DB{DB: quick, synced: synced}, nil
}

func source(path, synchronous string) string {
	return URI(path, url.Values{
		"_txlock": {"immediate"}, // a writer that waits its turn at BEGIN cannot deadlock later
		// Every write zeroes what it frees, or a row that is deleted would live on in its earlier versions.
		"_pragma": {busyTimeout, "journal_mode(WAL)", "foreign_keys(ON)", "secure_delete(ON)", "synchronous(" + synchronous + ")"},
	})
}

// URI names an SQLite file for the driver.
func URI(path string, options url.Values) string {
	if path = filepath.ToSlash(path); strings.HasPrefix(path, "//") {
		path = "//" + path // or SQLite takes the server of a share for the URI's host
	}
	return "file:" + (&url.URL{Path: path}).EscapedPath() + "?" + options.Encode()
}

// Close closes the database.
func (db *DB) Close() error {
	if db.users == nil || !db.users.RLocked() { // it is no data folder's, or is closed already
		return db.disconnect()
	}
	return errors.Join(db.closeSealed(), db.users.Close())
}

func (db *DB) disconnect() error { return errors.Join(db.synced.Close(), db.DB.Close()) }

// Write runs f in a transaction, and commits unless f fails.
func (db *DB) Write(f func(*sql.Tx) error) error { return transact(db.DB, f) }

// WriteSynced is like [DB.Write], and returns only when the commit is on the disk.
func (db *DB) WriteSynced(f func(*sql.Tx) error) error { return transact(db.synced, f) }

// ExecSynced runs one statement, and returns only when its commit is on the disk.
func (db *DB) ExecSynced(query string, args ...any) error {
	_, err := db.synced.Exec(query, args...)
	return err
}

// EmptyLog moves the write-ahead log into the database, and cuts off the earlier versions of pages that it holds.
// Writers wait meanwhile, so it gives way to a long read such as a backup's. Closing the database empties it too.
func (db *DB) EmptyLog() error {
	ctx := context.Background()
	conn, err := db.synced.Conn(ctx)
	if err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, `PRAGMA busy_timeout(1000); PRAGMA wal_checkpoint(TRUNCATE)`)
	_, resetErr := conn.ExecContext(ctx, `PRAGMA `+busyTimeout)
	return errors.Join(err, resetErr, conn.Close())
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
