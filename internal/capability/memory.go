package capability

import (
	"context"

	"steward/protocol"
)

// Memories are the facts about the user, as a capability sees them. Nothing here changes one.
type Memories interface {
	// Search returns the facts that bear on a query, the best first. For an empty one, they are the latest.
	Search(ctx context.Context, query string, limit int) ([]protocol.Fact, error)
	// Propose returns the entry that adds text, changes the fact id to it, or removes that fact.
	// It returns nil if the memory is that way already.
	Propose(action protocol.EntryAction, id, text string) (*protocol.ShelfEntry, error)
}

// A Rememberer is a [View] or [Handles] that reaches the memory. The host's are.
type Rememberer interface {
	Memories() Memories
}
