package changeset

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/store"
)

type files = disktest.Files

var must = disktest.Must

type bench struct {
	testing.TB
	*Journal
	root string
	keep *Retention
	// second, if it is set, holds the names that begin with "two".
	second string
}

func newBench(t testing.TB, content files) bench { return benchAt(t, disktest.Dir(t, nil), content) }

func benchAt(t testing.TB, home string, content files) bench {
	db, err := store.Open(home)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	keep := &Retention{Age: time.Hour, Bytes: 1e9}
	journal, err := NewJournal(db, home, func() (Retention, error) { return *keep, nil })
	must(t, err)
	return bench{TB: t, Journal: journal, root: disktest.Dir(t, content), keep: keep}
}

func otherVolume(t testing.TB) string {
	folder := disktest.OtherVolume(t)
	if folder == "" {
		t.Skip("there is no second volume")
	}
	return folder
}

func (b bench) path(name string) string {
	if b.second != "" && strings.HasPrefix(name, "two") {
		return filepath.Join(b.second, name)
	}
	return filepath.Join(b.root, name)
}

// plan takes commands such as "move a b" and "write a text".
func (b bench) plan(commands ...string) (*Plan, error) {
	plan := b.NewPlan()
	for _, command := range commands {
		var err error
		switch word := append(strings.Fields(command), ""); word[0] {
		case "mkdir":
			err = plan.MakeFolder(b.path(word[1]))
		case "write":
			err = plan.Write(b.path(word[1]), []byte(word[2]))
		case "move":
			err = plan.Move(b.path(word[1]), b.path(word[2]))
		case "copy":
			err = plan.Copy(b.path(word[1]), b.path(word[2]))
		default:
			err = plan.Trash(b.path(word[1]))
		}
		if err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (b bench) changes(commands ...string) []Change {
	b.Helper()
	plan, err := b.plan(commands...)
	must(b, err)
	return plan.Changes()
}

func (b bench) apply(task string, commands ...string) {
	b.Helper()
	must(b, b.Apply(b.Context(), task, "approval", b.changes(commands...)))
}

func (b bench) want(want files) {
	b.Helper()
	if diff := cmp.Diff(want, disktest.Read(b, b.root)); diff != "" {
		b.Fatalf("the disk differs (-want +got):\n%s", diff)
	}
}

func (b bench) wantSnapshot(want files) {
	b.Helper()
	if diff := cmp.Diff(want, disktest.Snapshot(b, b.root)); diff != "" {
		b.Fatalf("the disk differs (-want +got):\n%s", diff)
	}
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func second[T any](_ T, err error) error { return err }

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

var (
	messy   = files{"a": "A", "b": "B", "old/x": "X", "old/deep/y": "Y", "keep/k": "K", "empty/": ""}
	tidying = []string{
		"move a tmp", "move b a", "move tmp b", "write a new", "copy old new/copy", "move old/x keep/x",
		"delete old", "write keep/made fresh", "move keep kept", "delete empty",
	}
	tidied = files{
		"a": "new", "b": "A", "new/copy/x": "X", "new/copy/deep/y": "Y", "kept/k": "K", "kept/x": "X", "kept/made": "fresh",
	}
)

func TestApplyUndoRedo(t *testing.T) {
	homes := map[string]func(testing.TB) string{
		"one volume": func(t testing.TB) string { return disktest.Dir(t, nil) }, "vault on another volume": otherVolume,
	}
	for name, home := range homes {
		t.Run(name, func(t *testing.T) {
			b := benchAt(t, home(t), messy)
			must(t, os.Chmod(b.path("b"), 0o640))
			before := disktest.Snapshot(t, b.root)
			b.apply("task", tidying[:4]...)
			b.apply("task", tidying[4:]...)
			b.want(tidied)
			if info, _ := os.Stat(b.path("a")); runtime.GOOS != "windows" && info.Mode() != 0o640 {
				t.Errorf("the replaced file has the mode %v", info.Mode())
			}
			for range 2 {
				_, err := b.Undo(t.Context(), "task", AllOrNone)
				must(t, err)
				b.wantSnapshot(before)
				_, err = b.Redo(t.Context(), "task", AllOrNone)
				must(t, err)
				b.want(tidied)
			}
		})
	}
}

func TestPlanRefuses(t *testing.T) {
	b := newBench(t, messy)
	for commands, want := range map[string]string{
		"move a b":                "exists already",
		"move a keep":             "give the full new path",
		"move a c;move b c":       "exists already",
		"move a c;move a d":       "does not exist",
		"move old old/inner":      "into itself",
		"copy old old/inner":      "into itself",
		"delete old;copy old/x z": "does not exist",
		"write keep text":         "is a folder",
		"write a/below text":      "is a file",
		"mkdir a":                 "is a file",
		"write NUL.txt text":      "reserved device name",
	} {
		_, err := b.plan(strings.Split(commands, ";")...)
		wantError(t, err, want)
	}
	b.want(messy)
}

func TestPlanLeavesOutWhatIsSoAlready(t *testing.T) {
	if changes := newBench(t, messy).changes("write a A", "mkdir old", "move b b"); len(changes) > 0 {
		t.Errorf("planned %+v", changes)
	}
}

func TestPlanFlagsAFileThatShrinks(t *testing.T) {
	change := newBench(t, files{"a": strings.Repeat("line\n", 100)}).changes("write a x")[0]
	if len(change.Warnings) != 1 || !strings.Contains(change.Warnings[0], "shrinks") || !strings.Contains(change.Diff, "-line") {
		t.Errorf("got %+v", change.Effect)
	}
}

func TestDriftVoidsAPlan(t *testing.T) {
	sameTime := func(b bench, name, content string) { disktest.Write(b, b.root, files{name: content}) }
	for name, test := range map[string]struct {
		command string
		meddle  func(bench)
	}{
		"same size and time, other bytes": {"write a new", func(b bench) { sameTime(b, "a", "Z") }},
		"moved file edited":               {"move a c", func(b bench) { sameTime(b, "a", "longer") }},
		"destination taken":               {"move a c", func(b bench) { sameTime(b, "c", "theirs") }},
		"deep inside a deleted folder":    {"delete old", func(b bench) { sameTime(b, "old/deep/new", "precious") }},
		"swapped for a twin": {"move a c", func(b bench) {
			sameTime(b, "z", "A")
			must(b, os.Rename(b.path("z"), b.path("a")))
		}},
		"folder swapped for a link": {"write keep/new text", func(b bench) {
			must(b, os.Rename(b.path("keep"), b.path("elsewhere")))
			disktest.Symlink(b, b.path("elsewhere"), b.path("keep"))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, messy)
			changes := b.changes("write first one", test.command)
			test.meddle(b)
			before := disktest.Snapshot(t, b.root)
			if err := b.Apply(t.Context(), "task", "", changes); !errors.Is(err, ErrDrift) {
				t.Errorf("got %v", err)
			}
			b.wantSnapshot(before)
		})
	}
}

// stopAfter is a context that ends once it has been asked n times.
type stopAfter struct {
	context.Context
	n *int
}

func (s stopAfter) Err() error {
	if *s.n--; *s.n < 0 {
		return context.Canceled
	}
	return nil
}

func TestStopAtAnyMomentChangesNothing(t *testing.T) {
	b := newBench(t, messy)
	for n := 0; ; n++ {
		err := b.Apply(stopAfter{t.Context(), new(n)}, "task", "", b.changes(tidying...))
		if err == nil && n < len(tidying) {
			t.Fatalf("only %d moments were tried", n)
		} else if err == nil {
			break
		}
		b.want(messy)
	}
	b.want(tidied)
}

func TestUndoRefusesToLoseLaterWork(t *testing.T) {
	b := newBench(t, messy)
	b.apply("task", "write a new", "write made text", "move b c", "delete keep/k", "move old/x x")
	disktest.Write(t, b.root, files{"a": "NEW", "b": "theirs", "keep/k": "again"})
	must(t, os.Remove(b.path("x")))
	before := disktest.Snapshot(t, b.root)
	_, err := b.Undo(t.Context(), "task", AllOrNone)
	wantError(t, err, b.path("a")+" has been edited", b.path("b")+" is taken", b.path("keep/k")+" is taken", b.path("x")+" has been moved")
	b.wantSnapshot(before)
}

func TestUndoDoesNotMoveAStranger(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	b.apply("task", "move a b")
	must(t, os.Remove(b.path("b")))
	disktest.Write(t, b.root, files{"b/theirs": "T"})
	_, err := b.Undo(t.Context(), "task", AllOrNone)
	wantError(t, err, b.path("b")+" is something else")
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
			equal(t, 1, len(undone.Kept))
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
	wantError(t, err, "has been edited")
}

func TestVaultKeepsToItsCaps(t *testing.T) {
	b := newBench(t, files{"a": "aaaa", "b": "bbbb", "c": "cccc", "huge": strings.Repeat("h", 11)})
	b.keep.Bytes = 10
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
	wantError(t, err, "no longer in the vault")
	_, err = b.Undo(t.Context(), "b", AllOrNone)
	must(t, err)

	b.keep.Age = -time.Hour
	_, err = b.Recover(t.Context())
	must(t, err)
	if left := disktest.Read(t, b.vault); len(left) > 0 {
		t.Errorf("the vault still holds %v", left)
	}
}

func TestCheckSpace(t *testing.T) {
	b := newBench(t, nil)
	changes := b.changes("write new/a text")
	must(t, b.CheckSpace(changes))
	changes[1].Size = 1 << 60
	wantError(t, b.CheckSpace(changes), "is free")
}

func TestTracesFollowChains(t *testing.T) {
	b := newBench(t, messy)
	b.apply("task", tidying...)
	sets, err := b.Sets("task")
	must(t, err)
	traces := Traces(Effects(sets[0].Steps))
	for _, trace := range traces {
		if !trace.Holds() {
			t.Errorf("%+v does not hold", trace)
		}
	}
	must(t, os.Remove(b.path("kept/x")))
	var broken []string
	for _, trace := range traces {
		if !trace.Holds() {
			broken = append(broken, trace.Path)
		}
	}
	if !cmp.Equal(broken, []string{b.path("kept/x")}) {
		t.Errorf("broken: %q", broken)
	}
}
