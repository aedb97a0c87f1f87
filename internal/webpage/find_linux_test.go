package webpage_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
	"steward/internal/webpage/pagetest"
	"steward/protocol"
)

const click = "function () { this.click() }"

func TestARefOutlivesItsNeighboursAndThenSaysThatItIsStale(t *testing.T) {
	t.Parallel()
	p, ctx := open(t, "/app.html"), t.Context()
	desk := p.find(webpage.Query{Selector: "#Desk"})
	byRef := webpage.Query{Ref: desk.Ref()}
	press := func(q webpage.Query) {
		t.Helper()
		if err := p.find(q).Call(ctx, click, nil); err != nil {
			t.Fatal(err)
		}
	}

	press(webpage.Query{Text: "add an ORDER"})
	_, err := p.Find(ctx, webpage.Query{Text: "Delete"})
	if want := "[" + desk.Ref() + `] button "Delete" in "Desk Delete"`; !errors.Is(err, webpage.ErrAmbiguous) ||
		!strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "Shelf 3") {
		t.Errorf("four buttons: %v", err)
	}
	press(byRef)
	same(t, p.outline("delete"), `
dialog "Remove Desk?" modal
  button "Delete"
listitem "Shelf 3 Delete"
  button "Delete"
listitem "Lamp Delete"
  button "Delete"
listitem "Desk Delete"
  button "Delete"
listitem "Chair Delete"
  button "Delete"`)
	press(webpage.Query{Text: "Delete"}) // the dialog's
	if _, err := p.Find(ctx, byRef); !errors.Is(err, webpage.ErrStale) {
		t.Errorf("after its removal: %v", err)
	}
	if err := desk.Call(ctx, click, nil); !errors.Is(err, webpage.ErrStale) {
		t.Errorf("a call after its removal: %v", err)
	}

	lamp := p.find(webpage.Query{Selector: "#Lamp"})
	p.run("location.reload()")
	p.Settle(ctx)
	p.find(webpage.Query{Selector: "#Desk"})
	if _, err := p.Find(ctx, webpage.Query{Ref: lamp.Ref()}); !errors.Is(err, webpage.ErrStale) {
		t.Errorf("after a reload: %v", err)
	}
	if err := lamp.Call(ctx, click, nil); !errors.Is(err, webpage.ErrStale) {
		t.Errorf("a call after a reload: %v", err)
	}
	t.Run("in another tab", func(t *testing.T) {
		here := p.find(webpage.Query{Selector: "#Lamp"})
		if _, err := browsertest.Open(t, p.URL()).Find(ctx, webpage.Query{Ref: here.Ref()}); !errors.Is(err, webpage.ErrStale) {
			t.Error(err)
		}
	})
}

func TestLookupReachesIntoShadowRootsWhateverThePageReplaces(t *testing.T) {
	t.Parallel()
	p, ctx := open(t, "/shadow.html"), t.Context()
	p.run(`Element.prototype.getAttribute = HTMLElement.prototype.click = Document.prototype.getElementsByTagName = () => { throw 1 };
		Object.defineProperty(Node.prototype, "isConnected", { get: () => false }); 0`)
	same(t, p.snapshot().Top().Root.Text(),
		"Open words Slotted words City Open button Closed words Street Closed button Deep button Nothing yet")
	for want, q := range map[string]webpage.Query{
		`button "Open button"`:   {Selector: "open-card button"},
		`button "Closed button"`: {Selector: "button", Text: "closed"},
		`button "Deep button"`:   {Selector: "closed-card .deep"},
		`textbox "Street"`:       {Text: "street", Field: true},
		`textbox "City"`:         {Text: "City"},
		`text "Slotted words"`:   {Text: "slotted  words"},
	} {
		same(t, p.find(q).String(), want)
	}
	deep := p.find(webpage.Query{Text: "Deep"})
	if err := deep.Call(ctx, "function () { this.focus(); this.click() }", nil); err != nil {
		t.Fatal(err)
	}
	same(t, p.find(webpage.Query{Selector: "#clicked"}).Text(), "Clicked Deep button")
	same(t, must(p.snapshot().Focused(ctx)).Ref(), deep.Ref())

	for want, q := range map[string]webpage.Query{
		"no element matches": {Text: "Unslotted"}, "is not a ref": {Ref: "12"}, "not understood": {Selector: "a[["},
		"limit of 6 steps": {Selector: "a a a a a a a b"}, "name the element": {Text: " "},
	} {
		if _, err := p.Find(ctx, q); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", q, err)
		}
	}
}

