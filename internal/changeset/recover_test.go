package changeset

import (
	"os"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
)

// crash applies the first n steps of commands and stops dead. It reports whether any step was left.
func (b bench) crash(n int, commands ...string) (*Set, bool) {
	set := newSet("task", Approved, b.changes(commands...))
	must(b, b.begin(set))
	must(b, b.makeShelves(set))
	for w, wave := range b.wavesOf(set.Steps) {
		must(b, b.markWave(set, w))
		for _, step := range wave {
			if n--; n < 0 {
				return set, true
			}
			must(b, b.perform(b.Context(), &set.Steps[step], set.scratch(step, forward)))
		}
	}
	return set, false
}

func (b bench) recover() string {
	b.Helper()
	notes, err := b.Recover(b.Context())
	must(b, err)
	if left, err := b.load(""); len(left) > 0 || err != nil {
		b.Fatalf("the journal still holds %v (%v): %v", left, err, notes)
	}
	return strings.Join(notes["task"], " ")
}

func TestRecoverKeepsBothVersions(t *testing.T) {
	b := newBench(t, files{"a.txt": "old", "b": "B"})
	b.crash(99, "write a.txt ours", "move b new/b")
	disktest.Write(t, b.root, files{"a.txt": "theirs", "b": "another"})
	notes := b.recover()
	b.want(files{"a.txt": "theirs", "a (recovered).txt": "old", "b": "another", "new/b": "B"})
	if !strings.Contains(notes, "a (recovered).txt") || !strings.Contains(notes, "both were kept") {
		t.Errorf("got the notes %q", notes)
	}
}

func TestRecoverMakesADeletedFolderAgain(t *testing.T) {
	b := newBench(t, files{"old/x": "X"})
	b.crash(1, "delete old/x", "write made text")
	must(t, os.Remove(b.path("old")))
	b.recover()
	b.want(files{"old/x": "X"})
}

// crashWhen crashes do at the first call after which a name exists.
func (l *lab) crashWhen(name string, do func(*Journal) error) {
	start := l.save()
	for at := 0; l.simulation.snapshot()[name] == ""; at++ {
		l.restore(start)
		_ = (&injector{at: at, err: errCrash}).run(*l.Journal, do)
	}
}

// unplugged has crashed in a set that also works on a drive, which is then pulled out.
func unplugged(t *testing.T) (l *lab, before files, plugIn func()) {
	l = newLab(t, "data", faultTree)
	before, changes := l.state(), l.changes("write work/n text", "delete drive/c", "write drive/c new", "move drive/c drive/last")
	l.crashWhen("/drive/last", func(j *Journal) error { return j.Apply(t.Context(), "task", "", changes) })
	top := l.simulation.inodes[1].entries
	drive := top["drive"]
	delete(top, "drive")
	return l, before, func() { top["drive"] = drive }
}

func TestRecoverWaitsForAnUnpluggedDrive(t *testing.T) {
	l, before, plugIn := unplugged(t)
	notes, err := l.Recover(t.Context())
	must(t, err)
	if want := l.path("drive") + " is not connected"; !strings.Contains(notes["task"][0], want) {
		t.Errorf("got the notes %q", notes)
	}
	expect.Error(t, l.Apply(t.Context(), "again", "", l.changes("write work/n newer")), "has yet to be taken back")
	plugIn()
	l.recover()
	expect.Equal(t, before, l.state())
}

func TestRecoverDoesNotWaitForEver(t *testing.T) {
	l, _, _ := unplugged(t)
	must(t, second(l.db.Exec(`UPDATE change_sets SET at = at - ?`, driveWait.Milliseconds())))
	notes := l.recover()
	items, err := l.Items()
	must(t, err)
	if !strings.Contains(notes, "never came back") || l.state()["/work/n"] != "" || len(items) != 1 || items[0].Path != l.path("drive/c") {
		t.Errorf("got the notes %q, and the vault holds %+v", notes, items)
	}
}

func TestRecoverFromAnUndoKeepsEditsToWhatCameBack(t *testing.T) {
	l := newLab(t, "data", faultTree)
	l.apply("task", "delete work/a", "delete work/b")
	l.crashWhen("/work/b", func(j *Journal) error { return second(j.Undo(t.Context(), "task", AllOrNone)) })
	must(t, l.simulation.edit(l.path("work/b"), func(a *attributes) { a.content = "theirs" }))
	notes, err := l.Recover(t.Context())
	must(t, err)
	items, err := l.Items()
	must(t, err)
	if !strings.HasSuffix(l.state()["/work/b"], "theirs") || len(items) != 1 || !strings.Contains(notes["task"][1], "has edited it") {
		t.Errorf("got the notes %q, and the vault holds %+v", notes, items)
	}
}

func TestIndependentStepsShareAWave(t *testing.T) {
	set := &Set{}
	for _, change := range newBench(t, messy).changes("move a x/a", "move b y/b", "move keep z/keep") {
		set.add(change)
	}
	if waves := new(Journal).wavesOf(set.Steps); len(waves) != 2 {
		t.Errorf("got the waves %v", waves)
	}
}
