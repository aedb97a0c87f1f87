package changeset

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/phrase"
	"steward/internal/snapshot"
	"steward/internal/store"
)

func (b bench) watch(task string, attended bool) (*snapshot.Watch, snapshot.Cover) {
	b.Helper()
	claim := snapshot.Claim{Task: task, Call: "call", Approval: "approval", Folder: b.root, Attended: attended}
	w, cover, err := b.Watch(b.Context(), claim, func() { b.Fatal("the folder is not free") })
	must(b, errors.Join(err, cover.Blind))
	return w, cover
}

func (b bench) adopted(w *snapshot.Watch) Aftermath {
	b.Helper()
	a, err := b.Adopt(b.Context(), w)
	must(b, err)
	return a
}

// command does what a command might that a person approved.
func (b bench) command(task string, acts ...string) Aftermath {
	b.Helper()
	w, _ := b.watch(task, true)
	b.act(acts...)
	return b.adopted(w)
}

// act takes such as "mv a b" and "put a text".
func (b bench) act(acts ...string) {
	b.Helper()
	for _, act := range acts {
		word := strings.Fields(act)
		switch path := b.path(word[1]); word[0] {
		case "put":
			must(b, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(word[2]), 0o666)))
		case "mv":
			must(b, os.Rename(path, b.path(word[2])))
		case "lock":
			must(b, os.Chmod(path, 0o444))
		default:
			must(b, os.RemoveAll(path))
		}
	}
}

func (b bench) show(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, b.root+string(filepath.Separator)))
}

func (b bench) rows(a Aftermath) (rows []string) {
	for _, change := range a.Changes {
		row := phrase.Row(change, phrase.Done, b.show)
		if change.Lasting {
			row += " for good"
		}
		rows = append(rows, row)
	}
	return rows
}

func (b bench) takeBackTask(task string) {
	b.Helper()
	must(b, second(b.Undo(b.Context(), task, AllOrNone)))
}

func (b bench) copies() (contents []string) {
	for name, content := range disktest.Read(b, filepath.Join(filepath.Dir(b.vault), store.Snapshots)) {
		if strings.Contains(name, "/copies/") && !strings.HasSuffix(name, "/") {
			contents = append(contents, content)
		}
	}
	slices.Sort(contents)
	return contents
}

func TestACommandsChangesAreRows(t *testing.T) {
	b := newBench(t, files{"a": "A", "b": "B", "c": "C", "d": "D", "e": "E", "old/x": "X", "old/y": "Y", "dir/z": "Z"})
	before := disktest.Snapshot(t, b.root)
	acts := []string{"put a new", "rm b", "put b/in I", "mv c moved", "lock d", "put e E", "rm old", "mv dir kept"}
	for i := range 30 {
		acts = append(acts, fmt.Sprint("put many/", i, " M"))
	}
	expect.Equal(t, []string{
		"changed a", "deleted b", "created the folder b", "created b/in", "moved dir to kept", "created the folder many with its 30 files",
		"moved c to moved", "deleted the folder old with its 2 files",
		"changed the permissions or the time of d", "changed the permissions or the time of e",
	}, b.rows(b.command("task", acts...)))
	b.takeBackTask("task")
	b.wantSnapshot(before)
	expect.Equal(t, true, b.command("idle", "put passing P", "rm passing").isEmpty())
	tasks, err := b.Tasks()
	expect.Equal(t, []any{[]string{"task"}, nil}, []any{tasks, err})
}

func TestARewriteThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	b := newBench(t, files{"a": "0"})
	info, err := os.Stat(b.path("a"))
	must(t, err)
	rewrite := func(content string) {
		must(t, errors.Join(os.WriteFile(b.path("a"), []byte(content), 0), os.Chtimes(b.path("a"), time.Time{}, info.ModTime())))
	}
	for _, task := range []string{"1", "2", "3"} {
		rewrite(task) // between two commands, and within the same tick as the next
		w, _ := b.watch(task, true)
		rewrite("x")
		expect.Equal(t, []string{"changed a"}, b.rows(b.adopted(w)))
		b.takeBackTask(task)
		b.want(files{"a": task})
	}
}

func TestLaterWorkIsKeptFromACommandsUndo(t *testing.T) {
	b := newBench(t, files{"a": "A", "b": "B", ".git/refs/main": "1", ".git/objects/1": "1"})
	a := b.command("task", "put a A2", "rm b", "put new/n N", "put .git/objects/2 2", "put .git/refs/main 2")
	expect.Equal(t, []string{"changed a", "created the folder new", "created new/n", "deleted b", "changed the folder .git"}, b.rows(a))
	b.act("put a mine", "put new/mine M", "put .git/refs/branch 2")
	expect.Error(t, second(b.Undo(t.Context(), "task", AllOrNone)), b.path("a")+" has been edited", "refs has been edited")
	rest, err := b.Undo(t.Context(), "task", TheRest)
	expect.Equal(t, []any{"restored 1 file and deleted 1 file", nil}, []any{phrase.Summary(rest.Changes, phrase.Done), err})
	b.want(files{
		"a": "mine", "b": "B", "new/mine": "M",
		".git/refs/main": "2", ".git/refs/branch": "2", ".git/objects/1": "1", ".git/objects/2": "2",
	})
}

