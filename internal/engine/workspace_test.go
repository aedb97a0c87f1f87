package engine

import (
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestAWorkspacesSettingsNarrowItsTasksAndCanBeUndone(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeSafe)
	w.serve(modeltest.Calls(move("a", "b")), calls("skill_read", args{"name": "tidy-folder"}), modeltest.Calls(move("b", "c")))
	_, err := w.InitWorkspace(w.work, []string{"max_calls=2", "skills_off=Tidy-Folder"})
	must(t, err)
	history, err := w.History(0, 1)
	must(t, err)
	w.wantEnd(w.ask(), protocol.StateFailed, protocol.ReasonBudget)
	contains(t, w.told(), `no skill "tidy-folder"`)
	_, err = w.Undo(history.Entries[0].Task)
	must(t, err)
	w.wantDisk(files{"b": "A"})
}

func TestAWorkspaceCanHaveItsTasksPlanned(t *testing.T) {
	w := newWorld(t, files{".steward/workspace.json": "\xff\xfe" + strings.Join(strings.Split(`{"plan_first":true}`, ""), "\x00") + "\x00"})
	w.serve(modeltest.Hang(""))
	started, err := w.Submit(protocol.Submission{Text: "Tidy up."})
	must(t, err)
	events, err := w.Events(started.Conversation, 0)
	must(t, err)
	equal(t, protocol.StrategyPlan, events[0].Body.(protocol.TaskStarted).Strategy)
}

func TestAWorkspacesSettingsAreNotReadThroughALink(t *testing.T) {
	w := newWorld(t, files{"plain.json": "{}", ".steward/": ""}).replay(nil, "Hello.")
	disktest.Symlink(t, w.path("plain.json"), w.path(".steward/workspace.json"))
	_, err := w.Submit(protocol.Submission{Text: "Hello."})
	if err == nil || !strings.Contains(err.Error(), "it is a link") {
		t.Errorf("got %v", err)
	}
}
