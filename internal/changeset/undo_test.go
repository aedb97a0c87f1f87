package changeset

import (
	"os"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestUndoRefusesToLoseLaterWork(t *testing.T) {
	b := newBench(t, messy)
	b.apply("task", "write a new", "write made text", "move b c", "delete keep/k", "move old/x x")
	disktest.Write(t, b.root, files{"a": "NEW", "b": "theirs", "keep/k": "again"})
	must(t, os.Remove(b.path("x")))
	before := disktest.Snapshot(t, b.root)
	_, err := b.Undo(t.Context(), "task", AllOrNone)
	expect.Error(t, err, b.path("a")+" has been edited", b.path("b")+" is taken", b.path("keep/k")+" is taken", b.path("x")+" has been moved")
	b.wantSnapshot(before)
}

func TestUndoDoesNotMoveAStranger(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	b.apply("task", "move a b")
	must(t, os.Remove(b.path("b")))
	disktest.Write(t, b.root, files{"b/theirs": "T"})
	_, err := b.Undo(t.Context(), "task", AllOrNone)
	expect.Error(t, err, b.path("b")+" is something else")
}

func TestUndoKeepsWhatIsNotInItsWay(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	b.apply("task", "move a new/a", "write made text")
	disktest.Write(t, b.root, files{"new/a": "edited", "new/theirs": "T"})
	must(t, os.Remove(b.path("made")))
	undone, err := b.Undo(t.Context(), "task", AllOrNone)
	must(t, err)
	b.want(files{"a": "edited", "new/theirs": "T"})
	if len(undone.Notes) != 2 {
		t.Errorf("got the notes %q", undone.Notes)
	}
}

func TestUndoOfTheRest(t *testing.T) {
	for name, test := range map[string]struct {
		commands    string
		later, want files
	}{
		"an edit keeps only its own file": {
			"write a new; move b new/b; move keep/k new/k", files{"a": "theirs"}, files{"a": "theirs", "b": "B", "keep/k": "K"},
		},
		"a folder stays for the file that must": {
			"move a new/a; move b new/b", files{"a": "theirs"}, files{"a": "theirs", "new/a": "A", "b": "B", "keep/k": "K"},
		},
		"no file is left at a passing name": {
			"move a tmp; move tmp c; delete b", files{"a": "theirs"}, files{"a": "theirs", "c": "A", "b": "B", "keep/k": "K"},
		},
		"a moved folder stays where its file was edited": {
			"move keep kept; write kept/k ours; write kept/made ours", files{"kept/k": "theirs"}, files{"a": "A", "b": "B", "kept/k": "theirs"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, files{"a": "A", "b": "B", "keep/k": "K"})
			b.apply("task", strings.Split(test.commands, ";")...)
			disktest.Write(t, b.root, test.later)
			edited := disktest.Read(t, b.root)
			undone, err := b.Undo(t.Context(), "task", TheRest)
			must(t, err)
			expect.Equal(t, 1, len(undone.Kept))
			b.want(test.want)
			must(t, second(b.Redo(t.Context(), "task", AllOrNone)))
			b.want(edited)
		})
	}
}

func TestNewVersionStaysWhenTheOldOneIsGone(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	b.apply("task", "write a new", "write made text")
	items, err := b.Items()
	must(t, err)
	must(t, b.Purge(t.Context(), []string{items[0].ID}))
	must(t, second(b.Undo(t.Context(), "task", TheRest)))
	b.want(files{"a": "new"})
}

func TestRedoRefusesToLoseLaterWork(t *testing.T) {
	b := newBench(t, messy)
	b.apply("task", "delete old")
	_, err := b.Undo(t.Context(), "task", AllOrNone)
	must(t, err)
	disktest.Write(t, b.root, files{"old/deep/new": "precious"})
	_, err = b.Redo(t.Context(), "task", AllOrNone)
	expect.Error(t, err, "has been edited")
}

func (b bench) undo(task string) error { return second(b.Undo(b.Context(), task, AllOrNone)) }
func (b bench) redo(task string) error { return second(b.Redo(b.Context(), task, AllOrNone)) }

func TestUndoKeepsTheOnlyCopy(t *testing.T) {
	b := newBench(t, files{"photo": "P"})
	b.apply("task", "copy photo album/photo")
	must(t, b.undo("task"))
	must(t, b.redo("task"))
	must(t, os.Remove(b.path("photo")))
	expect.Error(t, second(b.Undo(t.Context(), "task", TheRest)), "may be the only copy")

	disktest.Write(t, b.root, files{"photo": "retouched"})
	must(t, b.undo("task"))
	items, err := b.Items()
	must(t, err)
	expect.Equal(t, "deleted", items[0].Reason)
}

func TestUndoWaitsForAFolderThatIsAway(t *testing.T) {
	b := newBench(t, files{"p/a": "old"})
	b.apply("task", "write p/a new", "write own/made text")
	must(t, os.Rename(b.path("p"), b.path("q")))
	must(t, os.RemoveAll(b.path("own")))
	expect.Error(t, b.undo("task"), b.path("p/a")+" is in a folder that is no longer there")
	must(t, os.Rename(b.path("q"), b.path("p")))
	must(t, b.undo("task"))
	b.want(files{"p/a": "old"})
}

func TestUndoAcceptsWhatWasDoneByHandAndRedoDoesItAgain(t *testing.T) {
	b := newBench(t, files{"a": "A", "b": "B"})
	b.apply("task", "move a c", "delete b")
	must(t, os.Rename(b.path("c"), b.path("a")))
	items, err := b.Items()
	must(t, err)
	must(t, second(b.Restore(t.Context(), []string{items[0].ID})))
	undone, err := b.Undo(t.Context(), "task", AllOrNone)
	must(t, err)
	expect.Equal(t, []int{0, 2}, []int{len(undone.Changes), len(undone.Notes)})
	must(t, b.redo("task"))
	b.want(files{"c": "A"})
	must(t, b.undo("task"))
	b.want(files{"a": "A", "b": "B"})
}

func TestUndoOutOfOrderMovesNoOtherFile(t *testing.T) {
	start := files{"draft1": "old", "draft2": "new"} // of one size and time
	b := newBench(t, start)
	b.apply("one", "move draft1 final")
	b.apply("two", "move final archive", "move draft2 final")
	expect.Error(t, b.undo("one"), b.path("final")+" was moved or deleted by a later task")
	must(t, b.undo("two"))
	must(t, b.undo("one"))
	b.want(start)
}
