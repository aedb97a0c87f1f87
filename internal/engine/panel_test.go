package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

// viewed says what the viewer shows, or why it does not.
func (w *world) viewed(spot protocol.Spot) string {
	sheet, err := w.View(w.Context(), spot, 0)
	if err != nil {
		return err.Error()
	}
	name, _ := filepath.Rel(w.work, sheet.Path)
	return fmt.Sprintf("%s: %s[%s]%s, changed %v", filepath.ToSlash(name), sheet.Before, sheet.Quote, sheet.After, sheet.Changed)
}

func TestTheViewerFollowsAFileAndShowsNoOther(t *testing.T) {
	w := newWorld(t, files{"a.txt": "The fee is 40.", "other.txt": "Not read."}).serve(
		calls("read_document", args{"path": "a.txt"}),
		modeltest.Calls(move("a.txt", "b.txt")),
		calls("task_complete", args{"summary": "It is 40 [1].", "citations": []args{{"path": "a.txt", "page": 1, "quote": "FEE is 40"}}}),
		modeltest.Calls(move("b.txt", "c.txt"), move("other.txt", "b.txt")), say("Moved."),
	)
	first := w.ask(approve)
	spot := protocol.Spot{Task: first.Task, Path: w.path("b.txt"), Page: 1, Quote: "FEE is 40"}
	equal(t, "b.txt: The [fee is 40]., changed false", w.viewed(spot))
	contains(t, w.viewed(protocol.Spot{Task: first.Task, Path: w.path("other.txt")}), "only the files that a task read or wrote")

	elsewhere := w.ask(approve)
	equal(t, "c.txt: The [fee is 40]., changed false", w.viewed(spot))
	contains(t, w.viewed(protocol.Spot{Task: elsewhere.Task, Path: w.path("c.txt")}), "only the files that a task read or wrote")
	overview, err := w.Overview(first.Conversation)
	must(t, err)
	equal(t, []protocol.ReadFile{{
		File:  protocol.File{Task: first.Task, Path: w.path("b.txt"), Now: w.path("c.txt"), Size: 14},
		Pages: []int{1}, PageCount: 1, Quotes: []protocol.Spot{spot},
	}}, overview.Read)

	for _, id := range []string{elsewhere.Task, first.Task} {
		_, err := w.Undo(id)
		must(t, err)
	}
	equal(t, "a.txt: The [fee is 40]., changed false", w.viewed(spot))
	must(t, os.WriteFile(w.path("a.txt"), []byte("The fee is 400."), 0o666))
	equal(t, "a.txt: []The fee is 400., changed true", w.viewed(spot))
	must(t, os.Remove(w.path("a.txt")))
	contains(t, w.viewed(spot), "a.txt is no longer in")

	if os.Symlink(w.path("other.txt"), w.path("a.txt")) == nil && !strings.Contains(w.viewed(spot), "no longer") { // Wine makes none
		contains(t, w.viewed(spot), "Cannot show a.txt")
	}
}

func TestProducedFilesAndTheOverviewFollowUndo(t *testing.T) {
	w := newWorld(t, files{"old.md": "Old\n"}).serve(
		calls("file_read", args{"path": "old.md"}),
		modeltest.Calls(write("draft.md", "New\n"), write("scratch.md", "x"), call("file_edit", args{"path": "old.md", "old": "Old", "new": "Older"})),
		modeltest.Calls(move("draft.md", "new.md"), call("fs_delete", args{"path": "scratch.md"})), say("Done."),
	)
	var live protocol.Overview
	r := w.ask(approve, func(card protocol.Card) protocol.Answer {
		var err error
		live, err = w.Overview(card.Conversation)
		must(t, err)
		return approve(card)
	})
	equal(t, []any{true, 3, 1}, []any{live.Work[0].Live, len(live.Work[0].Changes), len(live.Read)})
	diff, err := w.Diff(r.Task, r.Receipt.Changes[2])
	must(t, err)
	contains(t, diff, "-Old\n+Older\n")

	want := func(gone bool, sizes ...int64) {
		t.Helper()
		produced, err := w.Produced(r.Task, 5)
		must(t, err)
		equal(t, 2, len(produced))
		equal(t, []any{w.path("new.md"), gone, sizes[0]}, []any{produced[0].Path, produced[0].Gone, produced[0].Size})
		equal(t, protocol.File{Task: r.Task, Path: w.path("old.md"), Now: w.path("old.md"), Size: sizes[1]}, produced[1])
	}
	want(false, 4, 6)
	_, err = w.Undo(r.Task)
	must(t, err)
	want(true, 0, 4)
	spot := protocol.Spot{Task: r.Task, Path: w.path("new.md")}
	contains(t, w.viewed(spot), "removed by an undo")
	_, err = w.Redo(r.Task)
	must(t, err)
	want(false, 4, 6)
	equal(t, "new.md: []New\n, changed false", w.viewed(spot))

	overview, err := w.Overview(r.Conversation)
	must(t, err)
	work := overview.Work[0]
	equal(t, r.Receipt.Changes, work.Changes)
	equal(t, []any{false, true, protocol.StandingApplied}, []any{work.Live, work.Turns[0].Undo, work.Turns[1].Standing})
}

func TestAPrototypeComesBackAfterARestart(t *testing.T) {
	preview := func(name, html string) modeltest.Turn { return calls("preview_ui", args{"name": name, "html": html}) }
	long := "<p>" + strings.Repeat("é", 15_000) + "</p>"
	w := newWorld(t, nil).serve(
		preview("Home", ""), preview("Home", "<p>One</p>"), preview("Home", `<p onclick="a()">Two</p>`), preview("Long", long), say("There."),
		preview("home", ""), preview("Away", ""), preview("Long", ""), calls("preview_ui", args{"name": "Long", "offset": 15_000}), say("Again."),
		preview("Home", ""), say("None."),
	)
	first := w.ask()
	contains(t, first.calls[0].Result, "no prototype yet")
	contains(t, first.calls[2].Result, `The user sees "Home"`, "left out", "onclick")

	later := w.open().askIn(first.Conversation)
	contains(t, later.calls[0].Result, `<p onclick="a()">Two</p>`)
	contains(t, later.calls[1].Result, `there is no prototype "Away"; this conversation has "Long", "Home"`)
	contains(t, later.calls[2].Result, "call preview_ui again with offset")
	equal(t, "ééé</p>", later.calls[3].Result)
	contains(t, w.ask().calls[0].Result, "no prototype yet")
}
