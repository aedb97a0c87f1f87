package shelf

import (
	"context"

	"steward/protocol"
)

// A Curator is a [Keeper] of things that come from elsewhere, and that later tasks will be shown as the user's own.
type Curator interface {
	// Check returns an entry as it would be stored, with any reasons for a card that no standing grant answers.
	Check(entry protocol.ShelfEntry) (checked protocol.ShelfEntry, concerns []string, err error)
	// Recipient returns the server that gets what is added, or "".
	Recipient() string
	// Follow does the work that follows from entries in a section, for a short while, and tells the model how far it has come.
	Follow(ctx context.Context, section string) string
}

// Curates reports whether a shelf's keeper is a [Curator].
func (b *Book) Curates(shelf protocol.Shelf) bool {
	_, is := b.keepers[shelf].(Curator)
	return is
}

// Check is [Curator.Check]. Any other keeper takes an entry as it is.
func (b *Book) Check(entry protocol.ShelfEntry) (protocol.ShelfEntry, []string, error) {
	if curator, is := b.keepers[entry.Shelf].(Curator); is {
		return curator.Check(entry)
	}
	return entry, nil, nil
}

// Recipient is [Curator.Recipient]. Any other keeper has none.
func (b *Book) Recipient(shelf protocol.Shelf) string {
	if curator, is := b.keepers[shelf].(Curator); is {
		return curator.Recipient()
	}
	return ""
}

// Follow is [Curator.Follow] for the effects of one call, which are in one section.
func (b *Book) Follow(ctx context.Context, effects []protocol.Effect) string {
	for _, effect := range effects {
		if entry := effect.Entry; entry != nil && b.Curates(entry.Shelf) {
			return "\n" + b.keepers[entry.Shelf].(Curator).Follow(ctx, entry.Section)
		}
	}
	return ""
}
