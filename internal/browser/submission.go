package browser

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// A Route is where a form goes.
type Route struct {
	Method  string `json:"method"`
	Address string `json:"address"`
}

// bare leaves out what is no part of the destination: the fragment, and the fields that a GET puts in the query.
func (r Route) bare() Route {
	if r.Address, _, _ = strings.Cut(r.Address, "#"); r.Method == http.MethodGet {
		r.Address, _, _ = strings.Cut(r.Address, "?")
	}
	return r
}

// A Sentry is the half of a [Guard] that lives in the page. Its scripts are functions, which are called on its object.
type Sentry struct {
	Frame  cdp.FrameID
	Object runtime.RemoteObjectID
	// Lately returns the [Route] of the form that was last gathered for sending, or null.
	Lately string
	// Rest tells it that the action is over, and Touched then waits for the user's own mouse or keys.
	Rest, Touched string
}

// A Guard keeps a tab from submitting forms that were not approved, by failing their requests. A script's
// submit() fires no event that could be cancelled. It outlasts the action, since a script may take its time:
// it ends when the frame that was acted on gets another document, or when the user touches it.
//
// The run's mutex guards its fields.
type Guard struct {
	tab     *tab
	session *session
	sentry  Sentry
	lift    context.CancelFunc
	over    func()
	// permit is the one submission that may pass, and used is true once it has.
	permit *Route
	used   bool
	// acting is true during the action, when the guard holds for all of the tab's frames.
	acting  bool
	blocked bool
	// announced are the addresses that forms have said they will get, by the frames that will show them.
	announced map[placement]bool
	// awaited are the addresses that a form or a new tab is about to ask for, and judged those that were asked for.
	// A new tab's request may come before its opener tells of it.
	awaited, judged map[string]bool
	// blob is the last address of that kind for which the page opened a tab.
	blob    string
	chooser *page.EventFileChooserOpened
}

// Guard begins an action, in which only the submission with the permit, if there is one, may pass.
// Until [Guard.Relax], the page cannot open the system's file chooser.
func (p *Page) Guard(ctx context.Context, sentry Sentry, permit *Route) (g *Guard, err error) {
	t := p.tab
	g = &Guard{
		tab: t, sentry: sentry, permit: permit, acting: true, lift: func() {},
		announced: map[placement]bool{}, awaited: map[string]bool{}, judged: map[string]bool{},
	}
	t.run.change(func() {
		if t.guard != nil {
			t.guard.lift()
		}
		t.guard, g.session = g, t.sessionOf(sentry.Frame)
	})
	post(g.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	g.over, err = t.run.beginStep(ctx)
	return g, err
}

// sessionOf needs the run's mutex.
func (t *tab) sessionOf(frame cdp.FrameID) *session {
	for ; frame != ""; frame = t.frames[frame].parent {
		if s := t.remote[frame]; s != nil {
			return s
		}
	}
	return t.session
}

// Relax ends the action.
func (g *Guard) Relax() {
	t := g.tab
	post(g.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	post(g.session, runtime.CallFunctionOn, g.script(g.sentry.Rest))
	ctx, lift := context.WithCancel(g.session.ctx)
	t.run.change(func() {
		if g.acting, g.lift = false, lift; t.guard != g {
			lift()
		}
	})
	g.over()
	go func() {
		defer lift()
		for err := errHung; errors.Is(err, errHung); {
			_, err = cdp.Call(ctx, g.session, runtime.CallFunctionOn, g.script(g.sentry.Touched))
		}
		t.run.change(func() {
			if t.guard == g {
				t.guard = nil
			}
		})
		t.run.standDown()
	}()
}

func (g *Guard) script(function string) runtime.CallFunctionOnParams {
	return runtime.CallFunctionOnParams{FunctionDeclaration: function, ObjectID: g.sentry.Object, AwaitPromise: new(true), ReturnByValue: new(true)}
}

// Settle waits for the requests that the action has announced, in any frame or a new tab, and for the tab's own navigation.
func (g *Guard) Settle(ctx context.Context) {
	t := g.tab
	t.settle(ctx)
	t.run.await(ctx, t.run.Grace, func() bool {
		maps.DeleteFunc(g.awaited, func(address string, _ bool) bool { return g.judged[address] })
		return len(g.awaited) == 0 || t.guard != g || t.blocked() != nil
	})
}

// Verdict reports whether the approved submission has left, and whether another was blocked.
func (g *Guard) Verdict() (sent, blocked bool) {
	g.tab.run.mu.Lock()
	defer g.tab.run.mu.Unlock()
	return g.used, g.blocked
}

// Stopped records a submission that the sentry has blocked.
func (g *Guard) Stopped(route Route) { g.tab.run.change(func() { g.block(route) }) }

func (g *Guard) block(route Route) {
	g.blocked = true
	destination, _, _ := strings.Cut(route.bare().Address, "?")
	g.tab.notify(`The page tried to submit a form to %.200s, which was not approved, and was stopped. `+
		`If that is wanted, repeat the last action on its own with "submit": true.`, destination)
}

// Chooser waits a while for the page to ask for files, and returns the input that it asked with.
func (g *Guard) Chooser(ctx context.Context, limit time.Duration) (input cdp.BackendNodeID, asked bool) {
	asked = g.tab.run.await(ctx, limit, func() bool {
		if g.chooser != nil && g.chooser.FrameID == g.sentry.Frame {
			input = g.chooser.BackendNodeID
		}
		return g.chooser != nil
	})
	return input, asked
}

// hear needs the run's mutex.
func (g *Guard) hear(method string, params jsonv2.Value) {
	switch method {
	case page.FrameRequestedNavigation.Method:
		event := decode(page.FrameRequestedNavigation, params)
		if address, _, _ := strings.Cut(event.URL, "#"); strings.HasPrefix(string(event.Reason), "formSubmission") && Site(address) != "" {
			g.announced[placement{event.FrameID, address}], g.awaited[address] = true, true
		}
	case page.WindowOpen.Method:
		if address, _, _ := strings.Cut(decode(page.WindowOpen, params).URL, "#"); strings.HasPrefix(address, "blob:") {
			g.blob = address
		} else if Site(address) != "" {
			g.awaited[address] = true
		}
	case page.FileChooserOpened.Method:
		g.chooser = new(decode(page.FileChooserOpened, params))
	case page.FrameNavigated.Method, page.DocumentOpened.Method:
		// What the next document submits holds nothing that was put into this one. A sign-on often goes that way.
		if frame := decode(page.FrameNavigated, params).Frame; frame != nil && (frame.ID == g.sentry.Frame || frame.ID == g.tab.top()) {
			g.lift()
			g.tab.guard = nil
		}
	}
}

// gathered asks the sentry whether a form is behind a new tab's GET, which the browser does not say.
// A page that is too busy to answer gets no benefit of the doubt.
func (g *Guard) gathered(route Route) bool {
	reply, err := cdp.Call(g.session.ctx, g.session, runtime.CallFunctionOn, g.script(g.sentry.Lately))
	if err != nil {
		return errors.Is(err, errHung)
	}
	var last Route
	_ = jsonv2.Unmarshal(reply.Result.Value, &last) // it is null if there was none
	return last.bare() == route
}

func (g *Guard) admits(route Route) (admitted bool) {
	g.tab.run.change(func() {
		if admitted = g.permit != nil && !g.used && g.permit.bare() == route; admitted {
			g.used = true
		} else {
			g.block(route)
		}
	})
	return admitted
}
