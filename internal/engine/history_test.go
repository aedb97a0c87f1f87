package engine

import (
	"os"
	"strings"
	"testing"
	"time"

	"steward/internal/changeset"
	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// capVault gives the vault fewer bytes than the settings can.
func (w *world) capVault(bytes int64) {
	must(w, w.services.Journal.SetCaps(w.Context(), changeset.Retention{Age: time.Hour, Bytes: bytes}))
}

func remove(path string) modeltest.Call { return call("fs_delete", args{"path": path}) }

// do runs one task of these calls, and approves its card.
func (w *world) do(calls ...modeltest.Call) *run {
	w.Helper()
	return w.serve(modeltest.Calls(calls...), say("Done.")).ask(approve)
}

func (w *world) items() []protocol.VaultItem {
	vault, err := w.Vault(protocol.VaultQuery{})
	must(w, err)
	return vault.Items
}

func (w *world) standings() (standings []protocol.Standing) {
	history, err := w.History(0, 10)
	must(w, err)
	for _, entry := range history.Entries {
		standings = append(standings, entry.Standing)
	}
	return standings
}

func TestUndoOffersTheRest(t *testing.T) {
	w := newWorld(t, files{"a": "A", "b": "B"})
	remind := call("scheduler_create", args{"message": "m", "at": "2200-01-01T17:00"})
	task := w.do(write("notes", "ours"), move("a", "new/a"), remove("b"), remind).Task
	disktest.Write(t, w.work, files{"notes": "theirs"})

	_, err := w.Undo(task)
	edited := []protocol.Conflict{{Path: w.path("notes"), Reason: "has been edited since"}}
	equal(t, &protocol.Obstacle{Conflicts: edited, Rest: "Restore 1 file, move 1 file and delete 1 folder, and cancel 1 reminder."},
		protocol.AsError(err).Obstacle)
	w.wantDisk(files{"notes": "theirs", "new/a": "A"})

	undone, err := w.UndoRest(task)
	must(t, err)
	w.wantDisk(files{"notes": "theirs", "a": "A", "b": "B"})
	equal(t, edited, undone.Kept)
	equal(t, protocol.StandingPartly, undone.Standing)
	equal(t, 1, len(undone.Reminders))
	equal(t, []protocol.Standing{protocol.StandingPartly}, w.open().standings())

	_, err = w.Undo(task)
	equal(t, &protocol.Obstacle{Conflicts: edited}, protocol.AsError(err).Obstacle)

	disktest.Write(t, w.work, files{"notes": "ours"})
	undone, err = w.Undo(task)
	must(t, err)
	equal(t, protocol.StandingUndone, undone.Standing)
	w.wantDisk(files{"a": "A", "b": "B"})

	redone, err := w.Redo(task)
	must(t, err)
	equal(t, protocol.StandingApplied, redone.Standing)
	w.wantDisk(files{"notes": "ours", "new/a": "A"})
}

func TestRedoOffersTheRest(t *testing.T) {
	w := newWorld(t, files{"a": "A", "b": "B"})
	task := w.do(move("a", "c"), remove("b")).Task
	_, err := w.Undo(task)
	must(t, err)
	disktest.Write(t, w.work, files{"b": "theirs"})
	_, err = w.Redo(task)
	edited := []protocol.Conflict{{Path: w.path("b"), Reason: "has been edited since"}}
	equal(t, &protocol.Obstacle{Conflicts: edited, Rest: "Move 1 file."}, protocol.AsError(err).Obstacle)

	redone, err := w.RedoRest(task)
	must(t, err)
	equal(t, []any{edited, protocol.StandingPartly}, []any{redone.Kept, redone.Standing})
	w.wantDisk(files{"c": "A", "b": "theirs"})
}

func TestHistoryListsTheTasksThatChangedSomething(t *testing.T) {
	w := newWorld(t, files{"a": "A"})
	first := w.do(move("a", "b"))
	w.serve(say("Hello.")).ask()
	last := w.do(call("scheduler_create", args{"message": "m", "at": "2200-01-01T17:00"}))
	_, err := w.Undo(last.Task)
	must(t, err)
	equal(t, []protocol.Standing{protocol.StandingUndone, protocol.StandingApplied}, w.standings())

	page, err := w.History(0, 1)
	must(t, err)
	equal(t, []any{last.Task, "Set 1 reminder.", true}, []any{page.Entries[0].Task, page.Entries[0].Summary, page.More})
	page, err = w.History(1, 1)
	must(t, err)
	equal(t, []any{first.Task, "Moved 1 file.", false}, []any{page.Entries[0].Task, page.Entries[0].Summary, page.More})
	changes, err := w.Changes(first.Task)
	must(t, err)
	equal(t, []protocol.Effect{{Kind: protocol.EffectMove, Path: w.path("a"), To: w.path("b")}}, changes)
}

func TestUserRestoresFromTheVault(t *testing.T) {
	w := newWorld(t, files{"deep/old/x": "X", "deep/old/y": "YY", "a.txt": "first"})
	deleted := w.do(remove("deep/old"))
	w.do(write("a.txt", "second"))
	must(t, os.Remove(w.path("deep")))
	vault, err := w.Vault(protocol.VaultQuery{Text: "OLD"})
	must(t, err)
	folder := vault.Items[0]
	equal(t, []any{1, 2, int64(8), protocol.VaultCaps{Days: 30, Gigabytes: 5}}, []any{len(vault.Items), vault.Count, vault.Bytes, vault.Caps})
	equal(t, []any{2, protocol.VaultDeleted, 30 * 24 * time.Hour}, []any{folder.Files, folder.Reason, folder.Expires.Sub(folder.At)})

	_, err = w.RestoreFromVault([]string{folder.ID, "nothing"})
	equal(t, protocol.CodeNotFound, protocol.AsError(err).Code)
	_, err = w.RestoreFromVault([]string{w.items()[0].ID, w.items()[1].ID})
	must(t, err)
	w.wantDisk(files{"deep/old/x": "X", "deep/old/y": "YY", "a.txt": "second", "a (restored).txt": "first"})
	equal(t, 0, len(w.items()))

	undone, err := w.Undo(deleted.Task)
	must(t, err)
	contains(t, strings.Join(undone.Notes, ""), "back from the vault already")
}

func TestUserPurgesAndCapsTheVault(t *testing.T) {
	w := newWorld(t, files{"a": "A", "b": "B"})
	task := w.do(remove("a"), remove("b")).Task
	must(t, w.PurgeFromVault([]string{w.items()[0].ID}))
	_, err := w.UndoRest(task)
	must(t, err)
	w.wantDisk(files{"b": "B"})
	equal(t, files{}, disktest.Read(t, w.home+"/vault"))

	equal(t, protocol.CodeInvalid, protocol.AsError(w.SetVaultCaps(protocol.VaultCaps{Days: 0, Gigabytes: 1})).Code)
	w.do(remove("b"))
	_, err = w.db.Exec(`UPDATE vault SET at = at - 2 * 86400000`)
	must(t, err)
	must(t, w.SetVaultCaps(protocol.VaultCaps{Days: 3, Gigabytes: 1}))
	equal(t, 1, len(w.items()))
	must(t, w.SetVaultCaps(protocol.VaultCaps{Days: 1, Gigabytes: 1}))
	equal(t, files{}, disktest.Read(t, w.home+"/vault"))
}

func TestAgentRestoresFromTheVault(t *testing.T) {
	w := newWorld(t, files{"old/x": "X", "a": "A"})
	w.do(remove("old"), remove("a"))
	id := w.items()[0].ID
	r := w.serve(calls("trash_list", args{"match": "old"}), calls("trash_restore", args{"ids": []string{id}}), say("Back.")).ask(approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	contains(t, r.calls[0].Result, id+"\t"+w.path("old")+"\tfolder of 1 file")
	equal(t, 1, strings.Count(r.calls[0].Result, w.work))
	equal(t, "Restore 1 folder.", r.cards[0].Summary)
	equal(t, protocol.Passed, r.check(protocol.CheckUntouched).Result)
	w.wantDisk(files{"old/x": "X"})

	_, err := w.Undo(r.Task)
	must(t, err)
	w.wantDisk(files{})
	equal(t, []any{id, protocol.VaultDeleted}, []any{w.items()[0].ID, w.items()[0].Reason})
}

func TestRejectedRestoreTouchesNothing(t *testing.T) {
	w := newWorld(t, files{"a": "A"})
	w.do(remove("a"))
	work, vault := disktest.Snapshot(t, w.work), disktest.Snapshot(t, w.home+"/vault")
	w.serve(calls("trash_restore", args{"ids": []string{w.items()[0].ID}, "to": "new/a"})).ask(answer(protocol.DecisionReject))
	equal(t, work, disktest.Snapshot(t, w.work))
	equal(t, vault, disktest.Snapshot(t, w.home+"/vault"))
	equal(t, 1, len(w.items()))
}

func TestVaultIsNoWayAroundTheGuard(t *testing.T) {
	outside := disktest.Dir(t, files{"diary": "private"})
	w := newWorld(t, files{".env": "KEY=1", "app/id_rsa": "key", "taken": "T"})
	w.do(remove(outside+"/diary"), remove(".env"), remove("app"))
	diary, key, folder := w.items()[0].ID, w.items()[1].ID, w.items()[2].ID
	restore := func(id, to string) modeltest.Call { return call("trash_restore", args{"ids": []string{id}, "to": to}) }

	r := w.in(protocol.ModeSafe).serve(calls("trash_list", args{}), modeltest.Calls(restore(diary, "mine")),
		modeltest.Calls(restore(key, "taken")), say("No.")).ask()
	equal(t, false, strings.Contains(r.calls[0].Result, "diary"))
	contains(t, r.calls[1].Result, "holds nothing with the id")
	contains(t, r.calls[2].Result, "exists already")
	for _, id := range []string{key, folder} {
		r = w.serve(modeltest.Calls(restore(id, "plain"))).ask()
		equal(t, true, r.cards[0].NeedsPerson)
	}
	w.wantDisk(files{"taken": "T"})
}

// Whether an edit finds its text says what a file holds, before anyone has approved a thing.
func TestEditDoesNotProbeAKeyFileUnderANewName(t *testing.T) {
	w := newWorld(t, files{".env": "KEY=1", "other.env": "KEY=1"})
	w.do(remove("other.env"))
	for _, bring := range []modeltest.Call{move(".env", "x"), call("trash_restore", args{"ids": []string{w.items()[0].ID}, "to": "x"})} {
		for _, guess := range []string{"KEY=1", "KEY=2"} {
			r := w.serve(modeltest.Calls(bring, call("file_edit", args{"path": "x", "old": guess, "new": "y"})), say("No.")).ask()
			contains(t, r.calls[0].Result+r.calls[1].Result, "send this call in a later reply")
		}
	}
}
