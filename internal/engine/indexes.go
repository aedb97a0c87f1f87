package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"steward/internal/index"
	"steward/internal/store"
)

// indexes are opened when they are first needed.
type indexes struct {
	library, notes lazyIndex
	shared         sharedIndex
}

type lazyIndex struct {
	mu     sync.Mutex
	store  index.Store
	closed bool
}

func (l *lazyIndex) get(open func() (index.Store, error)) (_ index.Store, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, fs.ErrClosed
	} else if l.store == nil {
		l.store, err = open()
	}
	return l.store, err
}

func (l *lazyIndex) close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed = true; l.store == nil {
		return nil
	}
	return l.store.Close()
}

func (i *indexes) close() error {
	i.shared.close()
	return errors.Join(i.library.close(), i.notes.close())
}

// openIndex returns the index of the collections. The engine closes it.
func (e *Engine) openIndex(ctx context.Context) (index.Store, error) {
	if library, err := e.sharedLibrary(); err != nil {
		return nil, err
	} else if library.URL != "" {
		return e.openShared(ctx, library)
	}
	return e.ownIndex()
}

// ownIndex is that of the collections while no library is shared.
func (e *Engine) ownIndex() (index.Store, error) {
	return e.indexes.library.get(func() (index.Store, error) { return index.OpenSQLite(e.inIndexFolder("library.db")) })
}

// notesIndex returns the index of memory and the wiki, which never leaves this computer. The engine closes it.
func (e *Engine) notesIndex() (index.Store, error) {
	return e.indexes.notes.get(func() (index.Store, error) { return index.OpenSQLite(e.inIndexFolder("notes.db")) })
}

func (e *Engine) inIndexFolder(name string) string { return filepath.Join(e.home, store.Index, name) }

// machine names this installation in the index. A backup does not carry the name to another computer.
func (e *Engine) machine() (string, error) {
	path := filepath.Join(e.home, store.Machine)
	if name, _ := os.ReadFile(path); len(name) > 0 {
		return string(name), nil
	}
	naming := flock.New(path + ".lock")
	if err := naming.Lock(); err != nil {
		return "", err
	}
	defer naming.Close()
	if name, err := os.ReadFile(path); len(name) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return string(name), err
	}
	name := store.NewID()
	return name, os.WriteFile(path, []byte(name), 0o600)
}