func TestAFrameOfAnotherSiteIsOnlyNamedUntilItIsGranted(t *testing.T) {
	t.Parallel()
	for name, serve := range map[string]func(*testing.T) string{
		"in another process": func(t *testing.T) string { return browsertest.ServeApart(t, pagetest.Handler(t)).URL },
		"in the same":        func(t *testing.T) string { return browsertest.Serve(t, pagetest.Handler(t)).URL },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			other, ctx := serve(t), t.Context()
			p := open(t, "/frames.html?other="+other)
			p.run(loaded)
			const own = `heading "Outer words"
frame "Middle"
  frame "Inner"
    textbox "Note"
    button "Inner button"
`
			same(t, p.outline(""), own+`frame "Partner" (A frame of another site, not read. For its text, call iframe_content with frame `+other+`/partner.html)`)
			if _, err := p.Find(ctx, webpage.Query{Text: "Voucher"}); !errors.Is(err, webpage.ErrNotFound) || !strings.Contains(err.Error(), other) {
				t.Error(err)
			}
			if _, err := p.Reader(other).Snapshot(ctx); err == nil {
				t.Error("the frame itself was read")
			}
			if shot := must(p.Reader("").Capture(ctx, false)); shot.Blanked != 1 || red(t, shot) {
				t.Errorf("the frame is in the picture, with %d blanked", shot.Blanked)
			}

			p.Approved = append(p.Approved, protocol.Send{URL: other})
			if !red(t, must(p.Reader("").Capture(ctx, false))) {
				t.Error("the granted frame is not in the picture")
			}
			button := p.find(webpage.Query{Text: "Partner button"})
			if err := p.find(webpage.Query{Ref: button.Ref()}).Call(ctx, "function () { this.focus(); this.click() }", nil); err != nil {
				t.Fatal(err)
			}
			same(t, p.outline(""), own+`frame "Partner"
  textbox "Voucher"
  button "Partner done"
  frame
    link "Partner terms" `+other+`/terms`)
			same(t, must(p.Reader(other).Snapshot(ctx)).Top().Root.Text(), "Partner words Voucher Partner done Partner terms")
		})
	}
}

const loaded = `document.readyState == "complete" || new Promise((done) => addEventListener("load", () => done()))`

func TestAPageThatIsTooLargeIsRefused(t *testing.T) {
	t.Parallel()
	p := show(t, `<div id="all" hidden></div>`)
	p.run(`all.innerHTML = "<i></i>".repeat(100_000); 0`)
	if _, err := p.Snapshot(t.Context()); !errors.Is(err, webpage.ErrTooLarge) {
		t.Error(err)
	}
}

func TestAPageThatNeverAnswersIsRefused(t *testing.T) {
	t.Parallel()
	// A request that waits blocks the page as a loop does, and spares the processor.
	blocked, over := make(chan struct{}), make(chan struct{})
	mux := http.NewServeMux()
	mux.Handle("/", browsertest.Pages{"/": "Busy"})
	mux.HandleFunc("/wait", func(http.ResponseWriter, *http.Request) { close(blocked); <-over })
	p := tab{browsertest.Open(t, browsertest.Serve(t, mux).URL+"/"), t}
	defer close(over)
	p.run(`setTimeout(() => { const r = new XMLHttpRequest(); r.open("GET", "/wait", false); r.send() })`)
	<-blocked
	reader := p.Reader("")
	reader.Patience = 100 * time.Millisecond
	if _, err := reader.Snapshot(t.Context()); !errors.Is(err, webpage.ErrBusy) {
		t.Error(err)
	}
}
