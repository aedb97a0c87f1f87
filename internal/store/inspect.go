package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"steward/internal/i18n"
)

var (
	// ErrNewer means that a later release wrote the database.
	ErrNewer = i18n.New("a newer version of Steward wrote it")
	// ErrDamaged means that the file is not a sound database of Steward's.
	ErrDamaged = i18n.New("it is damaged")
)

// inspect returns the version of the database, which is 0 if it has yet to be made, or fails
// with [ErrNewer] or [ErrDamaged]. It changes no byte: an ordinary connection would fold the
// log into the database as it closed. Only a database that no one is using is read through.
func inspect(path string, latest int64, unused bool) (version int64, err error) {
	info, err := os.Stat(path)
	switch {
	case !exists(path) && !exists(path+"-wal"):
		return 0, nil
	case !exists(path) || err == nil && info.Size() == 0: // SQLite would start afresh, and delete the log
		return 0, ErrDamaged
	case err != nil:
		return 0, err
	}
	// With writable_schema, a later release's SQL that this SQLite cannot parse does not pass for damage.
	options := url.Values{"mode": {"ro"}, "_pragma": {busyTimeout, "writable_schema(ON)"}}
	if unused && !exists(path+"-wal") {
		options.Set("immutable", "1")
	} else if unused && exists(path+"-shm") {
		options.Set("readonly_shm", "1")
	}
	db, err := sql.Open("sqlite", URI(path, options))
	if err != nil {
		return 0, err
	}
	defer db.Close()
	db.SetMaxOpenConns(1)

	if version, err = versionOf(db); err != nil {
		return 0, asDamage(err)
	} else if version > latest {
		return 0, ErrNewer
	}
	if _, err = db.Exec(`PRAGMA writable_schema = RESET`); err == nil && unused {
		err = check(db, "quick_check")
	}
	return version, asDamage(err)
}

func versionOf(db *sql.DB) (version int64, err error) {
	var tables, ours int
	err = db.QueryRow(`SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`).Scan(&tables, &ours)
	switch {
	case err != nil || tables == 0:
		return 0, err
	case ours == 0:
		return 0, ErrDamaged
	}
	err = db.QueryRow(`SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	return version, err
}

// Check reads the whole database, and fails with [ErrDamaged] unless it is sound.
func (db *DB) Check() error {
	err := asDamage(check(db.DB, "integrity_check"))
	if errors.Is(err, ErrDamaged) && db.Home != "" {
		breakSeal(filepath.Join(db.Home, Database))
	}
	return err
}

func check(db *sql.DB, pragma string) error {
	var verdict string
	err := db.QueryRow(fmt.Sprintf(`PRAGMA %s(1)`, pragma)).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return ErrDamaged
	}
	return err
}

// asDamage tells a bad file from one that cannot be read just now, which must stay where it is.
// Our statements are fixed, so an error in SQL means that the schema is not what we wrote.
func asDamage(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		switch cause.Code() & 0xff {
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR:
			return ErrDamaged
		}
	}
	return err
}
