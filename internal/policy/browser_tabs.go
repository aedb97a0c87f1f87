package policy

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/protocol"
)

// aimAtTab binds a step to the page that it leads to, or that it closes.
func (p *Pipeline) aimAtTab(ctx context.Context, ahead, part *browsing, send *protocol.Send) (err error) {
	step := part.step
	number, _ := step.Detail.(int)
	closes := step.Action == capability.BrowserClose
	switch {
	case step.Action == capability.BrowserOpen:
		address, err := netguard.Parse(step.Address)
		if err != nil {
			return i18n.Errorf("%.100q cannot be opened: %w", step.Address, err)
		}
		part.address = address.String()
	case ahead != nil && number == 0 && closes:
		part.address = ahead.address
	case ahead != nil && number == 0:
		return i18n.New("an earlier call of this reply goes to another page; send this call in a later reply")
	case step.Action == capability.BrowserBack || step.Action == capability.BrowserForward:
		part.address, err = p.seat().Neighbour(ctx, stepsOf(step.Action))
	default:
		var tab browser.Tab
		tab, err = p.seat().Tab(ctx, number)
		if tab.Foreign && closes {
			return browser.ErrForeign
		}
		part.address, send.Target, send.Apart = tab.URL, fmt.Sprintf("“%.200s”", tab.Title), tab.Foreign && !tab.Current
	}
	send.URL, send.Apart, part.travels = part.address, send.Apart || closes, !closes
	return err
}

// aimAtBrowser binds a step that reads what the browser itself knows. A list of tabs that are all on one site is a step on that site.
func (p *Pipeline) aimAtBrowser(ctx context.Context, ahead, part *browsing, send *protocol.Send) error {
	if send.Apart = send.Action == capability.BrowserSearch || p.Browser.Attaches(); send.Apart {
		return nil
	}
	tabs, err := p.seat().Tabs(ctx)
	if ahead != nil {
		tabs = append(tabs, browser.Tab{URL: ahead.address})
	}
	sites := map[string]bool{}
	for _, tab := range tabs {
		if tab.URL != "" {
			part.address, sites[browser.Site(tab.URL)] = browser.Site(tab.URL), true
		}
	}
	if len(sites) > 1 {
		part.address = ""
	}
	send.URL, send.Apart = part.address, len(sites) != 1
	return err
}

// rateDialog gives a card of its own to a yes, which may stand for a submit or a deletion.
func rateDialog(page *browser.Page, send *protocol.Send) error {
	if page == nil {
		return browser.ErrNoDialog
	}
	dialog := page.Dialog()
	if dialog == nil {
		return browser.ErrNoDialog
	}
	if dialog.Site != browser.Site(send.URL) {
		send.URL = dialog.Site
	}
	send.Target, send.Apart = dialog.Target(), send.Action == "accept" && dialog.Kind != "alert"
	return nil
}

func stepsOf(action string) int {
	if action == capability.BrowserBack {
		return -1
	}
	return 1
}

func (h handles) Steer(ctx context.Context) (capability.Result, error) {
	part, err := h.browsing()
	if err != nil {
		return capability.Result{}, err
	}
	var page *browser.Page
	seat := h.pipeline.seat()
	number, _ := part.step.Detail.(int)
	switch part.step.Action {
	case capability.BrowserOpen:
		page, err = seat.Open(ctx, part.address, part.step.Detail == true)
	case capability.BrowserBack, capability.BrowserForward:
		page, err = seat.Traverse(ctx, stepsOf(part.step.Action), part.address)
	case capability.BrowserSwitch:
		page, err = seat.Switch(ctx, number, part.address)
	case capability.BrowserClose:
		return capability.Result{Text: "The tab is closed."}, seat.Close(ctx, number, part.address)
	case capability.BrowserReload:
		if page, err = seat.Page(part.address, nil); err == nil {
			err = page.Reload(ctx)
		}
	default:
		err = fmt.Errorf("%s is no action on tabs", part.step.Action)
	}
	if page != nil {
		h.call.result.Source = page.URL() // an error may quote the page too
	}
	return withNews(page, capability.Result{}, err)
}

func (h handles) AwaitAddress(ctx context.Context, text string, limit time.Duration) (capability.Result, error) {
	part, err := h.browsing()
	if err != nil {
		return capability.Result{}, err
	}
	h.call.result.Source = part.address
	page, err := h.pipeline.seat().AwaitAddress(ctx, part.address, text, limit)
	return withNews(page, capability.Result{}, err)
}

// approvedFor returns the call's part, if it is for an action.
func (h handles) approvedFor(action string) (*browsing, error) {
	part, err := h.browsing()
	if err == nil && part.step.Action != action {
		err = fmt.Errorf("%s is not among the approved effects", action)
	}
	return part, err
}

func (h handles) Tabs(ctx context.Context) ([]browser.Tab, error) {
	part, err := h.approvedFor(capability.BrowserListTabs)
	if err == nil {
		err = h.pipeline.Browser.Join(ctx)
	}
	if err != nil {
		return nil, err
	}
	h.call.result.Source = cmp.Or(part.address, i18n.Text("the browser's tabs"))
	tabs, err := h.pipeline.seat().Tabs(ctx)
	for i, tab := range tabs {
		if part.address != "" && browser.Site(tab.URL) != part.address {
			tabs[i].URL, tabs[i].Title = "", ""
		}
	}
	return tabs, err
}

func (h handles) Places(ctx context.Context, bookmarks, history bool, visit func(browser.Place) bool) error {
	if _, err := h.approvedFor(capability.BrowserSearch); err != nil {
		return err
	}
	return h.pipeline.Browser.Places(ctx, bookmarks, history, visit)
}
