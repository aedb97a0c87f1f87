package engine

import (
	"testing"

	"steward/internal/model/modeltest"
)

func TestARunMayRunExactlyItsTasksCommands(t *testing.T) {
	if !confined(t) {
		t.Skip("no grant covers a command that is not confined")
	}
	alone := func(text string) modeltest.Turn { return modeltest.Calls(command(text)) }
	w := newWorld(t, files{"a/old.txt": "O"}).serve()
	r := w.routineFrom(2, modeltest.Calls(command("cd a"), command("echo A >> log.txt")), alone("exit 3"))
	equal(t, 2, len(r.Grant))

	// What a command changed gives no permit, and in another folder it is another command.
	w.runs(r, byHand, turns(modeltest.Calls(write("a/new.txt", "N"))), reject)
	w.runs(r, byHand, turns(alone("echo A >> log.txt")), reject)
	ran := w.runs(r, byHand, turns(alone("cd a"), alone("echo A >> log.txt"), alone("echo A >> log.txt; rm old.txt")), reject)
	w.wantDisk(files{"a/old.txt": "O", "a/log.txt": "A\nA\n"})
	contains(t, w.notified()[len(w.notified())-1], "did not finish")

	must(t, w.DeleteConversation(ran.Conversation))
	last := w.routineNow(r).Last
	equal(t, []string{ran.Task, ""}, []string{last.Task, last.Conversation})
	_, err := w.Undo(ran.Task)
	must(t, err)
	w.wantDisk(files{"a/old.txt": "O", "a/log.txt": "A\n"})
}
