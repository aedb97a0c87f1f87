// Package storetest gives tests a data folder, without the cost of migrating a database for each.
package storetest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"steward/internal/disktest"
	"steward/internal/store"
)

// Home returns a new data folder whose database is empty and up to date.
func Home(t testing.TB) string {
	t.Helper()
	database, err := migrated()
	disktest.Must(t, err)
	return disktest.Dir(t, disktest.Files{store.Database: string(database)})
}

var migrated = sync.OnceValues(func() ([]byte, error) {
	home, err := os.MkdirTemp("", "steward-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home) //nolint:errcheck // it is among the temporary files
	db, err := store.Open(home)
	if err == nil {
		err = db.Close()
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(home, store.Database))
})
