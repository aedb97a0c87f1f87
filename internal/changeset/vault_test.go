package changeset

import (
	"os"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestVaultKeepsToItsCaps(t *testing.T) {
	b := newBench(t, files{"a": "aaaa", "b": "bbbb", "c": "cccc", "huge": strings.Repeat("h", 11)})
	must(t, b.SetCaps(t.Context(), Retention{time.Hour, 10}))
	for _, test := range []struct {
		name string
		want Room
	}{{"a", Room{true, 10, 0}}, {"b", Room{true, 10, 0}}, {"huge", Room{false, 10, 0}}, {"c", Room{true, 10, 1}}} {
		if room, err := b.Room(test.name, b.changes("delete "+test.name)); room != test.want || err != nil {
			t.Errorf("the room for %s is %+v, %v", test.name, room, err)
		}
		b.apply(test.name, "delete "+test.name)
	}
	b.apply("made", "write made 1234567")
	_, err := b.Undo(t.Context(), "made", AllOrNone) // which must not push b out
	must(t, err)
	_, err = b.Undo(t.Context(), "a", AllOrNone)
	expect.Error(t, err, "no longer in the vault")
	_, err = b.Undo(t.Context(), "b", AllOrNone)
	must(t, err)

	_, err = b.db.Exec(`UPDATE vault SET at = at - 2 * 3600 * 1000`)
	must(t, err)
	_, err = b.Recover(t.Context())
	must(t, err)
	if left := disktest.Read(t, b.vault); len(left) > 0 {
		t.Errorf("the vault still holds %v", left)
	}
}

func TestRedoPushesNothingOutOfTheVault(t *testing.T) {
	b := newBench(t, files{"a": "aaaaaa", "b": "bbbbbb"})
	must(t, b.SetCaps(t.Context(), Retention{time.Hour, 10}))
	b.apply("first", "delete a")
	must(t, b.undo("first"))
	b.apply("second", "delete b")
	expect.Error(t, b.redo("first"), "the vault has no room for 6 B more")
	must(t, b.undo("second"))
}

func TestWhatAnUndoRemovedDoesNotCostTheUsersFiles(t *testing.T) {
	b := newBench(t, files{"video": strings.Repeat("v", 20), "thesis": "old"})
	must(t, b.SetCaps(t.Context(), Retention{time.Hour, 10}))
	b.apply("task", "copy video copy", "write thesis new")
	disktest.Write(t, b.root, files{"thesis": "theirs"})
	must(t, second(b.Undo(t.Context(), "task", TheRest)))
	must(t, second(b.Recover(t.Context())))
	items, err := b.Items()
	if len(items) != 1 || items[0].Path != b.path("thesis") {
		t.Errorf("the vault holds %+v, %v", items, err)
	}
}

func TestRestoreGoesAroundWhatTookAFoldersPlace(t *testing.T) {
	b := newBench(t, files{"p/a": "A", "p/deep/b": "B"})
	b.apply("task", "delete p/a", "delete p/deep/b")
	must(t, os.RemoveAll(b.path("p")))
	disktest.Write(t, b.root, files{"p": "theirs"})
	items, err := b.Items()
	must(t, err)
	must(t, second(b.Restore(t.Context(), []string{items[0].ID, items[1].ID})))
	b.want(files{"p": "theirs", "p (restored)/a": "A", "p (restored)/deep/b": "B"})
}
