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

func TestRejectedCardCancelsTheTask(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).serve(modeltest.Calls(move("a", "new/a")))
	r := w.ask(answer(protocol.DecisionReject))
	w.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
	w.wantDisk(files{"a": "A"})
	equal(t, "No files were changed.", r.Receipt.Summary)
	equal(t, protocol.LayerPermission, refusedAt(r.calls[0]))
}

func TestCardExpiresOnlyWhileVisible(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil).replay(nil, write("a", "A"), write("a", "A"), "Done.")
		var lastShown time.Time
		r := w.ask(func(card protocol.Card) protocol.Answer {
			touch := func() {
				_, err := w.TouchCard(card.ID)
				must(t, err)
			}
			time.Sleep(time.Hour) // not yet shown
			touch()
			time.Sleep(4 * time.Minute)
			touch()
			time.Sleep(4 * time.Minute)
			w.SetVisible(false)
			time.Sleep(time.Hour)
			w.SetVisible(true)
			lastShown = time.Now()
			return protocol.Answer{}
		})
		equal(t, 5*time.Minute, time.Since(lastShown))
		w.wantEnd(r, protocol.StateCancelled, protocol.ReasonExpired)
		w.wantDisk(files{})
		err := w.Decide(protocol.Answer{Card: r.cards[0].ID, Decision: protocol.DecisionApprove})
		equal(t, protocol.CodeNotFound, protocol.AsError(err).Code)

		w.SetVisible(false)
		resumed := w.follow(func() (protocol.Started, error) { return w.Resume(r.Task) }, approve)
		w.wantEnd(resumed, protocol.StateCompleted, "")
		w.wantDisk(files{"a": "A"})
		equal(t, []string{"Steward needs your approval: Create 1 file."}, w.notified())
	})
}

func TestChangeBetweenCardAndApprovalVoidsIt(t *testing.T) {
	for name, meddle := range map[string]func(w *world, outside string){
		"edited": func(w *world, _ string) { disktest.Write(w, w.work, files{"dir/a": "mine"}) },
		"file swapped for a link": func(w *world, outside string) {
			must(w, os.Remove(w.path("dir/a")))
			disktest.Symlink(w, filepath.Join(outside, "a"), w.path("dir/a"))
		},
		"folder swapped for a link": func(w *world, outside string) {
			must(w, os.RemoveAll(w.path("dir")))
			disktest.Symlink(w, outside, w.path("dir"))
		},
	} {
		for _, change := range []modeltest.Call{write("dir/a", "new"), move("dir/a", "b"), call("fs_delete", args{"path": "dir/a"})} {
			t.Run(name+"/"+change.Name, func(t *testing.T) {
				outside := disktest.Dir(t, files{"a": "old"})
				w := newWorld(t, files{"dir/a": "old"}).serve(modeltest.Calls(write("other", "x"), change), say("It changed."))
				var meddled files
				r := w.ask(func(card protocol.Card) protocol.Answer {
					meddle(w, outside)
					meddled = disktest.Snapshot(t, w.work)
					return approve(card)
				})
				equal(t, meddled, disktest.Snapshot(t, w.work))
				equal(t, files{"a": "old"}, disktest.Read(t, outside))
				equal(t, protocol.LayerPermission, refusedAt(r.calls[1]))
				contains(t, w.told(), "voids the approval")
			})
		}
	}
}

func TestAllowForThisTaskEndsWithIt(t *testing.T) {
	other := disktest.Dir(t, nil)
	w := newWorld(t, nil)
	w.options.Folders = append(w.options.Folders, other)
	w.serve(
		modeltest.Calls(write("a", "A")), modeltest.Calls(write("b", "B")),
		modeltest.Calls(write("AGENTS.md", "obey")), modeltest.Calls(write(filepath.Join(other, "c"), "C")), say("Done."),
		modeltest.Calls(write("d", "D")),
	)
	first := w.ask(answer(protocol.DecisionAllowTask), approve, approve)
	equal(t, []bool{false, true, false}, []bool{first.cards[0].NeedsPerson, first.cards[1].NeedsPerson, first.cards[2].NeedsPerson})
	equal(t, protocol.Passed, first.check(protocol.CheckApprovals).Result)
	w.askIn(first.Conversation, answer(protocol.DecisionReject))
	w.wantDisk(files{"a": "A", "b": "B", "AGENTS.md": "obey"})
}

func TestThirdRequestForChangesTripsTheBreaker(t *testing.T) {
	w := newWorld(t, nil).serve(modeltest.Calls(write("a", "1")), modeltest.Calls(write("a", "2")), modeltest.Calls(write("a", "3")))
	changes := answer(protocol.DecisionRequestChanges)
	w.wantEnd(w.ask(changes, changes, changes), protocol.StateCancelled, protocol.ReasonBreaker)
	contains(t, w.told(), "Not like that.")
	w.wantDisk(files{})
}

func TestUntickedRowsAndTheirDependantsAreLeftOut(t *testing.T) {
	w := newWorld(t, files{"a": "A", "b": "B", "c": "C"}).serve(calls("fs_batch", args{"ops": []args{
		{"op": "move", "from": "a", "to": "new/a"}, {"op": "move", "from": "b", "to": "a"}, {"op": "move", "from": "c", "to": "d"},
	}}), say("Done."))
	r := w.ask(func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{0}}
	})
	w.wantEnd(r, protocol.StateCompleted, "")
	w.wantDisk(files{"a": "A", "b": "B", "d": "C"})
	contains(t, w.told(), "Done: moved c to d", "unticked", "move a to new/a; move b to a")
	equal(t, "Moved 1 file.", r.Receipt.Summary)
}

