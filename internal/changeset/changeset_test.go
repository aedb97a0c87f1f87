package changeset

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/store"
	"steward/internal/store/storetest"
)

type files = disktest.Files

var must = disktest.Must

type bench struct {
	testing.TB
	*Journal
	root string
	// second, if it is set, holds the names that begin with "two".
	second string
}

func newBench(t testing.TB, content files) bench { return benchAt(t, storetest.Home(t), content) }

func benchAt(t testing.TB, home string, content files) bench {
	db, err := store.Open(home)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	journal, err := NewJournal(db, home)
	must(t, err)
	return bench{TB: t, Journal: journal, root: disktest.Dir(t, content)}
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
		case "stream":
			err = plan.Stream(b.Context(), b.path(word[1]), b.doubled(word[2]))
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

func second[T any](_ T, err error) error { return err }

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
		expect.Error(t, err, want)
	}
	b.want(messy)
}

func TestOpenFileIsRefusedBeforeTheCard(t *testing.T) {
	l := newLab(t, "data", faultTree)
	l.disk.CheckClosed = func(path string) error { return errors.New(path + " is open") }
	for _, command := range []string{"move work/a work/c", "write work/a new", "delete work/a"} {
		expect.Error(t, second(l.plan(command)), l.path("work/a")+" is open")
	}
	l.changes("copy work/a work/c")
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

func TestCheckSpace(t *testing.T) {
	b := newBench(t, nil)
	changes := b.changes("write new/a text")
	must(t, b.CheckSpace(changes))
	changes[1].Size = 1 << 60
	expect.Error(t, b.CheckSpace(changes), "is free")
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
