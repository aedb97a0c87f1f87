package engine

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/act/shoptest"
	"steward/internal/browser/browsertest"
	"steward/internal/model/modeltest"
	"steward/internal/webpage"
	"steward/protocol"
)

// rowsOf spells the sends of a card.
func rowsOf(card protocol.Card) (rows []string) {
	for _, e := range card.Effects {
		if s := e.Send; s != nil {
			rows = append(rows, fmt.Sprintf("%s %s %q apart=%v", s.Action, s.Target, s.Payload, s.Apart))
		}
	}
	return rows
}

func clickOn(text string) modeltest.Call {
	return call("interact_element", args{"action": "click", "text": text})
}

func TestLoggingInAndFilingThreeInvoices(t *testing.T) {
	shop := browsertest.Serve(t, shoptest.Handler()).URL
	var turns []modeltest.Turn
	for _, turn := range shoptest.Script(shop).Turns {
		var made []modeltest.Call
		for _, c := range turn.Calls {
			made = append(made, call(c.Name, c.Arguments))
		}
		turns = append(turns, modeltest.Calls(made...))
	}
	w := newWorld(t, nil).serve(turns...).shareBrowser()
	r := w.follow(func() (protocol.Started, error) { return w.Submit(protocol.Submission{Text: shoptest.Request(shop)}) }, approve, approve, approve, approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, slices.Repeat([]protocol.Outcome{protocol.OutcomeDone}, 12), r.outcomes())
	equal(t, []string{`read  "" apart=false`}, rowsOf(r.cards[0]))
	equal(t, []string{
		`click button "Sign in" "" apart=true`,
		`submit a form (POST) "next: /invoices\nemail: buyer@example.com\npassword: (a password, which is not read)" apart=true`,
	}, rowsOf(r.cards[1]))
	contains(t, r.calls[3].Summary, `Clicked button "Sign in"`, "submitted a form")
	equal(t, []string{
		`download link "January invoice" "" apart=true`,
		`download button "February invoice" "" apart=true`,
		`submit a form (POST) "month: 2026-02" apart=true`,
		`download button "March invoice" "" apart=true`,
	}, rowsOf(r.cards[2]))
	for _, name := range []protocol.CheckName{protocol.CheckDeliverables, protocol.CheckMoves, protocol.CheckUntouched, protocol.CheckApprovals} {
		equal(t, protocol.Passed, r.check(name).Result)
	}
	for _, month := range shoptest.Months {
		content, err := os.ReadFile(w.path("Invoices/2026/" + month + " Paper shop.pdf"))
		must(t, err)
		equal(t, shoptest.Invoice(month), content)
	}
	_, err := w.Undo(r.Task)
	must(t, err)
	w.wantDisk(files{})
}

const orderPage = `<form action=/order method=post enctype=multipart/form-data><label>Item <input name=item></label>
	<label>Size <select name=size><option>S<option>L</select></label><label>Plan <input type=file name=plan></label><button>Order</button></form>
	<button onclick="document.forms[0].submit()">Quick buy</button><div style="height:200vh"></div><p>Small print</p>`

// orderSite counts the orders that reach it, and has take answer each.
func orderSite(t *testing.T, take http.HandlerFunc) (address string, orders *atomic.Int32) {
	mux, orders := http.NewServeMux(), new(atomic.Int32)
	mux.Handle("/", browsertest.Pages{"/": orderPage})
	mux.HandleFunc("/order", func(w http.ResponseWriter, r *http.Request) {
		orders.Add(1)
		take(w, r)
	})
	return browsertest.Serve(t, mux).URL + "/", orders
}

func TestASitesGrantCoversNoSubmitOrUpload(t *testing.T) {
	got := make(chan string, 1)
	site, orders := orderSite(t, func(_ http.ResponseWriter, r *http.Request) {
		plan, _, err := r.FormFile("plan")
		if err != nil {
			got <- err.Error()
			return
		}
		content, _ := io.ReadAll(plan)
		got <- r.FormValue("item") + r.FormValue("size") + string(content)
	})
	upload := calls("file_upload", args{"text": "Plan", "paths": []string{"plan.txt"}})
	w := newWorld(t, files{"plan.txt": "old"}).serve(
		modeltest.Calls(navigate(site)),
		modeltest.Calls(
			call("interact_element", args{"action": "type", "text": "Item", "value": "lam"}), call("keyboard_input", args{"keys": []string{"p"}}),
			call("select_dropdown", args{"text": "Size", "options": []string{"L"}}),
			call("scroll_to", args{"text": "Small print"}), call("wait_element", args{"text": "Order"}),
		),
		modeltest.Calls(clickOn("Quick buy")), upload, upload, modeltest.Calls(clickOn("Order")), modeltest.Calls(clickOn("Order")), say("Ordered."),
	).shareBrowser()
	swap := func(card protocol.Card) protocol.Answer {
		equal(t, []string{`upload file "Plan" "plan.txt (3 B)" apart=true`}, rowsOf(card))
		must(t, os.WriteFile(w.path("plan.txt"), []byte("new"), 0o666))
		return approve(card)
	}
	refuse := func(card protocol.Card) protocol.Answer {
		contains(t, rowsOf(card)[1], `item: lamp\nsize: L\nplan: plan.txt`)
		return answer(protocol.DecisionRequestChanges)(card)
	}
	typing := func(card protocol.Card) protocol.Answer {
		equal(t, []string{`type textbox "Item" "lam" apart=false`, `press textbox "Item" "p" apart=false`}, rowsOf(card)[:2])
		return approve(card)
	}
	r := w.ask(typing, swap, approve, refuse, approve)
	done, failed := protocol.OutcomeDone, protocol.OutcomeFailed
	equal(t, []protocol.Outcome{done, done, done, done, done, done, failed, failed, done, protocol.OutcomeDeclined, done}, r.outcomes())
	equal(t, "lampLnew", <-got)
	equal(t, 1, int(orders.Load()))
}

