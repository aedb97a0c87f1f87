package index_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/index"
	"steward/internal/index/indextest"
)

var must = disktest.Must

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "index #1", "library.db") }

func open(t *testing.T, path string) index.Store {
	t.Helper()
	store, err := index.OpenSQLite(path)
	must(t, err)
	t.Cleanup(func() { store.Close() })
	return store
}

func put(t *testing.T, store index.Store, path string, texts ...string) int64 {
	t.Helper()
	var chunks []index.Chunk
	for _, text := range texts {
		chunks = append(chunks, index.Chunk{Page: 1, Text: text})
	}
	id, err := store.Put(t.Context(), index.Document{Collection: "home", Machine: "desk", Path: path}, chunks)
	must(t, err)
	return id
}

// putVectors returns a document that has a chunk for each, and those chunks.
func putVectors(t *testing.T, store index.Store, path string, vectors ...[]float32) (document int64, ids []int64) {
	document = put(t, store, path, slices.Repeat([]string{path}, len(vectors))...)
	chunks, err := store.Chunks(t.Context(), document, index.Passage)
	must(t, err)
	for _, c := range chunks {
		ids = append(ids, c.ID)
	}
	must(t, store.SetVectors(t.Context(), "model", ids, vectors))
	return document, ids
}

func nearest(t *testing.T, store index.Store, vector []float32, limit int) (chunks []int64) {
	matches, err := store.Nearest(t.Context(), "model", vector, index.Scope{}, limit)
	must(t, err)
	for _, m := range matches {
		chunks = append(chunks, m.Chunk)
	}
	return chunks
}

func TestSQLite(t *testing.T) {
	indextest.Run(t, func(t *testing.T) index.Store { return open(t, newPath(t)) })
}

// Two openings share nothing but the file, as two processes do.
func TestEachOpeningSeesTheOthersVectors(t *testing.T) {
	path := newPath(t)
	window, command := open(t, path), open(t, path)
	east := []float32{1, 0}
	_, far := putVectors(t, window, "far", []float32{0, 1})
	for _, crowd := range []int{1, 150, 600} { // more than the candidates, and then more than may be stale
		document, near := putVectors(t, command, "near", slices.Repeat([][]float32{east}, crowd)...)
		if got := nearest(t, window, east, 1); !slices.Equal(got, near[:1]) {
			t.Errorf("with %d added, the nearest is %v", crowd, got)
		}
		must(t, command.Remove(t.Context(), document))
		if got := nearest(t, window, east, 1); !slices.Equal(got, far) {
			t.Errorf("with %d removed, the nearest is %v", crowd, got)
		}
	}
}

func TestAModelChangesItsWidthOnlyOnceItsVectorsAreGone(t *testing.T) {
	store := open(t, newPath(t))
	document, chunks := putVectors(t, store, "a", []float32{1, 0})
	wider := []float32{1, 0, 0}
	if err := store.SetVectors(t.Context(), "model", chunks, [][]float32{wider}); err == nil {
		t.Error("two widths were mixed")
	}
	must(t, store.Remove(t.Context(), document))
	if _, chunks = putVectors(t, store, "b", wider); !slices.Equal(nearest(t, store, wider, 1), chunks) {
		t.Error("the wider vector is not found")
	}
}

func TestSketchesKeepTheNearestOfVectorsThatLeanOneWay(t *testing.T) {
	for _, dimensions := range []int{101, 1536} {
		random := rand.New(rand.NewPCG(1, 2))
		vectors := make([][]float32, 400)
		for i := range vectors {
			for d := range dimensions {
				vectors[i] = append(vectors[i], float32(float64(d%3-1)*2+random.NormFloat64()))
			}
		}
		store := open(t, newPath(t))
		_, want := putVectors(t, store, "a", vectors...)
		cosines := map[int64]float64{}
		for i, chunk := range want {
			cosines[chunk] = index.Cosine(vectors[0], vectors[i])
		}
		slices.SortFunc(want, func(a, b int64) int { return cmp.Compare(cosines[b], cosines[a]) })
		if got := nearest(t, store, vectors[0], 5); !slices.Equal(got, want[:5]) {
			t.Errorf("in %d dimensions the nearest are %v, want %v", dimensions, got, want[:5])
		}
	}
}

func TestRemovedTextLeavesTheFiles(t *testing.T) {
	for _, others := range []int{1, 600} { // for each way of erasing
		for _, how := range []string{"removed", "replaced"} {
			path := newPath(t)
			store := open(t, path)
			put(t, store, "others", slices.Repeat([]string{"plain words"}, others)...)
			document := put(t, store, "diary", "xyzzy7plugh is the password")
			held := func() bool {
				database, _ := os.ReadFile(path)
				log, _ := os.ReadFile(path + "-wal")
				return bytes.Contains(append(database, log...), []byte("zzy7plugh"))
			}
			if !held() {
				t.Fatal("the text cannot be seen in the files")
			}
			if how == "removed" {
				must(t, store.Remove(t.Context(), document))
			} else {
				put(t, store, "diary", "nothing")
			}
			if held() {
				t.Errorf("beside %d others, text that was %s is still there", others, how)
			}
		}
	}
}

func setVersion(t *testing.T, path string) {
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.Exec(`PRAGMA user_version = 2`)
	must(t, cmp.Or(err, db.Close()))
}

func TestAnUnusableFileStartsAgain(t *testing.T) {
	for name, spoil := range map[string]func(path string){
		"no database":     func(path string) { must(t, os.WriteFile(path, bytes.Repeat([]byte("junk"), 2000), 0o600)) },
		"cut short":       func(path string) { must(t, os.Truncate(path, 5000)) },
		"another version": func(path string) { setVersion(t, path) },
	} {
		path := newPath(t)
		store := open(t, path)
		put(t, store, "old", "rent")
		must(t, store.Close())
		spoil(path)
		store = open(t, path)
		put(t, store, "new", "rent")
		if got := search(t, index.Searcher{Store: store}, index.Query{Text: "rent"}); got != "new" {
			t.Errorf("%s: found %q", name, got)
		}
	}
}

func TestDamageDeepInTheFileIsMendedAtTheNextOpening(t *testing.T) {
	path := newPath(t)
	store := open(t, path)
	var texts []string
	for i := range 200 {
		texts = append(texts, fmt.Sprint("rent ", i, strings.Repeat(" due", 100)))
	}
	put(t, store, "a", texts...)
	must(t, store.Close())
	file, err := os.ReadFile(path)
	must(t, err)
	clear(file[bytes.Index(file, []byte("rent 100 due"))&^4095:][:4096])
	must(t, os.WriteFile(path, file, 0o600))

	store = open(t, path)
	if _, err := (index.Searcher{Store: store}).Search(t.Context(), index.Query{Text: "100"}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Fatalf("got %v", err)
	}
	if _, err := index.OpenSQLite(path); err == nil || !strings.Contains(err.Error(), "another Steward") {
		t.Fatalf("while it is in use, got %v", err)
	}
	must(t, store.Close())
	expect(t, index.Searcher{Store: open(t, path)}, "100", 0, "")
}
