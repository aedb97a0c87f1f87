package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/google/go-cmp/cmp"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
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

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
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
			if same(t, frame.Granted, err == nil); err != nil {
				says(t, err, "the frame is from "+frame.Site)
				text = frame.Site
			}
			got = append(got, text)
		}
		same(t, want, got)
		same(t, true, frames[3].Root() == frames[2] && frames[1].Root() == frames[0])
	}
}
