package changeset

import (
	"os"
	"strings"
	"testing"

	"steward/internal/disktest"
)

// crash applies the first n steps of commands and stops dead. It reports whether any step was left.
func (b bench) crash(n int, commands ...string) (*Set, bool) {
	set := &Set{ID: "set", Task: "task", Purpose: Approved}
	for _, change := range b.changes(commands...) {
		set.add(change)
	}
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

func TestRecoverWaitsForAnUnpluggedDrive(t *testing.T) {
	l := newLab(t, "data", faultTree)
	before, changes := l.state(), l.changes("move drive/c drive/new/c", "move drive/new/c drive/last")
	for at := 0; l.simulation.snapshot()["/drive/new/c"] == ""; at++ {
		l.recover()
		_ = (&injector{at: at, err: errCrash}).run(*l.Journal, func(j *Journal) error { return j.Apply(t.Context(), "task", "", changes) })
	}
	top := l.simulation.inodes[1].entries
	drive := top["drive"]
	delete(top, "drive")
	notes, err := l.Recover(t.Context())
	must(t, err)
	if want := l.path("drive") + " is not connected"; !strings.Contains(notes["task"][0], want) {
		t.Errorf("got the notes %q", notes)
	}
	top["drive"] = drive
	l.recover()
	equal(t, before, l.state())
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
