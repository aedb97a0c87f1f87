package browser_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestAPageThatLeavesItsSiteShowsNothing(t *testing.T) {
	t.Parallel()
	other := browsertest.Serve(t, browsertest.Pages{"/secret": "<title>secret</title>secret"})
	seat, site := browsertest.Seat(t), browsertest.Serve(t, browsertest.Pages{"/": "home"})
	page := browsertest.Open(t, site.URL)
	// This reply is on its way when the page goes.
	_, err := script(t, page, fmt.Sprintf("new Promise(() => { location = %q; })", other.URL+"/secret"))
	expect.Equal(t, true, err != nil)
	page.Settle(t.Context())
	_, err = script(t, page, "document.title")
	says(t, err, "has gone to "+other.URL+", which this call was not approved for")
	_, err = seat.Page(site.URL, nil)
	says(t, err, "has gone to "+other.URL+",")
	says(t, page.News(), "another site, "+other.URL+". Nothing")
	expect.Equal(t, site.URL, page.URL())
}

func TestOnlyWebPagesOpen(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"file:///", "chrome://version", "javascript:1", "view-source:http://127.0.0.1/", "data:text/html,x"} {
		_, err := browsertest.Seat(t).Open(t.Context(), address, false)
		says(t, err, "not a web address")
	}
	site := browsertest.Serve(t, browsertest.Pages{"/": "home"})
	page := browsertest.Open(t, site.URL)
	_, _ = script(t, page, `new Promise(() => { location = "about:blank"; })`)
	page.Settle(t.Context())
	_, err := script(t, page, "1")
	says(t, err, "shows no web page")
}

func TestADialogHoldsNoCallUp(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, browsertest.Pages{"/": `<script>alert("While loading")</script>`})
	page := browsertest.Open(t, site.URL)
	says(t, page.News(), `A dialog (alert) is open: "While loading"`)
	_, err := script(t, page, "1")
	expect.Equal(t, true, errors.Is(err, browser.ErrDialog))
	expect.Equal(t, true, errors.Is(page.Reload(t.Context()), browser.ErrDialog))
	says(t, page.Answer(t.Context(), true, ""), "another dialog")
	page.Approved[0].Target = page.Dialog().Target()
	disktest.Must(t, page.Answer(t.Context(), true, ""))

	_, err = script(t, page, `confirm("While loading")`)
	expect.Equal(t, true, errors.Is(err, browser.ErrDialog))
	says(t, page.Answer(t.Context(), true, ""), "another dialog") // an alert's approval is no yes
}

// This test and the next run alone, since tabs may share a process.
func TestACrashedPageSaysSoAndReloads(t *testing.T) {
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Pages{"/": "home"}).URL)
	_, err := cdp.Call(t.Context(), page, cdppage.Crash, cdp.Empty{})
	says(t, err, "has crashed")
	_, err = script(t, page, "1")
	says(t, err, "has crashed")
	disktest.Must(t, page.Reload(t.Context()))
	expect.Equal(t, `"home"`, mustScript(t, page, "document.body.innerText"))
}

func TestAHungPageCanBeLeftAndClosed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	seat, site := browsertest.Seat(t), browsertest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			cancel()
			<-r.Context().Done()
		}
	}))
	page := browsertest.Open(t, site.URL)
	hang := map[string]string{"expression": `const r = new XMLHttpRequest(); r.open("GET", "/never", false); r.send()`}
	expect.Equal(t, true, errors.Is(page.Call(ctx, "Runtime.evaluate", hang, nil), context.Canceled))
	disktest.Must(t, seat.Close(t.Context(), 0, site.URL))
	_, err := script(t, page, "1")
	says(t, err, "was closed")
	_, err = seat.Address()
	says(t, err, "was closed", "manage_tab")
	expect.Equal(t, "1", mustScript(t, browsertest.Open(t, site.URL), "1"))
}

func TestSeatsKeepTheirOwnTabs(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, browsertest.Pages{"/a": "a", "/b": "b"})
	mine, theirs := browsertest.Seat(t), browsertest.Shared().Seat("another task")
	first := browsertest.Open(t, site.URL+"/a")
	second, err := theirs.Open(t.Context(), site.URL+"/b", false)
	disktest.Must(t, err)
	defer browsertest.Leave(theirs)
	expect.Equal(t, `"a""b"`, mustScript(t, first, "document.body.innerText")+mustScript(t, second, "document.body.innerText"))
	_, err = theirs.Switch(t.Context(), first.Tab(), site.URL)
	disktest.Must(t, err)
	_, err = mine.Address()
	says(t, err, "no page is open")
}

func TestReloadingSendsNoFormAgain(t *testing.T) {
	t.Parallel()
	var posts, gets atomic.Int32
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			posts.Add(1)
		} else if r.URL.Path == "/pay" {
			gets.Add(1)
		}
		fmt.Fprint(w, `<html><form method=post action="/pay#done"></form>`)
	}))
	page := browsertest.Open(t, site.URL)
	page.News()
	mustScript(t, page, "document.forms[0].submit()")
	_, err := browsertest.Seat(t).AwaitAddress(t.Context(), site.URL, "/pay", time.Minute)
	disktest.Must(t, err)
	disktest.Must(t, page.Reload(t.Context()))
	expect.Equal(t, []any{int32(1), int32(1), site.URL + "/pay#done"}, []any{posts.Load(), gets.Load(), page.URL()})
}

func TestAnAddressThatIsNoPageSaysWhy(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/file" {
			w.Header().Set("Content-Disposition", "attachment")
		} else {
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	_, err := browsertest.Seat(t).Open(t.Context(), site.URL+"/file", false)
	says(t, err, "a file to download")
	_, err = browsertest.Seat(t).Open(t.Context(), site.URL, false)
	says(t, err, "did not load (ERR_HTTP_RESPONSE_CODE_FAILURE)")
	site.Close()
	_, err = browsertest.Seat(t).Open(t.Context(), site.URL, false)
	says(t, err, "connection refused")
}
