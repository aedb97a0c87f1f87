package engine

import (
	"math"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

const sideAnswer = "A gardening year.\nAda Byrne | insures | Holt House"

func extrasWorld(t *testing.T) *world {
	w := newWorld(t, files{"cover.txt": "Ada Byrne insures Holt House. " + renewalNote, "long.txt": numbered("Line %d is about the garden.\n", 500)}).serve()
	w.server.AnswerSide(sideAnswer)
	return w.stock(ofFolder(w.work))
}

// wantSide checks how many requests there have been on the side, but for those that remember facts.
func (w *world) wantSide(want int) {
	w.Helper()
	count := 0
	for _, request := range w.server.Side() {
		if strings.Contains(request.Messages[0].Content, "is data from the user's files") {
			count++
		}
	}
	equal(w, want, count)
}

func (w *world) homeProblem() string {
	collections, err := w.Collections()
	must(w, err)
	return collections[0].Problem
}

func (w *world) inquire(query string) protocol.Findings {
	findings, err := w.Inquire(w.Context(), protocol.Inquiry{Query: query})
	must(w, err)
	return findings
}

func TestExtrasAreQuotedBuiltOnceAndBooked(t *testing.T) {
	w := extrasWorld(t)
	must(t, w.SavePrice(w.id(modeltest.Model), &protocol.Price{Input: 2, Output: 2}))
	quote, err := w.QuoteExtras(t.Context(), "Home")
	must(t, err)
	equal(t, w.id(modeltest.Model), protocol.ModelID{Host: quote.Host, Model: quote.Model})
	equal(t, true, math.Abs(*quote.Graph.Cost-2e-6*float64(quote.Graph.Tokens)) < 1e-9)
	for _, query := range []string{"Summarise the garden", "Who is connected with Ada?", "Compare the garden and the house"} {
		equal(t, protocol.RouteDirect, w.inquire(query).Route)
	}
	equal(t, 0, len(w.server.Side()))

	must(t, w.SetExtras("home", protocol.Extras{Summaries: true, Graph: true}))
	w.reindex().open().reindex()
	built := quote.Summaries.Calls + quote.Graph.Calls
	w.wantSide(built)
	equal(t, built, w.today().Usage.Requests)
	equal(t, protocol.RouteTree, w.inquire("Summarise the garden").Route)

	w.server.Add(searchFor("Who is connected with Ada?"), citing("cover.txt", 1, "Ada Byrne → insures"),
		searchFor("Give me an overview"), citing("cover.txt", 1, "A gardening year"), citing("cover.txt", 1, "Ada Byrne insures Holt House"))
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	contains(t, r.calls[0].Result, "Route: graph.", "[A model's relation, which may be wrong and cannot be cited]\nAda Byrne → insures → Holt House")
	contains(t, r.calls[2].Result, "Route: tree.", "cannot be cited]\n"+sideAnswer)
	equal(t, 5, len(r.calls))
	w.wantSide(built)

	must(t, w.SetExtras("home", protocol.Extras{}))
	again, err := w.reindex().QuoteExtras(t.Context(), "home")
	must(t, err)
	equal(t, quote, again)
	w.wantSide(built)
}

func TestBuildStopsAtTheCapAndGoesOn(t *testing.T) {
	w := extrasWorld(t)
	quote, err := w.QuoteExtras(t.Context(), "home")
	must(t, err)
	must(t, w.SavePrice(w.id(modeltest.Model), dime))
	w.cap(protocol.Caps{Day: 0.2})
	must(t, w.SetExtras("home", protocol.Extras{Graph: true}))
	w.reindex().wantSide(2)
	contains(t, w.homeProblem(), "the spending cap for a day is $0.20")
	w.cap(protocol.Caps{})
	w.reindex().wantSide(quote.Graph.Calls)
	equal(t, "", w.homeProblem())
}

func TestTextGoesOnlyToTheHostThatWasAgreed(t *testing.T) {
	w := extrasWorld(t)
	all := protocol.Extras{Rewriting: true, Summaries: true, Graph: true}
	must(t, w.SetExtras("home", all))
	w.serve().reindex()
	contains(t, w.homeProblem(), "The model is now at "+w.id("").Host)
	contains(t, w.inquire("Compare the garden and the house").Notes[0], "The model is now at")
	w.wantSide(0)
	must(t, w.SetExtras("home", all))
	equal(t, "", w.reindex().homeProblem())
}

func TestRewritingIsPaidForByItsTask(t *testing.T) {
	w := extrasWorld(t)
	must(t, w.SetExtras("home", protocol.Extras{Rewriting: true}))
	w.server.AnswerSide("renewal")
	w.server.Add(searchFor("Compare the lines"), say("Done."))
	r := w.ask()
	contains(t, r.calls[0].Result, "Route: steps.", renewalNote, "[Also searched for: renewal]")
	w.wantSide(2)
	equal(t, 4, r.Receipt.Usage.Requests)
}

func TestExtrasTakeNoTurnOfAScript(t *testing.T) {
	w := extrasWorld(t)
	must(t, w.SetExtras("home", protocol.Extras{Rewriting: true, Summaries: true, Graph: true}))
	r := w.replay(nil, call("knowledge_search", args{"query": "Compare the renewals"}), "Done.").reindex().ask()
	equal(t, "Done.", r.Reply)
	contains(t, r.calls[0].Result, "Route: direct.", renewalNote)
	contains(t, w.homeProblem(), "A script stands in for the model")
	w.wantSide(0)
	must(t, w.SetExtras("home", protocol.Extras{Graph: true})) // switching off needs no model
	equal(t, true, w.SetExtras("home", protocol.Extras{Summaries: true}) != nil)
}
