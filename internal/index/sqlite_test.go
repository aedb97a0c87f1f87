package index_test

import (
	"path/filepath"
	"testing"

	"steward/internal/index"
	"steward/internal/index/indextest"
)

func TestSQLite(t *testing.T) {
	indextest.Run(t, func(t *testing.T) index.Store {
		store, err := index.OpenSQLite(filepath.Join(t.TempDir(), "index", "library.db"))
		if err != nil {
			t.Fatal(err)
		}
		return store
	})
}
