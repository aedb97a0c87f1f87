// Package pgtest gives tests databases on the server that build/linux/postgres.sh starts.
package pgtest

import (
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Server returns the address of the server's first database, with its owner's password. Without one, the test is skipped.
func Server(t testing.TB) *url.URL {
	t.Helper()
	server := os.Getenv("STEWARD_TEST_POSTGRES")
	if server == "" {
		t.Skip("it needs PostgreSQL: run it through build/linux/postgres.sh, as make test does")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// Database returns the address of a new database, made with those options of CREATE DATABASE.
func Database(t testing.TB, options ...string) *url.URL {
	t.Helper()
	address, name := Server(t), Name()
	Exec(t, address, "CREATE DATABASE "+name+" "+strings.Join(options, " "))
	address.Path = "/" + name
	return address
}

// Name returns a new name for a database or a role.
func Name() string { return "test_" + strings.ToLower(rand.Text()) }

// Exec runs statements on a connection of their own.
func Exec(t testing.TB, address *url.URL, statements string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address.String())
	if err != nil {
		t.Fatal(err)
	}
	_, err = conn.Exec(t.Context(), statements)
	if err := errors.Join(err, conn.Close(t.Context())); err != nil {
		t.Fatal(err)
	}
}
