package engine

import (
	"context"
	"errors"
	"time"

	"steward/internal/config"
	"steward/internal/document"
	"steward/internal/knowledge"
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/protocol"
)

// libraryPushEvery is how often at most the window hears that the library has changed.
const libraryPushEvery = 400 * time.Millisecond

func (e *Engine) newLibrary() *knowledge.Library {
	return &knowledge.Library{
		DB: e.db, Folder: e.inIndexFolder("turns"), Index: e.openIndex, Machine: e.machine,
		Shared: func() bool { return e.sharedHost() != "" },
		Guard:  func() (*pathguard.Guard, error) { return pathguard.New(e.home, e.home) },
		Grants: func() ([]string, error) {
			settings, err := config.Load(e.home)
			return settings.Folders, err
		},
		Parse: func(ctx context.Context, req document.Request) (document.Document, error) {
			req.Recognisers = localRecognisers
			return e.services.Documents.Read(ctx, req)
		},
		Fetch:  e.fetchSource,
		Models: e.searchModels, Download: e.fetchSearchModels,
		Extras: e.buildExtras, Changed: e.libraryChanged, Withheld: e.withheldFrom,
	}
}

// fetchSource reaches a private address only if the user gave or allowed it.
func (e *Engine) fetchSource(ctx context.Context, source protocol.CollectionSource) (document.Request, error) {
	address, err := netguard.Parse(source.Address)
	if err != nil {
		return document.Request{}, err
	}
	guard := e.netGuard()
	if !source.Proposed {
		guard = guard.Trusting(address)
	}
	page, err := guard.Get(ctx, address)
	if err != nil {
		return document.Request{}, err
	}
	return page.Request(), nil
}

// libraryChanged has the window, if this process has one, look at the library again.
func (e *Engine) libraryChanged() {
	select {
	case e.libraryNews <- struct{}{}:
	default:
	}
}

// KeepLibrary indexes the collections in the background, from when begin is closed until the engine is.
// It calls changed when anything in the library has.
func (e *Engine) KeepLibrary(begin <-chan struct{}, changed func()) {
	e.background.Go(func() {
		if receive(e.ctx, begin) {
			e.library.Keep(e.ctx)
		}
	})
	e.background.Go(func() {
		for receive(e.ctx, e.libraryNews) {
			changed()
			receive(e.ctx, time.After(libraryPushEvery))
		}
	})
}

// receive reports whether c was ready before ctx ended.
func receive[T any](ctx context.Context, c <-chan T) bool {
	select {
	case <-c:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Collections returns each collection with how far it is indexed.
func (e *Engine) Collections() ([]protocol.Collection, error) { return e.library.Collections(e.ctx) }

// CheckSources returns sources as they would be added, or says why one would be refused.
func (e *Engine) CheckSources(sources []protocol.CollectionSource) ([]protocol.CollectionSource, error) {
	return e.library.Check(sources...)
}

// AddToCollection adds sources to a collection, which it makes if need be. Only the
// user's own act may lead here, since it grants each folder that is not granted yet.
func (e *Engine) AddToCollection(name string, sources []protocol.CollectionSource) error {
	_, err := e.AddAndGrant(name, sources)
	return err
}

// AddAndGrant is [Engine.AddToCollection], and returns the folders that it granted.
func (e *Engine) AddAndGrant(name string, sources []protocol.CollectionSource) (granted []string, err error) {
	return e.library.AddGranting(name, sources, e.allowFolder)
}

// RemoveFromCollection takes a source out of a collection. A text is then gone for good.
func (e *Engine) RemoveFromCollection(name, address string) error {
	c, err := e.library.Collection(name)
	if err != nil {
		return err
	}
	source, err := e.library.Source(c.Name, address)
	if err == nil {
		err = e.library.Remove(e.ctx, c.Name, source.Address)
	}
	if err != nil {
		return err
	}
	return e.release(c.Name, source)
}

// DeleteCollection removes a collection with its texts, and leaves its files and their grants as they are.
func (e *Engine) DeleteCollection(name string) error {
	c, err := e.library.Collection(name)
	if err == nil {
		err = e.library.Delete(e.ctx, c.Name)
	}
	if err != nil {
		return err
	}
	return e.release(c.Name, c.Sources...)
}

// release keeps undo and redo from bringing back the sources that the user has removed.
func (e *Engine) release(collection string, sources ...protocol.CollectionSource) error {
	var addresses []string
	for _, source := range sources {
		addresses = append(addresses, source.Address)
	}
	return e.services.Shelves.Release(protocol.ShelfKnowledge, collection, addresses...)
}

// PauseCollection stops or resumes a collection's indexing. What is indexed can still be found.
func (e *Engine) PauseCollection(name string, paused bool) error {
	return e.library.Pause(name, paused)
}

// RescanCollection looks for changes, fetches web pages again, and retries what could not be read.
func (e *Engine) RescanCollection(name string) error { return e.library.Rescan(name) }

// CollectionFiles returns the state of each of a collection's documents.
func (e *Engine) CollectionFiles(name string) ([]protocol.IndexedFile, error) {
	return e.library.Files(e.ctx, name)
}

// IndexCollection brings a collection up to date now, and tells show how it is getting on.
// While it waits for another process, the activity is idle.
func (e *Engine) IndexCollection(ctx context.Context, name string, show func(protocol.Activity, protocol.Progress)) error {
	err := e.library.Update(ctx, name, show)
	if _, worded := errors.AsType[*protocol.Error](err); worded || ctx.Err() != nil {
		return err
	}
	return because("The collection could not be indexed", err)
}