func TestWhatHasNoCopyIsListedAndLeftAlone(t *testing.T) {
	huge := strings.Repeat("H", 200)
	b := newBench(t, files{"huge": huge, "log": huge, "small": "S", "other": "O"})
	must(t, b.SetCaps(t.Context(), Retention{Age: time.Hour, Bytes: 100}))
	w, cover := b.watch("task", true)
	expect.Equal(t, []string{b.path("huge"), b.path("log")}, cover.Huge)
	b.act("put huge.gz packed", "rm huge", "put log "+huge+"more", "put small S2", "mv other moved")
	expect.Equal(t, []string{"created huge.gz for good", "changed log for good", "moved other to moved", "changed small", "deleted huge for good"},
		b.rows(b.adopted(w)))
	b.takeBackTask("task")
	b.want(files{"huge.gz": "packed", "log": huge + "more", "small": "S", "other": "O"})
}

func TestOrdersAreWithheldWithoutAPerson(t *testing.T) {
	b := newBench(t, files{"AGENTS.md": "mine", ".git/config": "C", "notes": "obey", "sub/.github/ci": "CI"})
	w, _ := b.watch("task", false)
	b.act("put AGENTS.md theirs", "put .git/hooks/pre-commit run", "put .git/objects/1 1", "put new/.git/config C",
		"put .git/hooks/update.sample S", "mv notes CLAUDE.md", "mv sub moved")
	a := b.adopted(w)
	expect.Equal(t, []string{
		b.path(".git/hooks/pre-commit"), b.path("AGENTS.md"), b.path("CLAUDE.md"), b.path("new/.git/config"),
	}, a.Withheld)
	after := files{
		"AGENTS.md": "mine", ".git/config": "C", ".git/objects/1": "1", ".git/hooks/update.sample": "S",
		"new/.git/": "", "moved/.github/ci": "CI",
	}
	b.want(after)
	b.takeBackTask("task")
	b.want(files{"AGENTS.md": "mine", ".git/config": "C", "notes": "obey", "sub/.github/ci": "CI"})
	must(t, second(b.Redo(t.Context(), "task", AllOrNone)))
	b.want(after)

	items, err := b.Items()
	must(t, err)
	hook := slices.IndexFunc(items, func(item Item) bool { return item.Path == a.Withheld[0] })
	must(t, second(b.Restore(t.Context(), []string{items[hook].ID})))
	expect.Equal(t, "run", disktest.Read(t, b.root)[".git/hooks/pre-commit"])
	expect.Equal(t, []string{b.path("AGENTS.md")}, b.command("attended", "put AGENTS.md approved").Obeyed)
}

func TestALinkLendsItsMeaningAndIsNeverFollowed(t *testing.T) {
	b, outside := newBench(t, files{"docs/rules": "mine"}), disktest.Dir(t, files{"far": "F"})
	disktest.Symlink(t, filepath.Join("docs", "rules"), b.path("AGENTS.md"))
	disktest.Symlink(t, outside, b.path("out"))
	w, _ := b.watch("task", false)
	b.act("put docs/rules theirs", "put out/far changed", "rm out")
	a := b.adopted(w)
	expect.Equal(t, [][]string{{b.path("docs/rules")}, {"deleted out"}}, [][]string{a.Withheld, b.rows(a)})
	expect.Equal(t, false, slices.Contains(b.copies(), "F"))
}

func TestALockedFolderHidesNothing(t *testing.T) {
	b := newBench(t, files{"dir/a": "A"})
	before := disktest.Snapshot(t, b.root)
	w, _ := b.watch("task", false)
	b.act("put dir/AGENTS.md obey", "rm dir/a")
	must(t, os.Chmod(b.path("dir"), 0))
	expect.Equal(t, []string{b.path("dir/AGENTS.md")}, b.adopted(w).Withheld)
	b.takeBackTask("task")
	b.wantSnapshot(before)
}

func TestCopiesDoNotOutliveTheirPurpose(t *testing.T) {
	b := newBench(t, files{".env": "KEY", ".ssh/id": "PRIVATE", "a": "A", "b": "B"})
	for range 2 {
		b.command("idle")
		expect.Equal(t, []string{"A", "B"}, b.copies())
	}
	b.command("task", "rm .env", "rm a")
	expect.Equal(t, []string{"B"}, b.copies())
	b.takeBackTask("task")
	b.want(files{".env": "KEY", ".ssh/id": "PRIVATE", "a": "A", "b": "B"})

	b.apply("tool", "delete b")
	items, err := b.Items()
	must(t, err)
	must(t, b.Purge(t.Context(), []string{items[0].ID}))
	expect.Equal(t, 0, len(b.copies()))
}

