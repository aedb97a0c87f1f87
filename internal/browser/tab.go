package browser

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"steward/internal/i18n"
)

// ErrDialog refuses whatever a page cannot do while it shows a dialog.
var ErrDialog = i18n.Errorf("the page has a dialog open%s", i18n.ForModel("; answer it with handle_dialog"))

var errCrashed = i18n.Errorf("the page has crashed%s", i18n.ForModel("; reload it with manage_tab"))

// A phase is how far a tab's latest navigation has come.
type phase int

const (
	idle phase = iota
	requested
	fetching
	parsed
)

// A tab is what the browser's events have told of one. Its run's mutex guards what changes.
type tab struct {
	run     *run
	session *session
	id      target.ID
	number  int
	opener  target.ID

	// owner is the seat that opened it, or its opener. It is retired once that seat has had it closed.
	owner   string
	retired bool
	// caughtUp is true once the events tell all that happens.
	caughtUp bool
	address  string
	// unreachable is true while the tab shows the browser's error page for address.
	unreachable bool
	phase       phase
	// moves counts the changes of address, and told those that a call has reported.
	moves, told int
	// justMoved is true if the last call reported one.
	justMoved bool
	dialog    *Dialog
	crashed   bool
	// introduced is true once a call has reported that the tab was opened.
	introduced bool
	frames     map[cdp.FrameID]placement
	// remote are the sessions of the frames that run in processes of their own.
	remote map[cdp.FrameID]*session
	guard  *Guard
	// notices are for the next news.
	notices []string

	content content
}

type placement struct {
	parent  cdp.FrameID
	address string
}

func newTab(r *run, s *session, info *target.Info) *tab {
	return &tab{
		run: r, session: s, id: info.TargetID, number: r.number(info.TargetID), opener: info.OpenerID, address: info.URL,
		frames: map[cdp.FrameID]placement{cdp.FrameID(info.TargetID): {address: info.URL}}, remote: map[cdp.FrameID]*session{},
	}
}

