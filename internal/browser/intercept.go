package browser

import (
	"context"
	"net/http"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
)

// aftermath is how long after an action the user's own browser still refuses downloads, which it can do only for all tabs at once.
const aftermath = 5 * time.Second

// enforce has the browser refuse each download that is not expected, and hold each request for a document until
// [run.paused] has seen it. The user's own browser does either only while there is a reason.
func (r *run) enforce(ctx context.Context) error {
	r.enforcing.Lock()
	defer r.enforcing.Unlock()
	r.mu.Lock()
	d, guarded, acting := r.download, false, r.steps > 0
	for _, t := range r.tabs {
		guarded = guarded || t.guard != nil
	}
	r.mu.Unlock()

	downloads := cdpbrowser.SetDownloadBehaviorParams{Behavior: "deny", EventsEnabled: new(true)}
	if d != nil {
		downloads.Behavior, downloads.DownloadPath = "allowAndName", d.folder
	} else if r.Attach && !acting {
		downloads.Behavior = "default"
	}
	if _, err := cdp.Call(ctx, r.root, cdpbrowser.SetDownloadBehavior, downloads); err != nil {
		return err
	}
	if !guarded && d == nil {
		return r.root.Call(ctx, fetch.Disable.Method, nil, nil)
	}
	_, err := cdp.Call(ctx, r.root, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageRequest},
		{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse},
	}})
	return err
}

// beginStep has the user's own browser refuse downloads until the step and its [aftermath] are over.
func (r *run) beginStep(ctx context.Context) (over func(), err error) {
	r.change(func() { r.steps++ })
	end := func() {
		r.change(func() { r.steps-- })
		r.standDown()
	}
	return func() { time.AfterFunc(aftermath, end) }, r.enforce(ctx)
}

// standDown gives the user's own browser back what no action needs any more.
func (r *run) standDown() {
	if r.Attach {
		_ = r.enforce(r.root.ctx) // it fails only once the browser is gone
	}
}

// behind returns the tab that has a frame or, if that is a new tab which shows nothing yet, the one that opened it. It needs r.mu.
func (r *run) behind(frame cdp.FrameID) (t, popup *tab) {
	if popup := r.tabs[target.ID(frame)]; popup != nil && Site(popup.address) == "" && r.tabs[popup.opener] != nil {
		return r.tabs[popup.opener], popup
	}
	for _, t := range r.tabs {
		if _, known := t.frames[frame]; known {
			return t, nil
		}
	}
	return nil, nil
}

// paused is called in the order of the browser's events, so a form has announced its request before that comes.
func (r *run) paused(event fetch.EventRequestPaused) {
	if event.ResponseStatusCode != 0 || event.ResponseErrorReason != "" {
		r.responded(event)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	t, popup := r.behind(event.FrameID)
	if t == nil || t.guard == nil || event.RedirectedRequestID != "" || event.Request == nil {
		go post(r.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.RequestID})
		return
	}
	g, route := t.guard, Route{event.Request.Method, event.Request.URL}.bare()
	watched := g.acting && !g.used || event.FrameID == g.sentry.Frame || popup != nil
	form := route.Method != http.MethodGet || g.announced[placement{event.FrameID, event.Request.URL}]
	go func() {
		defer r.change(func() { g.judged[event.Request.URL] = true })
		if watched && (form || popup != nil && g.gathered(route)) && !g.admits(route) {
			post(r.root, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.RequestID, ErrorReason: network.ErrorReasonAborted})
			r.dismiss(popup)
		} else {
			post(r.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.RequestID})
		}
	}()
}

// dismiss closes a new tab that will never show anything. It may be nil.
func (r *run) dismiss(popup *tab) {
	if popup != nil {
		r.change(func() { popup.introduced = true })
		post(r.root, target.CloseTarget, target.CloseTargetParams{TargetID: popup.id})
	}
}
