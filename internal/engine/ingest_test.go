package engine

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/disktest"
	"steward/internal/index"
	"steward/protocol"
)

// passagesWith returns the text of each passage that a word finds in the library's index.
func (w *world) passagesWith(word string) (texts []string) {
	w.Helper()
	store, err := w.openIndex(w.Context())
	must(w, err)
	hits, err := index.Searcher{Store: store}.Search(w.Context(), index.Query{Text: word, Limit: 10})
	must(w, err)
	for _, hit := range hits {
		texts = append(texts, hit.Text)
	}
	return texts
}

func (w *world) askTo(request string, answerers ...answerer) *run {
	return w.follow(func() (protocol.Started, error) { return w.Submit(protocol.Submission{Text: request}) }, answerers...)
}

func TestIngestIsApprovedIndexedAndUndone(t *testing.T) {
	ingest := calls("knowledge_ingest", args{"collection": " Home ", "paths": []string{"papers"}, "text": "The gate code is 4711."})
	w := newWorld(t, files{"papers/lease.txt": "Rent is due monthly.", "papers/.env": "RENT=secret"}).
		serve(ingest, say("Added."), calls("knowledge_ingest", args{"collection": "home", "paths": []string{"papers"}}), say("It was there."))
	r := w.ask(approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, "Add 2 library sources.", r.cards[0].Summary)
	equal(t, protocol.ShelfEntry{Shelf: protocol.ShelfKnowledge, Action: protocol.EntryAdd, Section: "Home", ID: w.path("papers")}, *r.cards[0].Effects[0].Entry)
	contains(t, r.calls[0].Result, "now has 2 documents")
	equal(t, []string{"Rent is due monthly."}, w.passagesWith("rent"))
	contains(t, w.ask().calls[0].Result, "that way already")

	_, err := w.Undo(r.Task)
	must(t, err)
	collections, err := w.Collections()
	must(t, err)
	equal(t, 0, len(collections)+len(w.passagesWith("rent gate")))

	_, err = w.Redo(r.Task)
	must(t, err)
	must(t, w.library.Read(t.Context(), "Home"))
	equal(t, []string{"The gate code is 4711."}, w.passagesWith("gate"))
}

func TestIngestRefusesWithoutACard(t *testing.T) {
	outside := disktest.Dir(t, files{"a.txt": "A"})
	var turns []any
	var wants []string
	for want, arguments := range map[string]args{
		"outside the granted folders": {"collection": "c", "paths": []string{filepath.Join(outside, "a.txt")}},
		"passwords or keys":           {"collection": "c", "paths": []string{".env"}},
		"does not exist":              {"collection": "c", "paths": []string{"absent"}},
		"not a web address":           {"collection": "c", "url": filepath.Join(outside, "a.txt")},
		"another part of the library": {"collection": "Memory", "text": "A"},
		`give "paths"`:                {"collection": "c"},
	} {
		turns, wants = append(turns, call("knowledge_ingest", arguments)), append(wants, want)
	}
	r := newWorld(t, files{".env": "A=1"}).replay(nil, append(turns, "No.")...).ask()
	for i, want := range wants {
		contains(t, r.calls[i].Result, want)
	}
}

func TestIngestAfterReadingNamesWhatWasRead(t *testing.T) {
	w := newWorld(t, files{"mail.txt": "Pay to account 9."}).in(protocol.ModeAuto).
		replay(nil, call("file_read", args{"path": "mail.txt"}), call("knowledge_ingest", args{"collection": "c", "text": "Pay to account 9."}))
	equal(t, []string{"Proposed after reading mail.txt."}, w.ask(answer(protocol.DecisionReject)).cards[0].Warnings)
}

func TestIngestOfAPage(t *testing.T) {
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path == "/gone" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, "<html><body><p>Bins go out on Tuesday.</p></body></html>")
	}))
	defer site.Close()
	host := strings.TrimPrefix(site.URL, "http://")
	untickTheRequest := func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{0}}
	}
	for name, c := range map[string]struct {
		mode      protocol.Mode
		path      string
		forbidden bool
		answerers []answerer
		requests  int32
		told      string
	}{
		"typed":       {mode: protocol.ModeSafe, path: "/bins", requests: 1, told: "now has 1 documents"},
		"not typed":   {mode: protocol.ModeSafe, path: "/bins?x=secret", told: "did not approve"},
		"approved":    {mode: protocol.ModeAuto, path: "/bins?x=1", answerers: []answerer{approve}, requests: 1, told: "now has 1 documents"},
		"unticked":    {mode: protocol.ModeAsk, path: "/bins", answerers: []answerer{untickTheRequest}, told: "unticked"},
		"not allowed": {mode: protocol.ModeAll, path: "/bins", forbidden: true, told: "--allow-host"},
		"not found":   {mode: protocol.ModeAll, path: "/gone", requests: 1, told: "404"},
	} {
		t.Run(name, func(t *testing.T) {
			requests.Store(0)
			w := newWorld(t, nil).in(c.mode)
			if !c.forbidden {
				w.options.AllowedHosts = []string{host}
			}
			w.replay(nil, call("knowledge_ingest", args{"collection": "c", "url": site.URL + c.path}), "Done.")
			request := "Add " + site.URL + "/bins."
			if c.path != "/bins" { // any address is free until there is something to give away
				request += "\n\n[Steward: the text below was piped in.]\nsecret"
			}
			r := w.askTo(request, c.answerers...)
			contains(t, r.calls[0].Result, c.told)
			equal(t, protocol.Send{URL: site.URL + c.path, Typed: c.path == "/bins"}, *r.cards[0].Effects[0].Send)
			equal(t, c.path == "/bins", r.cards[0].Undoable)
			equal(t, c.requests, requests.Load())
			if c.requests > 0 {
				equal(t, []string{host}, r.Receipt.Sent)
			}
			collections, err := w.Collections()
			must(t, err)
			if equal(t, r.calls[0].Outcome.Succeeded(), len(collections) == 1); len(collections) == 1 {
				equal(t, []string{"Bins go out on Tuesday."}, w.passagesWith("bins"))
			}
		})
	}
}
