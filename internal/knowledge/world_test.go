package knowledge

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/embed/embedtest"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/protocol"
)

type files = disktest.Files

var must = disktest.Must

// A world is a library with real folders, a real database and a real index. Only the encoder is a stand-in.
type world struct {
	testing.TB
	*Library
	root, home string
	store      index.Store
	encoder    *embedtest.Encoder
	opened     atomic.Int64
	// changed has a token after each change.
	changed chan struct{}

	mu      sync.Mutex
	granted []string
}

// newWorld has no collection yet. Its data folder is within its root, as data/.
func newWorld(t testing.TB, content files) *world {
	w := &world{TB: t, root: disktest.Dir(t, content), encoder: &embedtest.Encoder{}, changed: make(chan struct{}, 1)}
	w.home = w.path("data")
	db, err := store.Open(w.home)
	must(t, err)
	w.store, err = index.OpenSQLite(filepath.Join(w.home, store.Index, "library.db"))
	must(t, err)
	reader := document.NewReader()
	openFile = func(path string) (*os.File, error) {
		w.opened.Add(1)
		return pathguard.Open(path)
	}
	t.Cleanup(func() {
		openFile, isOnlineOnly = pathguard.Open, pathguard.OnlineOnly
		_, _, _ = reader.Close(), w.store.Close(), db.Close()
	})
	w.Library = &Library{
		DB: db, Folder: filepath.Join(w.home, store.Index, "turns"), Parse: reader.Read,
		Index:   func(context.Context) (index.Store, error) { return w.store, nil },
		Machine: func() (string, error) { return "here", nil },
		Guard:   func() (*pathguard.Guard, error) { return pathguard.New(w.home, w.home) },
		Grants: func() ([]string, error) {
			w.mu.Lock()
			defer w.mu.Unlock()
			return w.granted, nil
		},
		Models:   func() embed.Models { return embed.Models{Encoder: w.encoder} },
		Download: func(context.Context, func(protocol.Progress)) (embed.Models, error) { return w.Models(), nil },
		Changed:  func() { signal(w.changed) },
	}
	return w
}

// Name is the test's, and not the library's.
func (w *world) Name() string { return w.TB.Name() }

func (w *world) path(name string) string { return filepath.Join(w.root, name) }

func (w *world) short(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, w.root+string(filepath.Separator)))
}

func (w *world) grant(names ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.granted = nil
	for _, name := range names {
		w.granted = append(w.granted, w.path(name))
	}
}

func (w *world) add(collection string, names ...string) *world {
	w.Helper()
	for _, name := range names {
		must(w, w.Add(collection, []protocol.CollectionSource{{Kind: protocol.SourceFolder, Address: w.path(name)}}))
	}
	return w
}

func quietly(protocol.Activity, protocol.Progress) {}

// update runs a pass over every collection, and returns how many files it opened and how many passages it embedded.
func (w *world) update() (opened, embedded int64) {
	w.Helper()
	opened, embedded = w.opened.Load(), w.encoder.Texts.Load()
	must(w, (&pass{Library: w.Library, wanted: func(collection) bool { return true }}).run(w.Context()))
	return w.opened.Load() - opened, w.encoder.Texts.Load() - embedded
}

func (w *world) wantUpdate(when string, opened, embedded int64) {
	w.Helper()
	if o, e := w.update(); o != opened || e != embedded {
		w.Errorf("%s: opened %d files and embedded %d passages, want %d and %d", when, o, e, opened, embedded)
	}
}

func (w *world) first() protocol.Collection {
	w.Helper()
	all, err := w.Collections(w.Context())
	must(w, err)
	return all[0]
}

// states has the state of each file, and after it any problem.
func (w *world) states(collection string) map[string]string {
	w.Helper()
	listed, err := w.Files(w.Context(), collection)
	must(w, err)
	states := map[string]string{}
	for _, file := range listed {
		states[w.short(file.Path)] = strings.TrimSpace(string(file.State) + " " + file.Problem)
	}
	return states
}

// held returns the documents that have a word in the index, and found those of them that a search may give.
func (w *world) held(word string) []string {
	return w.search(word, func(index.Document) bool { return true })
}

func (w *world) found(word string) []string {
	current, err := w.Current()
	must(w, err)
	return w.search(word, current)
}

func (w *world) search(word string, allow func(index.Document) bool) (names []string) {
	matches, err := w.store.Keywords(w.Context(), word, index.Scope{}, 100)
	must(w, err)
	for _, match := range matches {
		hits, err := w.store.Hits(w.Context(), []int64{match.Chunk})
		if must(w, err); len(hits) > 0 && allow(hits[0].From) {
			names = append(names, w.short(hits[0].From.Path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (w *world) want(what string, got []string, want ...string) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s: %s", what, diff)
	}
}

func (w *world) wantIn(text, part string) {
	w.Helper()
	if !strings.Contains(text, part) {
		w.Errorf("%q does not say %q", text, part)
	}
}

func placeholders(names ...string) func(fs.FileInfo) bool {
	return func(info fs.FileInfo) bool { return slices.Contains(names, info.Name()) }
}
