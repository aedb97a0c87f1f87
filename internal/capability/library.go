package capability

import (
	"context"

	"steward/protocol"
)

// LibrarySearch is the capability that is offered from the start once the user has a collection.
const LibrarySearch = "knowledge_search"

// A Gatekeeper is a [View] that knows what in the library lies outside the task's folders.
type Gatekeeper interface {
	// ClosedSources returns the folders and files of a collection, or of all, that the call cannot read without a card.
	ClosedSources(collection string) ([]string, error)
}

// A Librarian is [Handles] that reach the library. Of this computer's files, they give only those
// that the task may read without a card, or that the call's read effects name.
type Librarian interface {
	Gatekeeper
	Inquire(ctx context.Context, inquiry protocol.Inquiry) (protocol.Findings, error)
	Collections(ctx context.Context) ([]protocol.Collection, error)
	CollectionFiles(ctx context.Context, collection string) ([]protocol.IndexedFile, error)
}
