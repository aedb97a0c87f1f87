package memory

import (
	"context"
	"time"

	"steward/internal/i18n"
	"steward/protocol"
)

// Propose returns the entry that adds text, changes the fact id to it, or removes that fact.
// It returns nil if the memory is that way already.
func (b *Book) Propose(action protocol.EntryAction, id, text string) (*protocol.ShelfEntry, error) {
	all, err := load(b.db, "")
	if err == nil && action != protocol.EntryRemove {
		text, err = clean(text)
	}
	if err != nil {
		return nil, err
	}
	entry := &protocol.ShelfEntry{Shelf: protocol.ShelfMemory, Action: action, ID: id, Text: text}
	switch old, same := all.named(id), all.saying(text); {
	case action == protocol.EntryAdd && same != nil:
		return nil, nil
	case action == protocol.EntryAdd:
		entry.ID = all.freeID(text)
		return entry, all.checkRoom()
	case old == nil || old.Forgotten:
		return nil, i18n.Errorf("%w%s", errGone, i18n.ForModel("; user_memory_search gives the ids"))
	case action == protocol.EntryRemove:
		entry.Text = old.Text
	case old.Text == text:
		return nil, nil
	case same != nil && same != old: // the two would be duplicates
		entry.Action, entry.Text = protocol.EntryRemove, old.Text
	default:
		entry.Was = old.Text
	}
	return entry, nil
}

// Holds implements [shelf.Keeper].
func (b *Book) Holds(entry protocol.ShelfEntry) (bool, error) {
	found, err := b.Among(entry.ID)
	if entry.Action == protocol.EntryRemove {
		return len(found) == 0, err
	}
	return len(found) == 1 && found[0].Text == entry.Text, err
}

// Apply implements [shelf.Keeper]. An undo gives a fact back its date and its source.
func (b *Book) Apply(_ context.Context, conversation string, entry protocol.ShelfEntry) error {
	approved := protocol.Statement{Text: entry.Text, At: time.Now(), Origin: protocol.FactApproved, Conversation: conversation}
	return b.change(func(c change) error {
		old, expected := c.named(entry.ID), entry.Text
		if entry.Action == protocol.EntryChange {
			expected = entry.Was
		}
		switch {
		case entry.Action == protocol.EntryAdd && c.saying(entry.Text) != nil:
			return nil // it was said again meanwhile
		case entry.Action == protocol.EntryAdd && old == nil:
			return c.state(entry.ID, approved)
		case old == nil || old.Text != expected || old.Forgotten && entry.Action == protocol.EntryChange:
			return i18n.New("the fact has changed since this was proposed")
		case entry.Action != protocol.EntryChange:
			_, err := c.Exec(`UPDATE facts SET forgotten = ? WHERE id = ?`, entry.Action == protocol.EntryRemove, entry.ID)
			return err
		case old.Origin == approved.Origin && old.Conversation == conversation && len(old.Earlier) > 0 && old.Earlier[0].Text == entry.Text:
			return c.retract(entry.ID)
		}
		return c.state(entry.ID, approved)
	})
}
