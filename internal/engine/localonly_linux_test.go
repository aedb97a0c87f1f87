package engine

import (
	"os"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestNoOtherNameLeadsIntoAMarkedFolder(t *testing.T) {
	w := newDiaryWorld(t, nil)
	must(t, os.Symlink("Diary", w.path("door")))
	must(t, os.Symlink("Diary/"+canary+".txt", w.path("link")))
	w.mark("door").inCloud()
	for _, path := range []string{"Diary/notes.txt", "door/notes.txt", "link", "DIARY/notes.txt"} {
		_, result := w.try(call("file_read", args{"path": path}), protocol.DecisionApprove)
		contains(t, result, "never leaves this PC")
	}
	w.try(call("fs_list_directory", args{"path": ".", "recursive": true}), protocol.DecisionApprove)
	w.try(call("fs_batch", args{"ops": []args{{"op": "copy", "from": "link", "to": "copy"}}}), protocol.DecisionApprove)
}

func TestCommandsAreKeptFromAMarkedFolder(t *testing.T) {
	needConfinement(t)
	w := newDiaryWorld(t, files{"Diary/sub/a.txt": canary}).mark("Diary")
	w.options.Folders = append(w.options.Folders, w.path("Diary/sub"))
	w.open()
	const looks = "cat open.txt Diary/* Diary/sub/*; ls -R"
	for _, c := range []modeltest.Call{command(looks + "; mv Diary Open"), inPython("import os; os.system('" + looks + "')")} {
		_, result := w.inCloud().try(c, protocol.DecisionApprove)
		contains(t, result, "Nothing to hide.")
	}

	// What the user saves there meanwhile is not reported as the command's work.
	w.inCloud(modeltest.Calls(command("echo begun; until [ -e go ]; do sleep 0.01; done")), say("Done."))
	events := w.Watch(t.Context())
	go func() {
		for event := range events {
			if _, begun := event.Body.(protocol.CallOutput); begun {
				_ = os.WriteFile(w.path("Diary/new"+canary), nil, 0o666)
				_ = os.WriteFile(w.path("go"), nil, 0o666)
				return
			}
		}
	}()
	contains(t, w.ask(approve).calls[0].Result, "It created go")

	online := call("terminal_execute", args{"command": looks, "network": true})
	r := w.locally(modeltest.Calls(online), modeltest.Calls(command(looks)), modeltest.Calls(online), say("Done.")).ask(approve, approve)
	equal(t, []bool{false, true}, []bool{strings.Contains(r.calls[0].Result, canary), strings.Contains(r.calls[1].Result, canary)})
	equal(t, true, r.cards[1].NeedsPerson && w.keptLocal(r.Conversation))
	contains(t, strings.Join(r.cards[1].Effects[0].Warnings, " "), "will then stay with local models", "loses its protection")
	contains(t, r.calls[2].Result, "so it sends nothing")
}
