package engine

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"steward/protocol"
)

func TestSentListsWhatLeftAndNothingThatWasRejected(t *testing.T) {
	w, site := onTheWeb(t)
	w.clipboard.text = "Tea"
	w.serve(
		calls("web_search", args{"query": "tea"}), calls("fs_list_directory", args{"path": "."}), calls("clipboard", paste),
		site.fetch("/closed", "body", "an order"), site.fetch("/api", "body", "rejected"), say("Hello."))
	first := w.ask(approve, approve, answer(protocol.DecisionReject))
	second := w.ask()
	list := func(query protocol.SentQuery) protocol.Sent {
		sent, err := w.Sent(query)
		must(t, err)
		return sent
	}

	latest := list(protocol.SentQuery{Limit: 1})
	equal(t, []any{second.Task, true, 1}, []any{latest.Tasks[0].Task, latest.More, len(latest.Tasks[0].Recipients)})
	recipients := list(protocol.SentQuery{Offset: 1, Limit: 1}).Tasks[0].Recipients
	equal(t, 2, len(recipients)) // reading the clipboard tells it nothing
	contains(t, recipients[0].Summary, "got the conversation")
	contains(t, strings.Join(recipients[0].Read, "\n"), w.work, "the clipboard")
	items := recipients[1].Items
	equal(t, 2, len(items))
	equal(t, []any{"tea", false, site.url + "/closed", true}, []any{items[0].Payload, items[0].Failed, items[1].Address, items[1].Failed})
	contains(t, items[1].Payload, "an order")

	toSite := protocol.SentQuery{To: strings.TrimPrefix(site.url, "http://"), Limit: 9}
	found := list(toSite).Tasks
	equal(t, 1, len(found))
	equal(t, recipients[1:], found[0].Recipients)
	equal(t, 0, len(list(protocol.SentQuery{To: "%", Limit: 9}).Tasks))
	must(t, w.DeleteConversation(first.Conversation))
	equal(t, 0, len(list(toSite).Tasks))
}

func TestSentListsWhereARedirectLed(t *testing.T) {
	w, site := onTheWeb(t)
	hop := httptest.NewServer(http.RedirectHandler(site.url+"/api", http.StatusFound))
	t.Cleanup(hop.Close)
	w.options.AllowedHosts = append(w.options.AllowedHosts, hop.Listener.Addr().String())
	w.in(protocol.ModeAll).serve(
		calls("fetch_url", args{"url": hop.URL}), say("Read."), calls("download_file", args{"url": hop.URL, "path": "a.json"}), say("Saved."))
	w.ask()
	w.ask()
	sent, err := w.Sent(protocol.SentQuery{To: site.host, Limit: 9})
	must(t, err)
	equal(t, 2, len(sent.Tasks))
	for _, task := range sent.Tasks {
		equal(t, []protocol.SentItem{{Summary: "Followed a redirect to " + site.url + "/api", Address: site.url + "/api"}}, task.Recipients[0].Items)
	}
}
