package slash_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestUndoAndCheckpoints(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, nil)
	w.ask("Hello", "")
	w.refuses("/undo", "nothing for /undo")
	w.run("/load", "no checkpoint")
	w.run(`/checkpoint "The start"`, "saved as “The start”")
	w.ask("One", "", write("b.txt", "B"))
	w.ask("Two", "", write("c.txt", "C"), write("d.txt", "D"))
	w.refuses("/save the START", "An earlier checkpoint")
	w.run("/save End")
	w.run("/save", "2 checkpoints", "*End", "\nThe start")
	w.completes("/load t", "/load The start")
	whole := w.disk()

	w.refuses("/redo", "nothing for /redo")
	w.run("/undo", "Undid “Two”")
	w.run("/undo", "Undid “One”")
	w.equal(disktest.Files{"a.txt": "A"}, w.disk())
	w.run("/history", "One:", "It is undone")
	w.run("/redo", "Redid “One”")
	w.run("/redo", "Redid “Two”")
	w.equal(whole, w.disk())

	asked := w.run("/load the", "One:", "Two:", "/load The start undo:")
	w.equal("/load The start keep", asked.Departure.Line)
	w.run("/checkpoints", "*End")
	w.run(asked.Departure.Line, "back at “The start”")
	w.equal(whole, w.disk())
	w.run("/load end")
	w.equal(true, w.run("/retry", "Two:", "!One:").Departure.Revised)

	disktest.Write(t, w.work, disktest.Files{"c.txt": "Edited"})
	conflict := filepath.Join(w.work, "c.txt") + ": has been edited"
	w.equal(true, w.run("/load start undo", conflict).Warning)
	w.equal(true, w.run("/undo", conflict, "/undo rest:").Warning)
	w.refuses("/undo that", "knows no “that”")
	w.run("/undo REST", "Left 1 file alone", conflict)
	w.equal(disktest.Files{"a.txt": "A", "b.txt": "B", "c.txt": "Edited"}, w.disk())
	w.run("/undo", "Undid “One”")
	w.run("/redo", "Redid “One”")
	must(t, os.Remove(filepath.Join(w.work, "c.txt")))
	w.run("/load the start undo", "Undid “One”", "back at")
	w.ask("Three", "")
	w.holds(w.sent(), "Hello", `!"content":"One`)
	w.equal(disktest.Files{"a.txt": "A"}, w.disk())

	first := w.stance.Conversation
	w.run("/rename  Groceries ", "now called “Groceries”")
	w.run("/pin", "is pinned")
	w.run("/pin on", "is pinned")
	w.run("/new")
	w.ask("Groceries", "")
	w.run("/open", "2 conversations", "*Groceries:")
	w.equal(first, w.run("/open groceries (2)").Stance.Conversation)
	w.run("/pin", "not pinned")
	w.run("/rename Code 👩\u200d💻")
	w.run("/new")
	w.equal(first, w.run(w.Complete(t.Context(), w.stance, "/open code")[0].Line).Stance.Conversation)
	must(t, w.Engine.DeleteConversation(first))
	w.run("/new")
}

const notes = "The user is planning a garden, with a budget of 4,200."

func long(word string) string { return strings.Repeat(word+" and so on. ", 300) }

func TestCompact(t *testing.T) {
	w := newWorld(t, modeltest.OpenRouter, disktest.Files{"plan.txt": long("roses")})
	w.run("/tokens", "has not replied", "No model server was asked")
	w.ask("Always answer in French.", "D'accord.")
	w.refuses("/compact", "nothing to compact")
	w.ask("Read the plan", long("tulips"), modeltest.Call{Name: "file_read", Arguments: map[string]string{"path": "plan.txt"}})
	w.ask("Thanks", "De rien.")
	w.run("/save here")
	w.ask("A later question", "")
	w.run("/save later")
	w.run("/load here")
	w.run("/tokens", "of 40,960 tokens", "in 5 requests: $0.01")
	before, err := w.Engine.ContextOf(w.stance.Conversation)
	must(t, err)

	w.refuses("/compact "+long("this"), "1000 characters")
	w.refuses("/compact", "wrote no notes")
	w.server.AnswerSide(notes)
	w.run("/compact the budget", "in the place of 6 messages", "Context before: about", "Context after: about")
	w.holds(string(w.server.Side()[len(w.server.Side())-1].Body), "above all: the budget", "tulips")
	after, err := w.Engine.ContextOf(w.stance.Conversation)
	must(t, err)
	if saved := before.Used - after.Used; saved < 2000 || after.Used <= 0 {
		t.Errorf("the context went from %d to %d", before.Used, after.Used)
	}
	w.run("/tokens", "in 7 requests: $0.014")
	sent, err := w.Engine.Sent(protocol.SentQuery{Limit: 2})
	must(t, err)
	w.holds(sent.Tasks[1].Request+": "+sent.Tasks[1].Recipients[0].Summary, "Thanks: ", "in 3 requests")

	// The task that was aside is still there, and so is the knowledge that a file was read: a fetch needs a card.
	w.run("/load later")
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	_, err = w.Engine.AllowHost(site.Listener.Addr().String())
	must(t, err)
	events := w.ask("Go on", long("lilies"), modeltest.Call{Name: "fetch_url", Arguments: map[string]string{"url": site.URL}})
	w.equal(1, len(all[protocol.CardOpened](events)))
	w.holds(w.sent(), notes, "Always answer in French", "De rien", "A later question", "plan.txt", "!tulips", "!roses", "!/compact")

	sides := len(w.server.Side())
	must(t, w.Engine.ChangePreferences(func(p *protocol.Preferences) { p.Caps.Day = 0.01 }))
	w.refuses("/compact", "the spending cap for a day")
	must(t, w.Engine.ChangePreferences(func(p *protocol.Preferences) { p.Caps.Day = 0 }))
	relay := modeltest.StartAs(t, modeltest.OllamaRelay)
	w.use(protocol.Server{BaseURL: relay.URL, Model: modeltest.Model})
	_, err = w.Engine.MarkLocalOnly(w.work, true)
	must(t, err)
	w.refuses("/compact", "never leaves this PC")
	w.equal([]int{sides, 0}, []int{len(w.server.Side()), len(relay.Side())})
}
