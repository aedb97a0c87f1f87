// Package postgres is the [index.Store] that several computers share: PostgreSQL with pgvector.
//
// Its errors are clauses for the user, and never hold the password.
package postgres

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	_ "embed" // for the schema
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"steward/internal/i18n"
)

//go:embed schema.sql
var tables string

const (
	// version is the one that schema.sql records.
	version         = 1
	librarySchema   = "steward"
	connectPatience = 10 * time.Second
	// setUpLock is the advisory lock under which tables and indexes are made. It spells "steward".
	setUpLock = 0x73746577617264
)

// A Store is an [index.Store] in one schema of a database.
type Store struct {
	pool *pgxpool.Pool
	// server is the host and port, for errors.
	server string
	schema string
	// These say how the first connection was made.
	encrypted, hasPassword bool
}

// Open connects to the library in the database at a URL, and makes its tables if it is the first to do so.
// The password, unless empty, takes the place of any in the URL.
func Open(ctx context.Context, url, password string) (*Store, error) {
	return open(ctx, url, password, librarySchema)
}

// OpenScratch is like [Open] for an empty store beside the library, which closing deletes.
func OpenScratch(ctx context.Context, url, password string) (*Store, error) {
	return open(ctx, url, password, librarySchema+"_scratch_"+strings.ToLower(rand.Text()))
}

func open(ctx context.Context, url, password, schema string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil { // its words may quote the URL
		return nil, i18n.New("the shared library's address is not valid; check its port, its options and any certificate files that it names")
	}
	conn := config.ConnConfig
	conn.Password = cmp.Or(password, conn.Password)
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectPatience)
	conn.RuntimeParams["application_name"] = "Steward"
	s := &Store{server: fmt.Sprint(conn.Host, ":", conn.Port), schema: schema, hasPassword: conn.Password != ""}

	searchPath, err := s.setUp(ctx, conn)
	if err != nil {
		return nil, s.explain(err)
	}
	// A plan that is made for any scope suits none, and compiling one takes longer than a search. At the default cost
	// of a page, which is a spinning disk's, the planner would compare many thousands of vectors before it used HNSW.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET search_path = `+searchPath+`; SET plan_cache_mode = force_custom_plan; SET jit = off;
			SET random_page_cost = 1.1; SET hnsw.iterative_scan = relaxed_order; SET hnsw.ef_search = 100`)
		return err
	}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

// setUp makes what the database lacks, and returns the schemas of the tables and of pgvector.
func (s *Store) setUp(ctx context.Context, config *pgx.ConnConfig) (searchPath string, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, s.encrypted = conn.PgConn().Conn().(*tls.Conn)
	if encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" {
		return "", refusal{i18n.Errorf("its database has the encoding %s; make one with ENCODING 'UTF8'", encoding)}
	}
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if err := lockSetUp(ctx, tx); err != nil {
			return err
		}
		extension, err := needPgvector(ctx, tx)
		if err != nil {
			return err
		}
		searchPath = s.schema + ", " + extension
		return s.needTables(ctx, tx, searchPath)
	})
	return searchPath, err
}

func lockSetUp(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(setUpLock))
	return err
}

// needPgvector returns the schema of the extension, which it switches on if it may.
func needPgvector(ctx context.Context, tx pgx.Tx) (schema string, err error) {
	var available bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_available_extensions WHERE name = 'vector')`).Scan(&available); err != nil {
		return "", err
	} else if !available {
		return "", refusal{i18n.New("its server lacks the extension pgvector; install version 0.8 or later there")}
	}
	if _, err := tx.Exec(ctx, `CREATE EXTENSION IF NOT EXISTS vector`); codeOf(err) == insufficientPrivilege {
		return "", refusal{i18n.New("pgvector is not switched on in its database; have an administrator run CREATE EXTENSION vector there")}
	} else if err != nil {
		return "", err
	}
	var installed string
	var recent bool
	err = tx.QueryRow(ctx, `
		SELECT extnamespace::regnamespace::text, extversion, string_to_array(substring(extversion FROM '\d+\.\d+'), '.')::int[] >= '{0,8}'
		FROM pg_extension WHERE extname = 'vector'`).Scan(&schema, &installed, &recent)
	if err == nil && !recent {
		err = refusal{i18n.Errorf("its pgvector is version %s; install 0.8 or later, and run ALTER EXTENSION vector UPDATE", installed)}
	}
	return schema, err
}

func (s *Store) needTables(ctx context.Context, tx pgx.Tx, searchPath string) error {
	var hasSchema, hasTables bool
	err := tx.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1),
			EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'version')`, s.schema).Scan(&hasSchema, &hasTables)
	if err != nil {
		return err
	}
	if !hasTables {
		statements := `SET search_path = ` + searchPath + `;` + tables
		if !hasSchema { // IF NOT EXISTS would need the right to make one
			statements = `CREATE SCHEMA ` + s.schema + `;` + statements
		}
		_, err := tx.Exec(ctx, statements)
		return err
	}
	var found int
	if err = tx.QueryRow(ctx, `SELECT version FROM `+s.schema+`.version`).Scan(&found); found > version {
		return refusal{i18n.New("a newer Steward set it up; update Steward on this computer")}
	}
	return err
}

// Encrypted reports whether the connection has TLS.
func (s *Store) Encrypted() bool { return s.encrypted }

// Close waits for the calls under way.
func (s *Store) Close() error {
	defer s.pool.Close()
	if s.schema == librarySchema {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectPatience)
	defer cancel()
	_, err := s.pool.Exec(ctx, `DROP SCHEMA `+s.schema+` CASCADE`)
	return s.explain(err)
}

// change runs a transaction.
func (s *Store) change(ctx context.Context, do func(pgx.Tx) error) error {
	return s.explain(pgx.BeginFunc(ctx, s.pool, do))
}

// query returns a value for each row. Fields says where in it the columns go.
func query[T any](ctx context.Context, s *Store, fields func(*T) []any, sql string, args ...any) ([]T, error) {
	rows, _ := s.pool.Query(ctx, sql, args...) // the rows hold the error
	values, err := pgx.AppendRows([]T(nil), rows, func(row pgx.CollectableRow) (value T, err error) {
		err = row.Scan(fields(&value)...)
		return value, err
	})
	return values, s.explain(err)
}
