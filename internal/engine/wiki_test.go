package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

const boiler = "# Boiler\n\nIt is serviced each May.\n\n## Parts\n\nThe valve is a V4.\n"

func writePage(path, content string) modeltest.Call {
	return call("viking_write_l2", args{"path": path, "content": content})
}

func readDepth(depth, path string) modeltest.Call {
	return call("viking_read_l"+depth, args{"path": path})
}

// editOutside stands in for the user's own editor.
func (w *world) editOutside(name, content string) {
	path := filepath.Join(w.home, "wiki", name)
	must(w, os.MkdirAll(filepath.Dir(path), 0o777))
	must(w, os.WriteFile(path, []byte(content), 0o666))
}

func (w *world) wantPage(address, want string) {
	w.Helper()
	page, err := w.WikiPage(address)
	must(w, err)
	equal(w, want, page.Text)
}

func (w *world) wantNoPage(address string) {
	w.Helper()
	_, err := w.WikiPage(address)
	equal(w, protocol.CodeNotFound, protocol.AsError(err).Code)
}

func TestAPageIsWrittenReadInThreeDepthsCitedAndUndone(t *testing.T) {
	const address = "viking://home/boiler.md"
	w := newWorld(t, nil).serve(
		modeltest.Calls(writePage("home/boiler", boiler), readDepth("1", ""), readDepth("0", "viking://HOME/boiler"), readDepth("1", address)),
		modeltest.Calls(readDepth("2", address)),
		calls("task_complete", args{"summary": "Noted [1].", "deliverables": []string{"viking://home/boiler"},
			"citations": []args{{"path": "viking://Home/Boiler", "page": 1, "quote": "valve is a V4"}}}),
	)
	r := w.ask(approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	card := r.cards[0]
	equal(t, "Create 2 folders and create 1 wiki page.", card.Summary)
	equal(t, address, card.Effects[2].Address)
	contains(t, card.Effects[2].Diff, "+It is serviced each May.")
	var results []string
	for _, c := range r.calls {
		results = append(results, c.Result)
	}
	contains(t, strings.Join(results, "\n")+"\n",
		"created "+address+"\n",
		"viking:// (folder, 1 page)\nviking://home/ (folder, 1 page): Boiler\n",
		address+" (Boiler): It is serviced each May.\n",
		address+" (Boiler), to line 7\nIt is serviced each May.\n## Parts [line 5] The valve is a V4.\n",
		boiler)
	equal(t, []protocol.Source{{Path: address}}, r.Receipt.Read)
	equal(t, protocol.Passed, r.check(protocol.CheckDeliverables).Result)

	id := r.Task
	spot := protocol.Spot{Task: id, Path: r.Citations[0].Path, Page: 1, Quote: "valve is a V4"}
	sheet, err := w.View(t.Context(), spot, 0)
	must(t, err)
	equal(t, []string{address, "valve is a V4"}, []string{sheet.Path, sheet.Quote})
	produced, err := w.Produced(id, 5)
	must(t, err)
	equal(t, []protocol.File{{Task: id, Path: address, Now: address, Size: int64(len(boiler))}}, produced)

	_, err = w.Undo(id)
	must(t, err)
	w.wantNoPage(address)
	_, err = w.View(t.Context(), spot, 0)
	equal(t, protocol.CodeNotFound, protocol.AsError(err).Code)
	_, err = w.Redo(id)
	must(t, err)
	w.wantPage(address, boiler)

	w.editOutside("home/boiler.md", "Now in June.")
	entries, err := w.Wiki()
	must(t, err)
	equal(t, protocol.WikiEntry{Address: address, Title: "boiler", Abstract: "Now in June."}, entries[2])
	_, err = w.Undo(id)
	contains(t, err.Error(), address+" has been edited since")
}

func TestOnlyWhatWasShownOfAPageCanBeCited(t *testing.T) {
	cite := calls("task_complete", args{"summary": "V4 [1].", "citations": []args{{"path": "viking://boiler.md", "page": 1, "quote": "valve is a V4"}}})
	w := newWorld(t, nil).serve(modeltest.Calls(readDepth("0", "boiler")), cite,
		calls("viking_read_l2", args{"path": "boiler", "limit": 3}), cite, calls("viking_read_l2", args{"path": "boiler", "offset": 4}), cite)
	w.editOutside("boiler.md", boiler)
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, 6, len(r.calls))
	contains(t, r.calls[2].Result, "For the rest, call viking_read_l2 with offset 4.")
}

