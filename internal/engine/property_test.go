package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// Whatever a model proposes, an honest host passes its own checks and can undo.
func TestRandomRepliesPassTheGateAndUndo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	name := func() string { return []string{"a", "b", "c", "d", "a/a", "a/b", "d/e/f"}[random.IntN(7)] }
	batch := func(op args) modeltest.Call { return call("fs_batch", args{"ops": []args{op}}) }
	next := func() modeltest.Call {
		return []modeltest.Call{
			write(name(), fmt.Sprint(random.IntN(3))), move(name(), name()),
			batch(args{"op": "copy", "from": name(), "to": name()}),
			batch(args{"op": "mkdir", "path": name()}), call("fs_delete", args{"path": name()}),
		}[random.IntN(5)]
	}
	w := newWorld(t, files{"a/a": "1", "a/b/c": "22", "c": "333"}).in(protocol.ModeSafe).serve()
	before, changes := disktest.Snapshot(t, w.work), 0
	for range 20 {
		for range 8 {
			w.server.Add(modeltest.Calls([]modeltest.Call{next(), next()}[random.IntN(2):]...))
		}
		w.server.Add(say("Done."))
		r := w.ask()
		w.wantEnd(r, protocol.StateCompleted, "")
		if changes += len(r.Receipt.Changes); r.Receipt.Undoable {
			_, err := w.Undo(r.Task)
			must(t, err)
		}
		equal(t, before, disktest.Snapshot(t, w.work))
	}
	if changes < 40 {
		t.Errorf("only %d changes were tried", changes)
	}
}

func TestCallThatChangedNothingIsNoRepeat(t *testing.T) {
	one, two := modeltest.Calls(write("a", "1")), modeltest.Calls(write("a", "2"))
	w := newWorld(t, files{"a": "1"}).in(protocol.ModeSafe).serve(one, two, one, say("Done."))
	w.ask()
	w.wantDisk(files{"a": "1"})
}

func TestSearchSaysWhyCharactersAreMissing(t *testing.T) {
	w := newWorld(t, files{"a.txt": "\uFEFFcaf\xe9 menu"}).serve(calls("file_search", args{"path": ".", "content": "menu"}), say("Found."))
	w.ask()
	contains(t, w.told(), "a.txt:1:", "not UTF-8")
}