// watch follows the session of the tab or of one of its frames, and then lets it run.
func (t *tab) watch(s *session, frame cdp.FrameID) {
	s.listen(func(method string, params jsonv2.Value) {
		if method == target.AttachedToTarget.Method {
			t.attached(s, decode(target.AttachedToTarget, params))
		} else if strings.HasPrefix(method, "Page.") || method == inspector.TargetCrashed.Method {
			t.run.change(func() { t.hear(s, method, params) })
		}
	})
	if t.run.Attach {
		t.run.inspect(s)
	}
	post(s, page.Enable, page.EnableParams{})
	t.content.watch(s)
	post(s, target.SetAutoAttach, holdNewTargets())
	if frame == t.top() { // a tab behind others gets no focus, and its timers crawl
		post(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	}
	post(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// catchUp asks where the tab is, since it may have come there before it told of anything.
func (t *tab) catchUp() {
	found, err := cdp.Call(t.session.ctx, t.session, page.GetFrameTree, cdp.Empty{})
	t.run.change(func() {
		if t.caughtUp = true; err == nil && t.moves == 0 {
			t.navigated(found.FrameTree.Frame)
		}
	})
}

func (t *tab) top() cdp.FrameID { return cdp.FrameID(t.id) }

func (t *tab) attached(parent *session, event target.EventAttachedToTarget) {
	s, frame := parent.link.open(parent.ctx, event.SessionID), cdp.FrameID(event.TargetInfo.TargetID)
	if event.TargetInfo.Type != "iframe" {
		go release(parent, s)
		return
	}
	t.run.change(func() {
		t.remote[frame] = s
		delete(t.frames, frame) // it has left the site that it showed
	})
	context.AfterFunc(s.ctx, func() {
		t.run.change(func() {
			if t.remote[frame] == s {
				delete(t.remote, frame)
			}
		})
	})
	t.watch(s, frame)
}

func (t *tab) hear(s *session, method string, params jsonv2.Value) {
	if t.guard != nil {
		t.guard.hear(method, params)
	}
	enter := func(frame cdp.FrameID, next phase) {
		if frame == t.top() {
			t.phase = next
		}
	}
	switch method {
	case page.FrameRequestedNavigation.Method:
		if event := decode(page.FrameRequestedNavigation, params); event.Disposition == "currentTab" && t.phase != fetching {
			enter(event.FrameID, requested)
		}
	case page.FrameStartedLoading.Method:
		enter(decode(page.FrameStartedLoading, params).FrameID, fetching)
	case page.DomContentEventFired.Method:
		if s == t.session && t.phase == fetching {
			t.phase = parsed
		}
	case page.FrameStoppedLoading.Method:
		enter(decode(page.FrameStoppedLoading, params).FrameID, idle)
	case page.FrameNavigated.Method:
		t.navigated(decode(page.FrameNavigated, params).Frame)
	case page.NavigatedWithinDocument.Method:
		if event := decode(page.NavigatedWithinDocument, params); event.FrameID == t.top() {
			t.address, t.moves = event.URL, t.moves+1
		}
	case page.FrameDetached.Method:
		if event := decode(page.FrameDetached, params); event.Reason == "remove" {
			delete(t.frames, event.FrameID)
		}
	case page.JavascriptDialogOpening.Method:
		event := decode(page.JavascriptDialogOpening, params)
		site := cmp.Or(Site(event.URL), t.siteOf(event.FrameID))
		t.dialog = &Dialog{Kind: string(event.Type), Message: t.content.passwords.Hide(event.Message), Site: site}
	case page.JavascriptDialogClosed.Method:
		t.dialog = nil
	case inspector.TargetCrashed.Method:
		if s == t.session {
			t.crashed, t.phase, t.dialog = true, idle, nil
		} else {
			s.end(errCrashed)
		}
	}
}

func (t *tab) navigated(frame *cdp.Frame) {
	if frame == nil {
		return
	}
	if frame.ID == t.top() {
		t.address, t.unreachable = cmp.Or(frame.UnreachableURL, frame.URL+frame.URLFragment), frame.UnreachableURL != ""
		t.moves, t.crashed, t.dialog = t.moves+1, false, nil
		clear(t.frames)
	}
	t.frames[frame.ID] = placement{frame.ParentID, frame.URL}
}

// siteOf returns the site whose content a frame shows, or "" if that is no web page. A frame that its parent filled is the parent's.
func (t *tab) siteOf(id cdp.FrameID) string {
	frame := t.frames[id]
	if filled := strings.HasPrefix(frame.address, "about:") || strings.HasPrefix(frame.address, "data:") || frame.address == ""; filled && frame.parent != "" {
		return t.siteOf(frame.parent)
	}
	return Site(strings.TrimPrefix(frame.address, "blob:"))
}

// blocked says why the tab's page can answer nothing. It needs the run's mutex.
func (t *tab) blocked() error {
	switch {
	case t.session.ctx.Err() != nil:
		return context.Cause(t.session.ctx)
	case t.crashed:
		return errCrashed
	case t.dialog != nil:
		return ErrDialog
	}
	return nil
}

// until returns a context that ends, with the reason as its cause, once stopped gives one.
func (t *tab) until(ctx context.Context, stopped func() error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go t.run.await(ctx, patience, func() bool {
		err := stopped()
		if err != nil {
			cancel(err)
		}
		return err != nil
	})
	return ctx, func() { cancel(nil) }
}

// settle waits for a navigation that has begun. A page that is there, and only waits for more of its parts, gets a short while.
func (t *tab) settle(ctx context.Context) {
	ctx, cancel := t.until(ctx, t.blocked)
	defer cancel()
	ctx, cancel = context.WithTimeout(ctx, patience)
	defer cancel()
	// The page answers after it has told of what it began.
	if _, err := cdp.Call(ctx, t.session, page.GetFrameTree, cdp.Empty{}); errors.Is(err, errHung) {
		return
	}
	for ctx.Err() == nil {
		t.run.mu.Lock()
		at := t.phase
		t.run.mu.Unlock()
		if at == idle {
			return
		}
		limit := map[phase]time.Duration{requested: time.Second, fetching: patience, parsed: t.run.Grace}[at]
		if !t.run.await(ctx, limit, func() bool { return t.phase != at }) {
			t.run.change(func() {
				if t.phase == at && at != fetching {
					t.phase = idle
				}
			})
			return
		}
	}
}
