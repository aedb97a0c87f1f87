package shelf

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/store"
	"steward/protocol"
)

// texts is a shelf that has no room for the text "huge".
type texts map[string]string

func (s texts) Apply(_ context.Context, _ string, e protocol.ShelfEntry) error {
	if e.Text == "huge" {
		return errors.New("no room")
	}
	if s[e.ID] = e.Text; e.Action == protocol.EntryRemove {
		delete(s, e.ID)
	}
	return nil
}

func (s texts) Holds(e protocol.ShelfEntry) (bool, error) {
	if e.Action == protocol.EntryRemove {
		return s[e.ID] == "", nil
	}
	return s[e.ID] == e.Text, nil
}

func entry(action protocol.EntryAction, id, text, was string) protocol.ShelfEntry {
	return protocol.ShelfEntry{Shelf: protocol.ShelfMemory, Action: action, ID: id, Text: text, Was: was}
}

func TestUndoTakesBackOnlyWhatATaskDidAndStillStands(t *testing.T) {
	db, err := store.Open(t.TempDir())
	disktest.Must(t, err)
	defer db.Close()
	kept := texts{"old": "O", "there": "T"}
	book := NewBook(db, Keepers{protocol.ShelfMemory: kept})
	equal := func(want, got any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	}
	entries := []protocol.ShelfEntry{
		entry(protocol.EntryAdd, "new", "N", ""), entry(protocol.EntryChange, "new", "N2", "N"),
		entry(protocol.EntryRemove, "old", "O", ""), entry(protocol.EntryAdd, "edited", "E", ""),
		entry(protocol.EntryAdd, "deleted", "D", ""), entry(protocol.EntryAdd, "there", "T", ""),
	}
	for _, e := range entries {
		disktest.Must(t, book.Apply(t.Context(), "task", "", e))
	}
	if book.Apply(t.Context(), "task", "", entry(protocol.EntryAdd, "x", "huge", "")) == nil {
		t.Fatal("the keeper's refusal was lost")
	}
	kept["edited"] = "E2"
	delete(kept, "deleted")
	disktest.Must(t, book.Release(protocol.ShelfMemory, "", "deleted"))
	standing, err := book.Standing("task")
	disktest.Must(t, err)
	equal(entries[1:4], standing)

	undone, err := book.Reverse(t.Context(), "task", "", true)
	disktest.Must(t, err)
	equal(texts{"old": "O", "there": "T", "edited": "E2"}, kept)
	equal([]protocol.ShelfEntry{entries[3].Inverse()}, undone.Left)

	_, err = book.Reverse(t.Context(), "task", "", false)
	disktest.Must(t, err)
	equal(texts{"new": "N2", "there": "T", "edited": "E2"}, kept)
}