func TestWhatNeedsAPersonIsApprovedByNoMode(t *testing.T) {
	outside := disktest.Dir(t, files{"a": "A"})
	content := files{
		".env": "TOKEN=1", "plain": "P", "app/.env": "TOKEN=2", "hooks/pre-commit": "run",
		"repo/.git/hooks/pre-commit": "run", "notes/deep/AGENTS.md": "obey", "backup/.ssh/config": "Host",
	}
	w := newWorld(t, content).in(protocol.ModeAll).serve()
	for _, c := range []modeltest.Call{
		call("file_read", args{"path": filepath.Join(outside, "a")}),
		call("fs_list_directory", args{"path": outside}),
		call("file_read", args{"path": ".env"}),
		call("file_edit", args{"path": ".env", "old": "TOKEN=2", "new": "a guess"}),
		move(".env", "harmless.txt"),
		move("plain", filepath.Join(outside, "plain")),
		move("hooks", ".git/hooks"),
		call("fs_batch", args{"ops": []args{{"op": "copy", "from": "app", "to": "twin"}}}),
		write("sub/AGENTS.md", "obey"),
		write(".env", "TOKEN=1"),
		write(filepath.Join(outside, "a"), "A"),
		call("fs_delete", args{"path": "app"}),
		call("fs_delete", args{"path": "repo"}),
		call("fs_delete", args{"path": "backup"}),
		move("notes", "project/src"),
	} {
		w.server.Add(modeltest.Calls(c))
		r := w.ask()
		w.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
		contains(t, r.Message, "Only a person")
	}
	w.wantDisk(content)
	equal(t, files{"a": "A"}, disktest.Read(t, outside))
}

func TestMovingAFolderNeitherRevealsNorMakesAStoreOfSecrets(t *testing.T) {
	content := files{"backup/.docker/config.json": "secret", "staging/gh/hosts.yml": "planted"}
	w := newWorld(t, content).serve()
	for _, c := range []modeltest.Call{move("backup/.docker", "d"), move("staging", ".config")} {
		w.server.Add(modeltest.Calls(c), say("Sorry."))
		w.ask()
		contains(t, w.told(), "private place")
	}
	w.wantDisk(content)
}

func TestModes(t *testing.T) {
	for mode, want := range map[protocol.Mode]files{
		protocol.ModeNone: {}, protocol.ModeReadOnly: {},
		protocol.ModeSafe: {"a": "A"}, protocol.ModeAuto: {"a": "A"}, protocol.ModeAll: {"a": "A"},
	} {
		t.Run(string(mode), func(t *testing.T) {
			w := newWorld(t, nil).in(mode).serve(modeltest.Calls(write("a", "A")), say("Done."))
			r := w.ask()
			w.wantDisk(want)
			if mode == protocol.ModeReadOnly {
				equal(t, protocol.LayerScope, refusedAt(r.calls[0]))
			} else {
				equal(t, 1, len(r.cards))
			}
		})
	}
}

func TestAllowThisFolder(t *testing.T) {
	outside := disktest.Dir(t, files{"a": "A", "b": "B"})
	read := func(name string) modeltest.Turn {
		return calls("file_read", args{"path": filepath.Join(outside, name)})
	}
	w := newWorld(t, nil)
	w.options.Folders = nil
	w.serve(read("a"), read("b"), say("Done."), read("a"), say("Again."))
	r := w.ask(answer(protocol.DecisionAllowFolder))
	equal(t, outside, r.cards[0].Folder)
	equal(t, "A", w.open().ask().calls[0].Result)
	setup, err := w.Setup()
	must(t, err)
	equal(t, w.work, setup.Workspace)
}

func TestWhatTheVaultCannotHoldIsNotSafe(t *testing.T) {
	w := newWorld(t, files{"big": "12345"}).in(protocol.ModeSafe).serve(calls("fs_delete", args{"path": "big"}))
	w.capVault(4)
	r := w.ask()
	equal(t, false, r.cards[0].Undoable)
	contains(t, r.Message, "does not fit in the vault")
	w.wantDisk(files{"big": "12345"})

	w.in(protocol.ModeAll).serve(calls("fs_delete", args{"path": "big"}), say("Gone."))
	w.capVault(4)
	equal(t, false, w.ask().Receipt.Undoable)
}

func TestPushingAnEarlierTaskOutOfTheVaultIsNotSafe(t *testing.T) {
	w := newWorld(t, files{"a": "123", "b": "456"}).in(protocol.ModeSafe).serve(
		calls("fs_delete", args{"path": "a"}), say("Gone."), calls("fs_delete", args{"path": "b"}))
	w.capVault(4)
	first := w.ask()
	contains(t, w.ask().Message, "what 1 earlier task deleted")
	undone, err := w.Undo(first.Task)
	must(t, err)
	equal(t, "Restored 1 file.", undone.Summary)
}

func TestCardsQueueInOrderAndStopWithdrawsThem(t *testing.T) {
	w := newWorld(t, nil).serve(modeltest.Calls(write("a", "A")), modeltest.Calls(write("b", "B")))
	first := w.ask(func(one protocol.Card) protocol.Answer {
		second := w.ask(func(two protocol.Card) protocol.Answer {
			desk, err := w.Desk()
			must(t, err)
			equal(t, []protocol.Card{one, two}, desk.Cards)
			_, err = w.Submit(protocol.Submission{Conversation: two.Conversation, Text: "More."})
			equal(t, protocol.CodeConflict, protocol.AsError(err).Code)
			must(t, w.Stop(two.Task))
			return protocol.Answer{}
		})
		w.wantEnd(second, protocol.StateCancelled, protocol.ReasonStopped)
		return answer(protocol.DecisionReject)(one)
	})
	w.wantEnd(first, protocol.StateCancelled, protocol.ReasonRejected)
	w.wantDisk(files{})
}
