package engine

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func (w *world) backUp() string {
	made, err := w.BackUp(w.Context(), w.TempDir(), nil)
	must(w, err)
	return made.Path
}

func (w *world) restore(path string) (err error) {
	w.Engine, err = w.Restore(w.Context(), path, nil)
	return err
}

func (w *world) notices() []protocol.Notice {
	desk, err := w.Desk()
	must(w, err)
	return desk.Notices
}

func TestUndoAndRedoWorkAfterARestoreElsewhere(t *testing.T) {
	w := newWorld(t, files{"note": "old", "folder/a": "A", "folder/deep/b": "B", "folder/empty/": ""})
	must(t, os.Chtimes(w.path("folder/a"), time.Time{}, time.Date(2024, 2, 29, 1, 2, 3, 123456789, time.UTC)))
	before := disktest.Snapshot(t, w.work)
	w.in(protocol.ModeSafe).serve(modeltest.Calls(
		call("file_edit", args{"path": "note", "old": "old", "new": "new"}), call("fs_delete", args{"path": "folder"}),
	), say("Done."))
	task := w.ask().Task
	archive := w.backUp()

	t.Setenv("STEWARD_HOME", filepath.Join(t.TempDir(), "another machine"))
	must(t, w.open().restore(archive))
	_, err := w.Undo(task)
	must(t, err)
	equal(t, before, disktest.Snapshot(t, w.work))

	must(t, w.restore(w.backUp()))
	_, err = w.Redo(task)
	must(t, err)
	w.wantDisk(files{"note": "new"})
	data, err := w.Data()
	must(t, err)
	equal(t, 2, len(data.SetAside))
	equal(t, data.SetAside[0], w.notices()[1].Folder)
	must(t, w.DismissNotice(w.notices()[1].ID))
	equal(t, data.SetAside[1], w.open().notices()[0].Folder)
	equal(t, 1, len(w.notices()))
}

func TestChangesWaitForABackupAndTasksDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, files{"a": "A"}).in(protocol.ModeSafe).replay(nil, call("fs_delete", args{"path": "a"}), "Deleted.")
		var started protocol.Started
		_, err := w.BackUp(t.Context(), t.TempDir(), func(protocol.Progress) {
			if started.Task == "" {
				var err error
				started, err = w.Submit(protocol.Submission{Text: "Delete it."})
				must(t, err)
				time.Sleep(time.Second)
				w.wantDisk(files{"a": "A"})
			}
		})
		must(t, err)
		time.Sleep(time.Second)
		w.wantDisk(files{})
	})
}

func TestARefusedRestoreLeavesAWorkingEngine(t *testing.T) {
	w := newWorld(t, nil).serve(say("One."), say("Two."), modeltest.Hang("Three"))
	archive := w.backUp()
	w.ask()
	other, err := Open(w.options)
	must(t, err)
	contains(t, w.restore(archive).Error(), "Nothing was restored", "another Steward")
	must(t, other.Close())
	contains(t, w.restore(w.path("missing")).Error(), "does not exist")
	w.wantEnd(w.ask(), protocol.StateCompleted, "")

	_, err = w.Submit(protocol.Submission{Text: "Go on for ever."})
	must(t, err)
	contains(t, w.restore(archive).Error(), "still working on “Go on for ever.”")
	conversations, err := w.Conversations()
	must(t, err)
	equal(t, 3, len(conversations))
}

func TestTheWindowEndsTheTaskOfAProcessThatDied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil).replay(nil, "Unused.")
		w.Tend(func() {})
		other, err := Open(w.options)
		must(t, err)
		defer other.Close()
		_, err = other.ledger.Start("", protocol.TaskStarted{Request: "Work."})
		must(t, err)
		stateLater := func() protocol.State {
			time.Sleep(2 * tendEvery)
			conversations, err := w.Conversations()
			must(t, err)
			return conversations[0].State
		}
		equal(t, protocol.StatePending, stateLater())
		must(t, other.ledger.Close())
		equal(t, protocol.StateFailed, stateLater())
	})
}

func TestRecoveryOutsideATaskIsANotice(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeSafe).replay(nil, move("a", "b"), "Moved.")
	_, err := w.Undo(w.ask().Task)
	must(t, err)
	// The process dies before the undo is marked as finished.
	must(t, w.db.ExecSynced(`INSERT INTO unfinished_sets SELECT id, 0, 'null' FROM change_sets WHERE purpose = 'undo'`))
	notices := w.open().notices()
	equal(t, 1, len(notices))
	contains(t, notices[0].Text, "interrupted", "taken back")
	w.wantDisk(files{"b": "A"})
}