func TestOthersWaitForACommand(t *testing.T) {
	b := newBench(t, files{"a": "A", "sub/b": "B"})
	b.apply("earlier", "write c C")
	changes := b.changes("write d D")
	w, _ := b.watch("first", true)
	expect.Error(t, second(b.Undo(t.Context(), "earlier", AllOrNone)), "a command is running in "+b.root)
	stopped, stop := context.WithCancel(t.Context())
	_, _, err := b.Watch(stopped, snapshot.Claim{Folder: b.path("sub")}, stop)
	expect.Equal(t, true, errors.Is(err, context.Canceled))

	applied := make(chan error)
	go func() { applied <- b.Apply(t.Context(), "tool", "approval", changes) }()
	next, _, err := b.Watch(t.Context(), snapshot.Claim{Task: "second", Folder: b.root}, func() {
		b.act("put a first")
		expect.Equal(t, []string{"changed a"}, b.rows(b.adopted(w)))
	})
	must(t, err)
	b.act("put a second")
	expect.Equal(t, []string{"changed a"}, b.rows(b.adopted(next)))
	must(t, <-applied)
	b.takeBackTask("second")
	b.want(files{"a": "first", "sub/b": "B", "c": "C", "d": "D"})
}

func TestAnInterruptedCommandIsAdoptedByRecovery(t *testing.T) {
	b := newBench(t, files{"a": "A", "b": "B", ".env": "KEY"})
	before := disktest.Snapshot(t, b.root)
	w, _ := b.watch("task", false)
	b.act("put a A2", "rm b", "put AGENTS.md obey")
	must(t, second(b.Recover(t.Context())))
	expect.Equal(t, "obey", disktest.Read(t, b.root)["AGENTS.md"]) // its process lives
	b.die(w, time.Now().Add(time.Hour))
	must(t, second(b.Recover(t.Context())))
	b.want(files{"a": "A2", ".env": "KEY"})
	expect.Equal(t, 0, len(b.copies()))
	b.takeBackTask("task")
	b.wantSnapshot(before)

	// What is written once the process has ended is the user's own.
	w, _ = b.watch("late", false)
	b.act("rm b")
	b.die(w, time.Now().Add(-time.Hour))
	b.act("put a mine", "put AGENTS.md mine")
	must(t, second(b.Recover(t.Context())))
	recorded, err := store.All(b.db, store.OneJSON[Aftermath], `SELECT aftermath FROM aftermaths WHERE id = ?`, w.ID)
	expect.Equal(t, []any{[]string{"deleted b"}, 2, nil}, []any{b.rows(recorded[0]), recorded[0].Later, err})
	must(t, second(b.Undo(t.Context(), "late", TheRest)))
	b.want(files{"a": "mine", "b": "B", ".env": "KEY", "AGENTS.md": "mine"})
}

// die leaves a watch as a process would that was last alive at a moment.
func (b bench) die(w *snapshot.Watch, alive time.Time) {
	must(b, w.Abandon())
	marks, err := filepath.Glob(filepath.Join(filepath.Dir(b.vault), store.Snapshots, "*", "running"))
	must(b, errors.Join(err, os.Chtimes(marks[0], alive, alive)))
}

func TestAnAdoptionThatFailsIsTriedAgain(t *testing.T) {
	for fault := range 2 { // the commit before the vault is filled, and the one after
		b := newBench(t, files{"a": "A", "dir/b": "B"})
		before := disktest.Snapshot(t, b.root)
		w, _ := b.watch("task", true)
		b.act("put a A2", "rm dir")
		commits := 0
		b.record = func(f func(*sql.Tx) error) error {
			if commits++; commits == fault+1 {
				return errors.New("the disk is full")
			}
			return b.db.WriteSynced(f)
		}
		a, err := b.Adopt(t.Context(), w)
		expect.Error(t, err, "the disk is full")
		expect.Equal(t, Aftermath{Partial: true}, a)
		b.die(w, time.Now())
		must(t, second(b.Recover(t.Context())))
		b.takeBackTask("task")
		b.wantSnapshot(before)
	}
}

// BenchmarkWatch is all that undo adds to a command that changes nothing: the card's forecast, the snapshot and the comparison.
func BenchmarkWatch(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		content := files{}
		for i := range count {
			content[fmt.Sprintf("%d/%d.txt", i/50, i)] = strings.Repeat("x", 4000)
		}
		s := newBench(b, content)
		once := func(acts ...string) {
			must(b, second(s.Forecast(b.Context(), s.root)))
			s.command("task", acts...)
		}
		b.Run(fmt.Sprint(count, "/first"), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				s.snapshots.Prune(0)
				b.StartTimer()
				once()
			}
		})
		b.Run(fmt.Sprint(count, "/unchanged"), func(b *testing.B) {
			for range 20 { // until the files are no longer new
				once()
			}
			for b.Loop() {
				once()
			}
		})
		b.Run(fmt.Sprint(count, "/rewrite"), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				once(fmt.Sprint("put 0/0.txt ", i))
			}
		})
	}
}
