package act

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
	"steward/internal/webpage/pagetest"
)

func TestMain(m *testing.M) { browsertest.MainInParallel(m) }

// A stage is a tab on a site that serves the shared pages, a page of the test's own at /own, and /sink, which notes what it is sent.
type stage struct {
	*testing.T
	site  string
	mux   *http.ServeMux
	page  *browser.Page
	means Means
	sunk  chan string
}

func newStage(t *testing.T, own string) *stage {
	t.Parallel()
	s := &stage{T: t, mux: http.NewServeMux(), sunk: make(chan string, 100), means: Means{Patience: time.Minute}}
	s.mux.Handle("/", pagetest.Handler(t))
	s.mux.Handle("/own", browsertest.Pages{"/own": "<!doctype html>" + own})
	s.mux.HandleFunc("/sink", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.sunk <- r.Method + " " + r.URL.RawQuery + string(body)
		w.WriteHeader(http.StatusNoContent) // so the page stays
	})
	s.site = browsertest.Serve(t, s.mux).URL
	return s
}

func (s *stage) open(path string, granted ...string) *stage {
	s.page = browsertest.Open(s, s.site+path, granted...)
	s.page.News()
	return s
}

func named(text string) webpage.Query        { return webpage.Query{Text: text} }
func selected(selector string) webpage.Query { return webpage.Query{Selector: selector} }

func click(text string) Move { return Move{Verb: Click, Query: named(text)} }

func put(verb Verb, text string, values ...string) Move {
	return Move{Verb: verb, Query: named(text), Values: values}
}

func submitting(m Move) Move {
	m.Submit = true
	return m
}

// plan plans moves as the host does for the calls of one reply.
func (s *stage) plan(moves ...Move) (steps []*Step) {
	s.Helper()
	peeked, err := browsertest.Shared().Seat(s.Name()).Peek()
	s.must(err)
	var planner Planner
	for _, move := range moves {
		step, err := planner.Plan(s.Context(), peeked, peeked.URL(), move)
		s.must(err)
		steps = append(steps, step)
	}
	return steps
}

// perform returns all that the model would be told.
func (s *stage) perform(steps []*Step) (string, error) {
	text, err := Perform(s.Context(), s.page, steps, s.means)
	if err != nil {
		text = err.Error()
	}
	return text + "\n" + s.page.News(), err
}

func (s *stage) do(moves ...Move) string {
	s.Helper()
	text, err := s.perform(s.plan(moves...))
	if err != nil {
		s.Fatal(text)
	}
	return text
}

// fail expects an error that waiting would not mend.
func (s *stage) fail(steps []*Step, parts ...string) {
	s.Helper()
	s.means.Patience = time.Nanosecond
	text, err := s.perform(steps)
	if s.means.Patience = time.Minute; err == nil {
		s.Fatalf("it succeeded: %s", text)
	}
	s.contains(text, parts...)
}

// eval returns the value of an expression in the page's own world, as text.
func (s *stage) eval(expression string) string {
	s.Helper()
	reply, err := cdp.Call(s.Context(), s.page, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("(async () => encodeURIComponent(await (%s)))()", expression), AwaitPromise: new(true),
	})
	if s.must(err); reply.ExceptionDetails != nil {
		s.Fatal(reply.ExceptionDetails.Exception.Description)
	}
	text, err := url.PathUnescape(strings.Trim(string(reply.Result.Value), `"`))
	s.must(err)
	return text
}

func (s *stage) shows(texts ...string) {
	s.Helper()
	snapshot, err := s.page.Snapshot(s.Context())
	s.must(err)
	s.contains(snapshot.Top().Root.Text(), texts...)
}

// receives expects the sink's next request or, with "", that none is waiting.
func (s *stage) receives(want string) {
	s.Helper()
	if want != "" || len(s.sunk) > 0 {
		s.equal(want, <-s.sunk)
	}
}

func (s *stage) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s *stage) equal(want, got string) {
	if s.Helper(); want != got {
		s.Fatalf("got %q, want %q", got, want)
	}
}

func (s *stage) contains(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}
