package browser

import (
	"context"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"steward/internal/i18n"
)

// A Tab is one that is open.
type Tab struct {
	Number int
	// URL and Title are empty unless it shows a web page.
	URL, Title string
	// Current is true of the seat's own.
	Current bool
	// Foreign is true of a tab that the user opened in their own browser.
	Foreign bool

	id target.ID
}

// Attaches reports whether tasks work in the user's own browser.
func (b *Browser) Attaches() bool {
	options, _ := b.options() // a start reports the error
	return options.Attach
}

// Join connects to the user's own browser, if that is where tasks work.
func (b *Browser) Join(ctx context.Context) (err error) {
	if b.Attaches() {
		_, err = b.start(ctx)
	}
	return err
}

// Tabs returns those that are open, the oldest first. It does not start the browser.
func (s Seat) Tabs(ctx context.Context) ([]Tab, error) {
	r := s.browser.running()
	if r == nil {
		return nil, nil
	}
	found, err := cdp.Call(ctx, r.root, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: "page"}}})
	if err != nil {
		return nil, err
	}
	current, _ := s.tab() // there may be none
	r.mu.Lock()
	defer r.mu.Unlock()
	var tabs []Tab
	for _, info := range found.TargetInfos {
		if info.Subtype != "" {
			continue
		}
		listed := Tab{Number: r.number(info.TargetID), Current: current != nil && current.id == info.TargetID, id: info.TargetID}
		if listed.Foreign = r.Attach && !r.claimed[info.TargetID]; Site(info.URL) != "" {
			passwords := r.passwordsOf(info.TargetID)
			// A page without a title is called by its address.
			listed.URL, listed.Title = passwords.HideIn(info.URL), passwords.Hide(passwords.HideIn(info.Title))
		}
		tabs = append(tabs, listed)
	}
	slices.SortFunc(tabs, func(a, b Tab) int { return a.Number - b.Number })
	return tabs, nil
}

// Tab returns the one with a number, or for 0 the current one.
func (s Seat) Tab(ctx context.Context, number int) (Tab, error) {
	tabs, err := s.Tabs(ctx)
	if err != nil {
		return Tab{}, err
	}
	at := slices.IndexFunc(tabs, func(t Tab) bool { return t.Number == number || number == 0 && t.Current })
	if at < 0 && number == 0 {
		return Tab{}, errNoTab
	} else if at < 0 {
		return Tab{}, i18n.Errorf("there is no tab %d%s", number, i18n.ForModel("; see list_tabs"))
	}
	return tabs[at], nil
}

// approvedTab returns a tab, if it is still on the site of an address.
func (s Seat) approvedTab(ctx context.Context, number int, address string) (*run, Tab, error) {
	listed, err := s.Tab(ctx, number)
	r := s.browser.running()
	switch {
	case err != nil:
		return nil, listed, err
	case r == nil:
		return nil, listed, errBrowserGone
	case Site(listed.URL) != Site(address):
		return nil, listed, leftFor(listed.URL)
	}
	return r, listed, nil
}

// Switch makes a tab the current one, if it is still on the site of an address.
func (s Seat) Switch(ctx context.Context, number int, address string) (*Page, error) {
	r, listed, err := s.approvedTab(ctx, number, address)
	if err != nil {
		return nil, err
	}
	t, err := r.claim(ctx, listed.id, false)
	if err != nil {
		return nil, err
	}
	s.sit(t)
	post(r.root, target.ActivateTarget, target.ActivateTargetParams{TargetID: t.id})
	t.settle(ctx)
	p := t.page(address, nil)
	p.awaited = true
	return p, nil
}

// ErrForeign refuses to close one of the user's own tabs.
var ErrForeign = i18n.New("in your own browser, Steward closes only the tabs that it opened")

// Close closes a tab, if it is still on the site of an address. The page cannot object.
func (s Seat) Close(ctx context.Context, number int, address string) error {
	r, listed, err := s.approvedTab(ctx, number, address)
	if err != nil {
		return err
	}
	if listed.Foreign {
		return ErrForeign
	}
	if _, err := cdp.Call(ctx, r.root, target.CloseTarget, target.CloseTargetParams{TargetID: listed.id}); err != nil {
		return err
	}
	r.await(ctx, patience, func() bool { return r.tabs[listed.id] == nil })
	return ctx.Err()
}

// Show brings the page's window to the front, for the user to take over.
func (p *Page) Show(ctx context.Context) error { return p.tab.show(ctx) }

var errHeadless = i18n.New("the browser has no window here, since there is no display or STEWARD_BROWSER_HEADLESS is set")

func (t *tab) show(ctx context.Context) error {
	r := t.run
	if r.Headless {
		return errHeadless
	}
	window, err := cdp.Call(ctx, r.root, cdpbrowser.GetWindowForTarget, cdpbrowser.GetWindowForTargetParams{TargetID: t.id})
	if err == nil && window.Bounds.WindowState == "minimized" {
		restored := cdpbrowser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &cdpbrowser.Bounds{WindowState: "normal"}}
		post(r.root, cdpbrowser.SetWindowBounds, restored)
	}
	_, err = cdp.Call(ctx, r.root, target.ActivateTarget, target.ActivateTargetParams{TargetID: t.id})
	return err
}
