package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp/remote"

	"steward/internal/i18n"
	"steward/internal/netguard"
)

// portFile is where a browser that allows remote debugging notes its port and path.
const portFile = "DevToolsActivePort"

var errNotShared = i18n.New("your own browser is not running with remote debugging; " +
	"start it and allow that at chrome://inspect/#remote-debugging, or go back to Steward's browser in Settings, under Browser")

// sharedFolder returns the data folder of the user's browser that most lately allowed remote debugging.
func (o Options) sharedFolder() (string, error) {
	var folder string
	var latest time.Time
	for _, candidate := range o.UserFolders {
		if info, err := os.Stat(filepath.Join(candidate, portFile)); err == nil && info.ModTime().After(latest) {
			folder, latest = candidate, info.ModTime()
		}
	}
	if folder == "" {
		return "", errNotShared
	}
	return folder, nil
}

// attach connects to the user's own browser. To stop is only to hang up.
func (r *run) attach(ctx context.Context) error {
	folder, err := r.sharedFolder()
	if err != nil {
		return err
	}
	noted, err := os.ReadFile(filepath.Join(folder, portFile))
	if err != nil {
		return errNotShared
	}
	var port uint16
	var path string
	if _, err := fmt.Sscan(string(noted), &port, &path); err != nil || !strings.HasPrefix(path, "/") {
		return errNotShared
	}
	asking, cancel := context.WithTimeout(ctx, time.Minute) // the browser asks the user first
	defer cancel()
	transport, err := remote.DialContext(asking, fmt.Sprintf("ws://127.0.0.1:%d%s", port, path))
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	} else if err != nil {
		return i18n.Errorf("%w (or its request to allow Steward was not accepted within a minute)", errNotShared)
	}
	if err := r.connect(ctx, transport); err != nil {
		return err
	}
	return r.enforce(ctx)
}

func (t *tab) borrowed() bool {
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	return t.run.Attach && !t.run.claimed[t.id]
}

// giveBack lets go of a tab that was borrowed from the user, and so lifts the rules from it.
func (t *tab) giveBack() {
	if t.borrowed() {
		post(t.run.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: t.session.id})
	}
}

// inspect has the rules judge a session's requests, in a browser that does its own dialling.
func (r *run) inspect(s *session) {
	s.listen(func(method string, params jsonv2.Value) {
		if method == fetch.RequestPaused.Method {
			go r.judge(s, decode(fetch.RequestPaused, params))
		}
	})
	post(s, fetch.Enable, fetch.EnableParams{})
	// A service worker would make the page's requests out of sight.
	post(s, network.Enable, network.EnableParams{})
	post(s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
}

func (r *run) judge(s *session, paused fetch.EventRequestPaused) {
	if strings.HasPrefix(paused.Request.URL, "http") {
		site, err := netguard.Parse(Site(paused.Request.URL))
		if err == nil {
			if err = r.Rules().Check(s.ctx, site); err != nil {
				r.failed(site, err)
			}
		}
		if err != nil {
			post(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: "BlockedByClient"})
			return
		}
	}
	post(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
}
