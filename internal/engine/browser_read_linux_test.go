package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"steward/internal/browser/browsertest"
	"steward/internal/model/modeltest"
	"steward/internal/webpage/pagetest"
	"steward/protocol"
)

// toldAll returns the results of all the calls that the model has made.
func (w *world) toldAll() string {
	var all strings.Builder
	requests := w.server.Requests()
	for _, m := range requests[len(requests)-1].Messages {
		all.WriteString(m.Content + "\n")
	}
	return all.String()
}

func (r *run) allDone(t *testing.T) {
	t.Helper()
	for _, c := range r.calls {
		if c.Outcome != protocol.OutcomeDone {
			t.Errorf("%+v", c)
		}
	}
}

func TestOneCardLetsASiteBeReadInEveryWayAndCited(t *testing.T) {
	site := browsertest.Serve(t, pagetest.Handler(t)).URL
	extract := func(kind string) modeltest.Call { return call("extract_data", args{"kind": kind}) }
	w := browserWorld(t, nil,
		modeltest.Calls(navigate(site+"/report.html"), call("page_content", args{})),
		modeltest.Calls(extract("tables"), extract("links"), extract("forms"), extract("images"), extract("metadata"),
			call("search_in_page", args{"text": "a tenth"}), call("query_elements", args{"within": "form"})),
		modeltest.Calls(call("inject_css", args{"css": "table { display: none }"}), call("extract_data", args{"kind": "tables", "within": "table"})),
		modeltest.Calls(navigate(site+"/feed.html"), call("scroll_collect", args{"screens": 2})),
		calls("task_complete", args{"summary": "Read.", "citations": []args{{"path": site + "/report.html", "page": 1, "quote": "Sales rose by a tenth"}}}),
	).in(protocol.ModeAsk).open().shareBrowser()
	r := w.ask(approve)
	r.allDone(t)
	contains(t, w.toldAll(), `"Yearly report" at `+site, "| North | 10 | 20 |", "Region | Half One | Half Two\nNorth | 10 | 20",
		`"Read more" `+site+"/more?page=2", "form POST "+site+"/find", `img "A chart"`, "description: Sales by region",
		"It is in 1 place.", `button "Go"`, "It shows no tables.", "Post 3 <"+site+"/post/3>", "call scroll_collect again with offset")
	equal(t, []string{"Region", "Half One", "Half Two"}, r.calls[2].Preview.Grids[0].Columns)
	equal(t, protocol.Passed, r.check(protocol.CheckCitations).Result)
}

func TestALongPageComesInParts(t *testing.T) {
	var rows strings.Builder
	for i := range 700 {
		fmt.Fprintf(&rows, "<tr><td>Order %d<td><button>Open the order %[1]d</button>", i)
	}
	site := browsertest.Serve(t, browsertest.Pages{"/": "<table><tr><th>Order<th>Action" + rows.String()}).URL
	w := browserWorld(t, nil, modeltest.Calls(navigate(site), call("page_content", args{})),
		calls("extract_data", args{"kind": "tables", "offset": 699}), calls("query_elements", args{"offset": 1399}),
		calls("search_in_page", args{"text": "open the", "offset": 699}), calls("page_content", args{"offset": 1 << 20}), say("Long."))
	w.ask()
	contains(t, w.toldAll(), "call page_content again with offset", "700 rows\nOrder | Action\nOrder 699 | Open the order 699\n",
		`] button "Open the order 699"`, "It is in 700 places.", "the text ends before offset")
}

