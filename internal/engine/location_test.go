package engine

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// movable has the data in the default folder, which it returns.
func (w *world) movable() string {
	base := disktest.Dir(w, nil)
	w.Setenv("STEWARD_HOME", "")
	w.Setenv("XDG_CONFIG_HOME", base)
	w.Setenv("AppData", base)
	return filepath.Join(base, "Steward")
}

func (w *world) moveData(to string) (err error) {
	w.Engine, err = w.MoveData(w.Context(), to, nil)
	return err
}

func TestUndoKeysAndAssistantsSurviveAMoveAndTheWayBack(t *testing.T) {
	w := newWorld(t, files{"folder/a": "A"})
	anchor, before := w.movable(), disktest.Snapshot(t, w.work)
	server := modeltest.Start(t, calls("fs_delete", args{"path": "folder"}), say("Done."), say("Hello."))
	_, err := w.in(protocol.ModeSafe).open().SaveConnection(protocol.Connection{Server: serverAt(server.URL, "m"), Key: apiKey})
	must(t, err)
	w.hire(protocol.Assistant{Name: "Poet"})
	task := w.ask().Task

	drive := cmp.Or(disktest.OtherVolume(t), disktest.Dir(t, nil))
	disktest.Write(t, drive, files{"holiday.jpg": "mine"})
	must(t, w.moveData(drive))
	equal(t, "Steward data", filepath.Base(w.home))
	_, err = os.Stat(filepath.Join(w.home, config.KeysName))
	equal(t, true, os.IsNotExist(err))
	_, err = w.open().Undo(task)
	must(t, err)
	equal(t, before, disktest.Snapshot(t, w.work))
	w.askOf("Poet", "")
	equal(t, "Bearer "+apiKey, server.Requests()[2].Header.Get("Authorization"))

	must(t, w.moveData(""))
	equal(t, anchor, w.home)
	equal(t, files{"holiday.jpg": "mine"}, disktest.Read(t, drive))
	_, err = w.Redo(task)
	must(t, err)
	w.wantDisk(files{})
}

func TestAMoveIsRefusedWithItsCause(t *testing.T) {
	w := newWorld(t, nil).open()
	places := disktest.Dir(t, files{"Dropbox/": "", "used/steward.db": "", "file": "", "free/": ""})
	contains(t, fmt.Sprint(w.moveData(places)), "STEWARD_HOME")
	anchor := w.movable()
	w.open()
	for to, want := range map[string]string{
		anchor:                               "already",
		filepath.Join(anchor, "in"):          "inside Steward's own",
		w.work:                               "tasks may use",
		filepath.Join(places, "Dropbox"):     "synced",
		filepath.Join(places, "used"):        "not empty",
		filepath.Join(places, "no", "where"): "cannot open",
	} {
		contains(t, fmt.Sprint(w.moveData(to)), want)
	}
	other, err := Open(w.options)
	must(t, err)
	contains(t, fmt.Sprint(w.moveData(filepath.Join(places, "free"))), "stays where it was", "another Steward")
	must(t, other.Close())
	equal(t, anchor, w.home)
}

func TestMissingDataIsNotReplacedByAnEmptyFolder(t *testing.T) {
	w := newWorld(t, nil)
	w.movable()
	drive := disktest.Dir(t, nil)
	first, second := filepath.Join(drive, "E"), filepath.Join(drive, "F")
	w.open().hire(protocol.Assistant{Name: "Poet"})
	must(t, w.moveData(first))
	w.close()
	contains(t, fmt.Sprint(AdoptData("")), "not missing")
	must(t, os.Rename(first, second))
	_, err := Open(w.options)
	contains(t, fmt.Sprint(err), first, "Connect its drive")
	contains(t, fmt.Sprint(AdoptData(drive)), "holds no data")
	must(t, AdoptData(second))
	all, err := w.open().Assistants()
	must(t, err)
	equal(t, "Poet", all[len(all)-1].Name)
}
