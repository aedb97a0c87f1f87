package index

import (
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"unicode"

	"github.com/gofrs/flock"
	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"steward/internal/i18n"
	"steward/internal/store"
)

//go:embed schema.sql
var schema string

// termsEdition rises with each change to the terms that a text gives.
const termsEdition = "2"

// damagedSuffix names the file that tells the next opening of damage that a statement came upon.
const damagedSuffix = "-damaged"

// readersAtOnce is how many of a question's terms are looked up side by side.
const readersAtOnce = 4

var errUnusable = errors.New("the index is damaged or of another edition")

// edition marks a file that this program can use. Terms count, since FTS5 needs a row's very terms to delete it.
func edition() int32 {
	return int32(crc32.ChecksumIEEE([]byte(schema+termsEdition+unicode.Version+norm.Version))>>1 | 1)
}

type sqliteStore struct {
	path string
	// The one writer's turn is awaited in Go, where waiting is fair and can be cancelled.
	readers, writer *sql.DB
	users           *flock.Flock
	sketches        sketchCache
}

// OpenSQLite opens the index in a file, which it makes if need be. One that is damaged,
// or that another version made, starts again empty.
func OpenSQLite(path string) (Store, error) {
	s := &sqliteStore{path: path, users: flock.New(path + "-users")}
	if err := s.open(); err != nil {
		return nil, i18n.Errorf("cannot open the search index: %w", errors.Join(err, s.users.Close()))
	}
	return s, nil
}

func (s *sqliteStore) open() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	door := flock.New(s.path + "-door")
	if err := door.Lock(); err != nil {
		return err
	}
	defer door.Close()
	err := s.connect()
	if errors.Is(err, errUnusable) || isDamage(err) {
		if err = s.discard(); err == nil {
			err = s.connect()
		}
	}
	return err
}

func (s *sqliteStore) connect() (err error) {
	if _, err := os.Stat(s.path + damagedSuffix); err == nil {
		return errUnusable
	}
	source := store.URI(s.path, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(60000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(ON)", "secure_delete(ON)"},
	})
	if s.writer, err = sql.Open("sqlite", source); err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	if err = s.prepare(); err == nil {
		err = s.users.RLock()
	}
	if err == nil {
		s.readers, err = sql.Open("sqlite", source)
	}
	if err != nil {
		return errors.Join(err, s.writer.Close())
	}
	s.readers.SetMaxIdleConns(readersAtOnce + 1) // and one for the vectors
	return nil
}

func (s *sqliteStore) prepare() error {
	var version, tables int32
	err := s.writer.QueryRow(`SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`).Scan(&version, &tables)
	switch {
	case err != nil:
		return err
	case tables == 0:
		_, err = s.writer.Exec(fmt.Sprintf("BEGIN; %s PRAGMA user_version = %d; COMMIT", schema, edition()))
		return err
	case version != edition():
		return errUnusable
	}
	return nil
}

func (s *sqliteStore) discard() error {
	if alone, err := s.users.TryLock(); err != nil {
		return err
	} else if !alone {
		return i18n.New("it must be made again, and another Steward is using it. Close that one")
	}
	for _, suffix := range []string{"-wal", "-shm", "", damagedSuffix} {
		if err := os.Remove(s.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.users.Unlock()
}

func (s *sqliteStore) Close() error {
	return errors.Join(s.readers.Close(), s.writer.Close(), s.users.Close())
}

func isDamage(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && (cause.Code()&0xff == sqlite3.SQLITE_CORRUPT || cause.Code()&0xff == sqlite3.SQLITE_NOTADB)
}

// A transaction runs statements until one fails. After that the rest do nothing, and nothing is committed.
type transaction struct {
	ctx context.Context
	tx  *sql.Tx
	err error
	// erased is set once text has been deleted.
	erased bool
}

// read runs f on one state of the index, whatever is written meanwhile.
func (s *sqliteStore) read(ctx context.Context, f func(*transaction)) error {
	return s.transact(ctx, s.readers, f)
}

func (s *sqliteStore) write(ctx context.Context, f func(*transaction)) error {
	return s.transact(ctx, s.writer, f)
}

func (s *sqliteStore) transact(ctx context.Context, pool *sql.DB, f func(*transaction)) error {
	t := &transaction{ctx: ctx}
	if t.tx, t.err = pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: pool == s.readers}); t.err == nil {
		defer t.tx.Rollback()
		if f(t); t.err == nil {
			t.err = t.tx.Commit()
		}
	}
	switch {
	case isDamage(t.err):
		damage := errors.Join(t.err, os.WriteFile(s.path+damagedSuffix, nil, 0o600))
		return i18n.Errorf("the search index is damaged, and will be made again when Steward next starts: %w", damage)
	case t.err != nil && ctx.Err() != nil:
		return ctx.Err()
	case t.err == nil && t.erased:
		// The log still holds the text. A long read may keep it there until the next deletion, or the last Close.
		_, _ = pool.Exec(`PRAGMA busy_timeout(1000); PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout(60000)`)
	}
	return t.err
}

func (t *transaction) exec(query string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.ExecContext(t.ctx, query, args...)
	}
}

// number returns the one value that a statement gives, or 0 if it gives no row.
func (t *transaction) number(query string, args ...any) (n int64) {
	t.each([]any{&n}, func() {}, query, args...)
	return n
}

// each scans every row into the columns, and then calls visit.
func (t *transaction) each(columns []any, visit func(), query string, args ...any) {
	if t.err != nil {
		return
	}
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		t.err = err
		return
	}
	defer rows.Close()
	for rows.Next() {
		if t.err = rows.Scan(columns...); t.err != nil {
			return
		}
		visit()
	}
	t.err = rows.Err()
}

// collect returns a value for each row, scanned into the fields that columns names.
func collect[T any](t *transaction, columns func(*T) []any, query string, args ...any) (all []T) {
	var row T
	t.each(columns(&row), func() { all = append(all, row) }, query, args...)
	return all
}

// list makes one argument of many, for json_each.
func list[T int64 | string](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // which cannot fail for these types
	return string(text)
}