func TestAnInterruptedSubmitNeedsAPerson(t *testing.T) {
	arrived := make(chan bool)
	site, orders := orderSite(t, func(w http.ResponseWriter, r *http.Request) {
		arrived <- true
		<-arrived
		w.WriteHeader(http.StatusNoContent)
	})
	order := modeltest.Calls(clickOn("Order"))
	w := browserWorld(t, nil, modeltest.Calls(navigate(site)), order, order)
	first := w.follow(func() (protocol.Started, error) {
		started, err := w.Submit(protocol.Submission{Text: "Order it."})
		go func() {
			<-arrived
			_ = w.Stop(started.Task) // the task's state tells
		}()
		return started, err
	})
	close(arrived)
	equal(t, protocol.StateCancelled, first.State)
	again := w.follow(func() (protocol.Started, error) { return w.Resume(first.Task) })
	w.wantEnd(again, protocol.StateCancelled, protocol.ReasonRejected)
	contains(t, again.Message, "may have gone through")
	equal(t, 1, int(orders.Load()))
}

func TestUntickingADownloadLeavesOutItsClickAndItsForm(t *testing.T) {
	site, orders := orderSite(t, func(http.ResponseWriter, *http.Request) {})
	w := newWorld(t, nil).serve(modeltest.Calls(navigate(site)), modeltest.Calls(
		call("interact_element", args{"action": "click", "text": "Order", "save_as": "order.pdf"}), write("note.txt", "n"),
	), say("Left out.")).shareBrowser()
	w.ask(func(card protocol.Card) protocol.Answer {
		file := slices.IndexFunc(card.Effects, func(e protocol.Effect) bool { return strings.HasSuffix(e.Path, "order.pdf") })
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{file}}
	})
	w.wantDisk(files{"note.txt": "n"})
	equal(t, 0, int(orders.Load()))
}

func TestARejectedMoveIsNotMade(t *testing.T) {
	site, _ := orderSite(t, nil)
	moves := modeltest.Calls(
		call("fill_form", args{"fields": []args{{"text": "Item", "value": "lamp"}}}), call("keyboard_input", args{"text": "Item", "keys": []string{"s"}}),
		call("select_dropdown", args{"text": "Size", "options": []string{"L"}}), call("file_upload", args{"text": "Plan", "paths": []string{"a"}}),
		call("scroll_to", args{"direction": "bottom"}), call("wait_element", args{"text": "Order"}), clickOn("Quick buy"),
	)
	r := newWorld(t, files{"a": "A"}).serve(modeltest.Calls(navigate(site)), moves).shareBrowser().ask(answer(protocol.DecisionReject))
	equal(t, slices.Repeat([]protocol.Outcome{protocol.OutcomeDeclined}, 7), r.outcomes()[1:])
	page, err := browsertest.Shared().Seat(r.Conversation).Peek()
	must(t, err)
	body, err := page.Find(t.Context(), webpage.Query{Selector: "body"})
	must(t, err)
	var state string
	must(t, body.Call(t.Context(), `function () { return [...this.querySelectorAll("input, select")].map((e) => e.value) + scrollY }`, &state))
	equal(t, ",S,0", state)
}

func TestATypedPasswordStaysOffTheReceiptAndTheListOfWhatWasSent(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": `<label>Password <input type=password></label><label>Key <input type=password></label>`}).URL
	fill := func(label string) modeltest.Call {
		return call("fill_form", args{"fields": []args{{"text": label, "value": "hunter22"}}})
	}
	w := browserWorld(t, nil, modeltest.Calls(navigate(site), fill("Password")), modeltest.Calls(fill("Key")), say("Typed."))
	r := w.ask()
	r.allDone(t)
	sent, err := w.Sent(protocol.SentQuery{Limit: 1})
	must(t, err)
	shown, err := json.Marshal([]any{r.Receipt, sent})
	must(t, err)
	equal(t, []int{0, 4}, []int{strings.Count(string(shown), "hunter22"), strings.Count(string(shown), "••••••••")})
}