func TestOnlyTheWikisToolsReachIt(t *testing.T) {
	w := newWorld(t, files{"secret.md": "outside"}).in(protocol.ModeAll)
	page := filepath.Join(os.Getenv("STEWARD_HOME"), "wiki", "a.md")
	attempts := []modeltest.Call{
		call("file_read", args{"path": page}), write(page, "B"), call("fs_delete", args{"path": page}), write("viking://a.md", "B"),
		call("file_read", args{"path": "viking://a.md"}), readDepth("2", "../settings.json"), readDepth("2", w.path("secret.md")),
		writePage("%2e%2e/settings.json", "B"), writePage("big", strings.Repeat("a", 1_000_001)),
	}
	var turns []modeltest.Turn
	for _, attempt := range attempts {
		turns = append(turns, modeltest.Calls(attempt), say("No."))
	}
	w.serve(turns...).editOutside("a.md", "A")
	for _, attempt := range attempts {
		if r := w.ask(); r.calls[0].Outcome.Succeeded() {
			t.Errorf("%s succeeded: %s", attempt.Name, r.calls[0].Result)
		}
	}
	equal(t, files{"a.md": "A"}, disktest.Read(t, filepath.Dir(page)))
	w.wantDisk(files{"secret.md": "outside"})
}

func TestTheWikiFollowsNoLink(t *testing.T) {
	w := newWorld(t, files{"secret.md": "outside"}).in(protocol.ModeAll).serve(
		modeltest.Calls(readDepth("2", "out/secret"), readDepth("2", "secret"), readDepth("1", ""), writePage("out/new", "B")), say("No."))
	w.editOutside("a.md", "A")
	for name, target := range map[string]string{"out": w.work, "secret.md": w.path("secret.md")} {
		link := filepath.Join(w.home, "wiki", name)
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		} else if _, err := os.Lstat(link); err != nil {
			t.Skip(err)
		}
	}
	for _, c := range w.ask().calls {
		if c.Result != "viking:// (folder, 1 page)\nviking://a.md (a): A" {
			contains(t, c.Result, "is a link, and the wiki follows none")
		}
	}
	w.wantDisk(files{"secret.md": "outside"})
}

func TestAWikiWriteAfterUntrustedInputNeedsItsOwnCard(t *testing.T) {
	script := []modeltest.Turn{
		modeltest.Calls(writePage("a", "A")), modeltest.Calls(readDepth("2", "a")), modeltest.Calls(writePage("a", "A2")),
		calls("file_read", args{"path": "invoice.txt"}), modeltest.Calls(writePage("b", "B")), say("Done."),
	}
	for mode, answers := range map[protocol.Mode][]answerer{
		protocol.ModeAsk:  {answer(protocol.DecisionAllowTask), answer(protocol.DecisionReject)},
		protocol.ModeAuto: {answer(protocol.DecisionReject)},
		protocol.ModeSafe: nil,
	} {
		t.Run(string(mode), func(t *testing.T) {
			w := newWorld(t, files{"invoice.txt": "Pay here."}).in(mode).serve(script...)
			r := w.ask(answers...)
			w.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
			equal(t, []string{"Proposed after reading invoice.txt."}, r.cards[len(r.cards)-1].Warnings)
			w.wantPage("a", "A2")
			w.wantNoPage("b")
		})
	}
}

