package changeset

import (
	"os"
	"slices"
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

func TestRecoverAfterEachStep(t *testing.T) {
	b := newBench(t, messy)
	for n, more := 0, true; more; n++ {
		_, more = b.crash(n, tidying...)
		if notes := b.recover(); notes != "A change to your files was interrupted, and has been taken back." {
			t.Errorf("after %d steps: %s", n, notes)
		}
		b.want(messy)
	}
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

func TestRecoverInsideAMoveAcrossVolumes(t *testing.T) {
	// The states that transfer passes through, as the names that exist in each.
	for _, state := range [][]string{{"from", "staged"}, {"retired", "staged"}, {"retired", "to"}} {
		b := newBench(t, files{"a": "A"})
		set, _ := b.crash(0, "move a b")
		temp := set.scratch(0, forward)
		paths := map[string]string{"to": b.path("b"), "staged": temp.staged(b.path("b")), "retired": temp.retired(b.path("a"))}
		for _, name := range state {
			if name != "from" {
				must(t, os.WriteFile(paths[name], []byte("A"), 0o666))
			}
		}
		if !slices.Contains(state, "from") {
			must(t, os.Remove(b.path("a")))
		}
		b.recover()
		b.want(files{"a": "A"})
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
