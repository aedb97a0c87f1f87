package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestMain(m *testing.M) { browsertest.MainInParallel(m) }

// script returns the value of an expression as JSON.
func script(t *testing.T, session cdp.Session, expression string) (string, error) {
	params := runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true)}
	if frame, ok := session.(*browser.Frame); ok {
		world, err := cdp.Call(t.Context(), frame, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame.ID})
		if err != nil {
			return "", err
		}
		params.ContextID = world.ExecutionContextID
	}
	result, err := cdp.Call(t.Context(), session, runtime.Evaluate, params)
	if err != nil {
		return "", err
	}
	if result.ExceptionDetails != nil {
		t.Fatalf("%s: %s", expression, result.ExceptionDetails.Exception.Description)
	}
	return string(result.Result.Value), nil
}

func mustScript(t *testing.T, session cdp.Session, expression string) string {
	t.Helper()
	value, err := script(t, session, expression)
	disktest.Must(t, err)
	return value
}

func says(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("%q is missing from: %v", part, got)
		}
	}
}

func TestAFrameNeedsItsOwnSitesGrant(t *testing.T) {
	t.Parallel()
	near := browsertest.Serve(t, browsertest.Pages{"/": "near"})
	far := browsertest.ServeApart(t, browsertest.Pages{"/": `far<iframe srcdoc="filled"></iframe>`})
	top := browsertest.Serve(t, browsertest.Pages{"/": fmt.Sprintf(`top<iframe src=%q></iframe><iframe src=%q></iframe>`, near.URL, far.URL)})
	for granted, want := range map[string][]string{
		near.URL: {`"top"`, `"near"`, far.URL, far.URL},
		far.URL:  {`"top"`, near.URL, `"far"`, `"filled"`},
	} {
		frames, err := browsertest.Open(t, top.URL, granted).Frames(t.Context())
		disktest.Must(t, err)
		var got []string
		for _, frame := range frames {
			text, err := script(t, frame, "document.body.innerText.trim()")
			if expect.Equal(t, frame.Granted, err == nil); err != nil {
				says(t, err, "the frame is from "+frame.Site)
				text = frame.Site
			}
			got = append(got, text)
		}
		expect.Equal(t, want, got)
		expect.Equal(t, true, frames[3].Root() == frames[2] && frames[1].Root() == frames[0])
	}
}

func TestAPasswordIsMaskedWhereverThePageCopiesIt(t *testing.T) {
	t.Parallel()
	page := browsertest.Open(t, browsertest.Serve(t, browsertest.Pages{"/": `<title>copy=hunter22</title>
		<input type=password value=hunter22><script>document.cookie = localStorage.copy = document.title</script>`}).URL)
	_, err := page.Snapshot(t.Context())
	disktest.Must(t, err)
	tab, err := browsertest.Seat(t).Tab(t.Context(), 0)
	disktest.Must(t, err)
	stored, err := page.Storage(true).Items(t.Context())
	disktest.Must(t, err)
	cookies, err := page.Cookies(t.Context())
	disktest.Must(t, err)
	cookie := cookies[slices.IndexFunc(cookies, func(c *network.Cookie) bool { return c.Name == "copy" })]
	_, _ = script(t, page, "alert(document.title)") // which the dialog ends
	expect.Equal(t, slices.Repeat([]string{"copy=[hidden]"}, 4), []string{tab.Title, stored["copy"], "copy=" + cookie.Value, page.Dialog().Message})
}