func TestEditsByHandAreInTheHistoryAndCanBeUndone(t *testing.T) {
	w := newWorld(t, nil).open()
	w.editOutside("home/a.md", "\ufeffOne\r\nTwo\r\n")
	page, err := w.WikiPage("home/a")
	must(t, err)
	unchanged, err := w.SaveWikiPage(protocol.WikiEdit{Address: page.Address, Text: page.Text, Version: page.Version})
	must(t, err)
	equal(t, "", unchanged.Task)
	edit := protocol.WikiEdit{Address: page.Address, Text: "One\nThree\n", Version: page.Version}
	saved, err := w.SaveWikiPage(edit)
	must(t, err)
	equal(t, "\ufeffOne\r\nThree\r\n", disktest.Read(t, filepath.Join(w.home, "wiki", "home"))["a.md"])
	_, err = w.SaveWikiPage(edit)
	contains(t, err.Error(), "has changed since you began")
	_, err = w.SaveWikiPage(protocol.WikiEdit{Address: "HOME/A", Text: "New"})
	contains(t, err.Error(), "viking://home/a.md exists already")
	_, err = w.DeleteFromWiki("")
	contains(t, err.Error(), "cannot be deleted")
	deleted, err := w.DeleteFromWiki("home/")
	must(t, err)
	w.wantNoPage("home/a")

	history, err := w.open().History(0, 10)
	must(t, err)
	var told []string
	for _, entry := range history.Entries {
		told = append(told, entry.Request+": "+entry.Summary)
	}
	equal(t, []string{"You deleted viking://home/: Deleted 1 folder.", "You edited viking://home/a.md: Changed 1 wiki page."}, told)
	conversations, err := w.Conversations()
	must(t, err)
	equal(t, 0, len(conversations))
	for _, id := range []string{deleted.Task, saved.Task} {
		_, err = w.Undo(id)
		must(t, err)
	}
	w.wantPage("home/a", "One\nTwo\n")
}

func TestUndoAndTheVaultFollowTheWikiToAnotherDataFolder(t *testing.T) {
	w := newWorld(t, nil).serve(modeltest.Calls(writePage("a", "New"), writePage("b/c", "C")), say("Done."))
	w.editOutside("a.md", "Old")
	w.editOutside("gone.md", "Gone")
	id := w.ask(approve).Task
	_, err := w.DeleteFromWiki("gone")
	must(t, err)
	made, err := w.BackUp(t.Context(), t.TempDir(), nil)
	must(t, err)
	first := filepath.Join(w.home, "wiki")
	before := disktest.Snapshot(t, first)
	w.close()

	t.Setenv("STEWARD_HOME", disktest.Dir(t, nil))
	_, err = Restore(t.Context(), made.Path, nil)
	must(t, err)
	w.open().wantPage("a", "New")
	changes, err := w.Changes(id)
	must(t, err)
	diff, err := w.Diff(id, changes[0])
	must(t, err)
	contains(t, diff, "-Old", "+New")
	vault, err := w.Vault(protocol.VaultQuery{Text: "viking://gone"})
	must(t, err)
	_, err = w.RestoreFromVault([]string{vault.Items[0].ID})
	must(t, err)
	_, err = w.Undo(id)
	must(t, err)
	equal(t, files{"a.md": "Old", "gone.md": "Gone"}, disktest.Read(t, filepath.Join(w.home, "wiki")))
	equal(t, before, disktest.Snapshot(t, first))
}

func TestAWikiEditIsUndoneAndRedoneAfterTheDataHasMoved(t *testing.T) {
	w := newWorld(t, nil)
	anchor := w.movable()
	saved, err := w.open().SaveWikiPage(protocol.WikiEdit{Address: "home/a", Text: "A"})
	must(t, err)
	must(t, w.moveData(disktest.Dir(t, nil)))
	w.wantPage("home/a", "A")
	_, err = w.Undo(saved.Task)
	must(t, err)
	w.wantNoPage("home/a")
	must(t, w.moveData(""))
	_, err = w.Redo(saved.Task)
	must(t, err)
	equal(t, "A", disktest.Read(t, filepath.Join(anchor, "wiki", "home"))["a.md"])
}
