package browser

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A run is the browser from one start to its end.
type run struct {
	Options
	browser *Browser
	root    *session
	// cleanups undo the start, last to first.
	cleanups []func()

	// enforcing is held by whoever tells the browser how to treat forms and downloads.
	enforcing sync.Mutex

	// mu guards the rest, and the state of the tabs.
	mu sync.Mutex
	// changed is closed and replaced whenever any of that changes.
	changed chan struct{}
	tabs    map[target.ID]*tab
	numbers map[target.ID]int
	// claimed are the tabs of the user's own browser that Steward drives: true if it opened them, and false if it borrowed them.
	claimed  map[target.ID]bool
	failures []failure
	download *Download
	// steps counts those under way, and those whose [aftermath] lasts.
	steps int
}

func newRun(b *Browser, options Options) *run {
	options.Grace = cmp.Or(options.Grace, defaultGrace)
	return &run{
		Options: options, browser: b, changed: make(chan struct{}),
		tabs: map[target.ID]*tab{}, numbers: map[target.ID]int{}, claimed: map[target.ID]bool{},
	}
}

func (r *run) onStop(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func (r *run) stop() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

// connect has each new tab wait until it is watched.
func (r *run) connect(ctx context.Context, transport chromedp.Transport) error {
	r.root = newLink(transport).root
	r.onStop(func() { r.root.end(errBrowserGone) })
	r.root.listen(func(method string, params jsonv2.Value) {
		switch method {
		case target.AttachedToTarget.Method:
			r.attached(decode(target.AttachedToTarget, params))
		case fetch.RequestPaused.Method:
			r.paused(decode(fetch.RequestPaused, params))
		case cdpbrowser.DownloadWillBegin.Method:
			r.downloadBegins(decode(cdpbrowser.DownloadWillBegin, params))
		case cdpbrowser.DownloadProgress.Method:
			r.downloadMoves(decode(cdpbrowser.DownloadProgress, params))
		}
	})
	holding := holdNewTargets()
	holding.Filter = target.Filter{{Type: "page"}}
	_, err := cdp.Call(ctx, r.root, target.SetAutoAttach, holding)
	return err
}

func holdNewTargets() target.SetAutoAttachParams {
	return target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
}

func (r *run) attached(event target.EventAttachedToTarget) {
	s, info := r.root.link.open(r.root.ctx, event.SessionID), event.TargetInfo
	r.mu.Lock()
	if event.WaitingForDebugger && r.tabs[info.OpenerID] != nil {
		r.claimed[info.TargetID] = true
	}
	_, claimed := r.claimed[info.TargetID]
	wanted := (claimed || !r.Attach) && r.tabs[info.TargetID] == nil && info.Subtype == ""
	var t *tab
	if wanted {
		t = newTab(r, s, info)
		if opener := r.tabs[t.opener]; opener != nil {
			t.owner = opener.owner
		}
		r.tabs[t.id] = t
		r.announce()
	}
	r.mu.Unlock()
	if !wanted {
		go release(r.root, s)
		return
	}
	context.AfterFunc(s.ctx, func() {
		r.change(func() {
			delete(r.tabs, t.id)
			delete(r.claimed, t.id)
		})
		r.browser.retire(r)
	})
	t.watch(s, t.top())
	go t.catchUp()
}

// release lets a target run that is none of Steward's business.
func release(parent, s *session) {
	_, _ = cdp.Call(s.ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{}) // it may be gone already
	post(parent, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.id})
}

// number is what a tab is called. It needs r.mu.
func (r *run) number(id target.ID) int {
	if r.numbers[id] == 0 {
		r.browser.mu.Lock()
		defer r.browser.mu.Unlock()
		r.browser.numbered++
		r.numbers[id] = r.browser.numbered
	}
	return r.numbers[id]
}

func byNumber(a, b *tab) int { return a.number - b.number }

func (r *run) change(apply func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	apply()
	r.announce()
}

func (r *run) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// await reports whether a condition, which is tested under r.mu, came to hold in time.
func (r *run) await(ctx context.Context, limit time.Duration, holds func() bool) bool {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		r.mu.Lock()
		held, changed := holds(), r.changed
		r.mu.Unlock()
		if held {
			return true
		}
		select {
		case <-changed:
		case <-timer.C:
			return false
		case <-r.root.ctx.Done():
			return false
		case <-ctx.Done():
			return false
		}
	}
}
