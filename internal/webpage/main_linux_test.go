package webpage_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
	"steward/internal/webpage/pagetest"
)

func TestMain(m *testing.M) { browsertest.MainInParallel(m) }

// A tab is a page under test.
type tab struct {
	*browser.Page
	t testing.TB
}

// open loads one of pagetest's pages.
func open(t testing.TB, path string, granted ...string) tab {
	t.Helper()
	return tab{browsertest.Open(t, browsertest.Serve(t, pagetest.Handler(t)).URL+path, granted...), t}
}

func show(t testing.TB, html string) tab {
	t.Helper()
	return tab{browsertest.Open(t, browsertest.Serve(t, browsertest.Pages{"/": "<!doctype html>" + html}).URL+"/"), t}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (p tab) snapshot() *webpage.Snapshot {
	p.t.Helper()
	s, err := p.Snapshot(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	return s
}

func (p tab) find(q webpage.Query) *webpage.Element {
	p.t.Helper()
	e, err := p.Find(p.t.Context(), q)
	if err != nil {
		p.t.Fatal(err)
	}
	return e
}

// run runs script as the page's own, and returns its value as JSON.
func (p tab) run(script string) string {
	p.t.Helper()
	reply, err := cdp.Call(p.t.Context(), p, runtime.Evaluate,
		runtime.EvaluateParams{Expression: script, AwaitPromise: new(true), ReturnByValue: new(true)})
	if err != nil || reply.ExceptionDetails != nil {
		p.t.Fatalf("%s: %v %s", script, err, must(json.Marshal(reply.ExceptionDetails)))
	}
	return string(reply.Result.Value)
}

// enter types into a field as a user does.
func (p tab) enter(field, text string) {
	p.t.Helper()
	p.run(field + ".focus()")
	must(cdp.Call(p.t.Context(), p, input.InsertText, input.InsertTextParams{Text: text}))
}

var refs = regexp.MustCompile(`\[[a-z]{5}\d+\] `)

// outline returns the page's, without its refs.
func (p tab) outline(filter string) string {
	p.t.Helper()
	var lines []string
	for _, row := range p.snapshot().Top().Root.Outline(filter) {
		lines = append(lines, row.String())
	}
	return plain(lines)
}

func plain(lines []string) string { return refs.ReplaceAllString(strings.Join(lines, "\n"), "") }

func same(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
