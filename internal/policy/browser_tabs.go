package policy

import (
	"context"
	"fmt"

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
	switch {
	case step.Action == capability.BrowserOpen:
		address, err := netguard.Parse(step.Address)
		if err != nil {
			return i18n.Errorf("%.100q cannot be opened: %w", step.Address, err)
		}
		part.address = address.String()
	case ahead != nil && number == 0 && step.Action == capability.BrowserClose:
		part.address = ahead.address
	case ahead != nil && number == 0:
		return i18n.New("an earlier call of this reply goes to another page; send this call in a later reply")
	case step.Action == capability.BrowserBack || step.Action == capability.BrowserForward:
		part.address, err = p.seat().Neighbour(ctx, stepsOf(step.Action))
	default:
		var tab browser.Tab
		tab, err = p.seat().Tab(ctx, number)
		part.address, send.Target = tab.URL, tab.Title
	}
	send.URL, send.Apart, part.travels = part.address, step.Action == capability.BrowserClose, step.Action != capability.BrowserClose
	return err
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
