// Package knowledge keeps the user's collections, and an index in step with them.
//
// What a collection is made of is the user's data, and is in the database. The index can always be made
// again from that. So the indexer keeps no queue: each pass compares the sources with the index and does
// what is missing, which is also how it resumes after a pause, a restart or a kill.
package knowledge

import (
	"context"

	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/protocol"
)

// The limits, which docs/limits.md states.
const (
	maxCollections = 100
	maxNameChars   = 80
	maxSources     = 5000
	maxFiles       = 100_000
	maxFileBytes   = 500_000_000
	maxTextBytes   = 8_000_000
)

// A Library is safe for concurrent use, also by several processes. It opens nothing before it is used.
type Library struct {
	DB *store.DB
	// Folder is where the indexers of all processes meet.
	Folder string
	Index  func(context.Context) (index.Store, error)
	// Machine names this installation in the index.
	Machine func() (string, error)
	// Shared, unless nil, reports whether other computers add to the index.
	Shared func() bool

	// Guard knows the places that are never opened, and Grants returns the granted folders.
	Guard  func() (*pathguard.Guard, error)
	Grants func() ([]string, error)
	// Withheld, unless nil, returns the folders that a collection with these extras must leave out, and a clause that says why.
	Withheld func(context.Context, protocol.Extras) (folders []string, why i18n.Deferred, err error)
	// Parse must cost no money.
	Parse func(context.Context, document.Request) (document.Document, error)
	// Fetch gets a web page.
	Fetch func(context.Context, protocol.CollectionSource) (document.Request, error)

	// Models returns those that are ready, and Download first gets those that are missing.
	Models   func() embed.Models
	Download func(context.Context, func(protocol.Progress)) (embed.Models, error)
	// Extras, unless nil, builds the summaries and the graph of a collection that has either switched on.
	Extras func(ctx context.Context, name string, extras protocol.Extras, show Show) error

	// Changed is called, perhaps very often, when what [Library.Collections] returns may have changed.
	Changed func()
}

// Show is told what the indexer is doing.
type Show = func(protocol.Activity, protocol.Progress)

// A view is this machine's part of the index.
type view struct {
	index.Store
	machine string
	// model is the encoder's ID, or "".
	model string
}

func (l *Library) view(ctx context.Context) (v view, err error) {
	if v.machine, err = l.Machine(); err != nil {
		return view{}, err
	}
	if encoder := l.Models().Encoder; encoder != nil {
		v.model = encoder.ID()
	}
	v.Store, err = l.Index(ctx)
	return v, err
}

// own returns a collection's documents by their path, without those of other machines.
func (v view) own(ctx context.Context, collection string) (map[string]index.Document, error) {
	all, err := v.Documents(ctx, collection, v.model)
	own := make(map[string]index.Document, len(all))
	for _, doc := range all {
		if doc.Machine == v.machine {
			own[doc.Path] = doc
		}
	}
	return own, err
}

// Used reports whether the index may hold anything. If not, it need not be opened.
func (l *Library) Used() (used bool, err error) {
	err = l.DB.QueryRow(`SELECT EXISTS (SELECT 1 FROM collections)`).Scan(&used)
	return used || l.Shared != nil && l.Shared(), err
}