func TestAFrameOfAnotherSiteAndEachDebuggingStepHaveTheirOwnCard(t *testing.T) {
	site, other := browsertest.Serve(t, pagetest.Handler(t)).URL, browsertest.ServeApart(t, pagetest.Handler(t)).URL
	w := browserWorld(t, nil,
		modeltest.Calls(navigate(site+"/frames.html?other="+other), call("page_content", args{})),
		calls("iframe_content", args{"frame": other + "/partner.html"}),
		calls("inject_css", args{"css": `p { background: \75rl(` + other + `) }`}),
		calls("debug_page", args{"action": "evaluate", "expression": "document.title"}),
		modeltest.Calls(call("debug_page", args{"action": "record"}), call("debug_page", args{"action": "emulate", "device": "400x300"})),
		modeltest.Calls(call("manage_tab", args{"action": "reload"}), call("debug_page", args{"action": "requests"})),
		say("Done."),
	).in(protocol.ModeAsk).open().shareBrowser()
	r := w.ask(func(card protocol.Card) protocol.Answer {
		if told := w.toldAll(); strings.Contains(told, "Partner words") || !strings.Contains(told, "Inner words") {
			t.Errorf("before the frame's card: %s", told)
		}
		return approve(card)
	}, approve, approve, approve)
	equal(t, other+"/partner.html", r.cards[len(r.cards)-4].Effects[0].Send.URL)
	evaluation := *r.cards[len(r.cards)-3].Effects[0].Send
	equal(t, []any{"document.title", true}, []any{evaluation.Payload, evaluation.Apart})
	contains(t, w.toldAll(), "Partner words", "url() is not allowed", `"Frames"`, "GET "+site+"/frames.html?other=[hidden] (Document)")
}

func TestAScreenshotIsSavedOrShownAndTheReceiptSaysToWhom(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": `<body style="margin: 0; height: 2500px">Tall`}).URL
	w := browserWorld(t, nil,
		modeltest.Calls(navigate(site), call("capture_page", args{"question": "Which word?"})),
		calls("debug_page", args{"action": "screenshot", "path": "shots/all.png"}), say("Seen."))
	w.server.AnswerSide("The word Tall.")
	r := w.ask()
	r.allDone(t)
	contains(t, w.toldAll(), `looked at the screenshot, and said: "The word Tall."`)
	contains(t, strings.Join(r.Receipt.Notes, " "), "a screenshot of "+site+" to "+modeltest.Model)
	saved, err := os.ReadFile(w.path("shots/all.png"))
	must(t, err)
	size, err := png.DecodeConfig(bytes.NewReader(saved))
	must(t, err)
	equal(t, 2500, size.Height)

	_, err = w.SetBlind(modeltest.Model, true)
	must(t, err)
	w.server.Add(calls("capture_page", args{}), say("Unseen."), calls("capture_page", args{}), say("Seen."))
	w.askIn(r.Conversation)
	contains(t, w.told(), "cannot see images. Choose a vision model")
	seeing := w.describer("One word.")
	r = w.askIn(r.Conversation)
	contains(t, strings.Join(r.Receipt.Notes, " "), " to seeing (")
	equal(t, 1, len(seeing.Side()[0].Messages[1].Images))
}

func TestAPasswordReachesNeitherTheModelNorTheLog(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": `<form><input type="password" id="key"></form>
		<script>key.setAttribute("value", "zq-" + 7 * 1111); key.type = "text"</script>`}).URL
	w := browserWorld(t, nil, modeltest.Calls(navigate(site), call("page_content", args{}), call("query_elements", args{}),
		call("extract_data", args{"kind": "forms"}), call("search_in_page", args{"text": "zq"}),
		call("debug_page", args{"action": "evaluate", "expression": "btoa(key.value)"})), say("No."))
	events, err := json.Marshal(w.ask().events)
	must(t, err)
	contains(t, w.toldAll(), "[password field]", "password, filled", "The page does not show it", "may hold a password")
	if all := w.toldAll() + string(events); strings.Contains(all, "zq-7777") {
		t.Error(all)
	}
}

func TestARejectedReadingOfAPageDoesNothing(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": "<p>Balance"}).URL
	w := attended(t, modeltest.Calls(navigate(site)), modeltest.Calls(
		call("page_content", nil), call("iframe_content", args{"frame": site}), call("query_elements", nil),
		call("search_in_page", args{"text": "a"}), call("extract_data", args{"kind": "links"}), call("scroll_collect", nil),
		call("capture_page", args{"path": "a.png", "question": "What?"}), call("inject_css", args{"css": "p {}"}), call("debug_page", args{"action": "record"})))
	r := w.ask(approve, answer(protocol.DecisionReject))
	equal(t, slices.Repeat([]protocol.Outcome{protocol.OutcomeDeclined}, 9), r.outcomes()[len(r.calls)-9:])
	equal(t, 0, len(w.server.Side()))
	if _, err := os.Stat(w.path("a.png")); err == nil {
		t.Error("the screenshot was saved")
	}
}
