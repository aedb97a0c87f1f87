package policy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"steward/internal/act"
	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/protocol"
)

var errUnapprovedStep = i18n.New("no step in the browser is among the approved effects")

// A browsing is a call's part in the browser.
type browsing struct {
	// step is the call's first.
	step capability.BrowserStep
	// address is that of the page that it was approved for.
	address string
	// travels is true if it takes the seat to that page.
	travels bool
}

// rateStep says what a step is aimed at, and whether it needs a card of its own.
// The page is nil if an earlier call of the reply has yet to go there. No card has been answered, so its errors quote no page.
func rateStep(page *browser.Page, send *protocol.Send) error {
	switch send.Action {
	case "read", "wait", "scroll", "capture", "restyle", "hand over", capability.BrowserReload: // a site's grant covers these
	case "accept", "dismiss":
		return rateDialog(page, send)
	default:
		send.Apart = true
	}
	return nil
}

// seat is the conversation's place in the browser. Each subtask has one of its own.
func (p *Pipeline) seat() browser.Seat { return p.Browser.Seat(p.task.Conversation + p.subtask) }

// bindBrowse adds the row of a step in the browser.
func (p *Pipeline) bindBrowse(ctx context.Context, r *reply, c *call, step capability.BrowserStep) error {
	if p.Browser == nil {
		return errors.ErrUnsupported
	}
	send := protocol.Send{Channel: protocol.ChannelBrowser, Action: step.Action, Payload: step.Payload}
	part := &browsing{step: step}
	if move, ok := step.Detail.(act.Move); ok {
		return p.bindMove(ctx, r, c, part, move)
	}
	if p.subtask != "" {
		context.AfterFunc(ctx, p.seat().Release)
	}
	aim := p.aimAtPage
	switch step.Action {
	case capability.BrowserOpen, capability.BrowserBack, capability.BrowserForward, capability.BrowserSwitch, capability.BrowserClose:
		aim = p.aimAtTab
	case capability.BrowserListTabs, capability.BrowserSearch:
		aim = p.aimAtBrowser
	}
	if err := aim(ctx, r.ahead(), part, &send); err != nil {
		return err
	}
	if send.URL = fetchable(send.URL); send.URL == "" {
		send.To = i18n.Text("the browser") // no site is told
	}
	if err := p.bindSurroundings(r, c, part, send); err != nil {
		return err
	}
	_, err := p.bindSend(c, send)
	if err == nil && c.browsing == nil {
		c.browsing = part
	}
	return err
}

// fetchable returns an address, or only its site if it is one that a page may have but a send may not, such as a very long one.
func fetchable(address string) string {
	if _, err := netguard.Parse(address); err != nil {
		return browser.Site(address)
	}
	return address
}

// bindSurroundings adds a row for the page around a step's frame or dialog, if that page's site was never approved.
// The step's result may tell of it.
func (p *Pipeline) bindSurroundings(r *reply, c *call, part *browsing, step protocol.Send) error {
	site := browser.Site(part.address)
	if site == browser.Site(step.URL) || r.ahead() != nil || slices.Contains(p.browsed, site) || reaches(sendsOf(effectsOf(c.rows)), site) {
		return nil
	}
	_, err := p.bindSend(c, protocol.Send{Channel: protocol.ChannelBrowser, Action: protocol.ActionRead, URL: fetchable(part.address)})
	return err
}

func reaches(sends []protocol.Send, site string) bool {
	return slices.ContainsFunc(sends, func(s protocol.Send) bool { return browser.Site(s.URL) == site })
}

// ahead returns the part of the last call so far that takes the seat to another page, or nil.
func (r *reply) ahead() *browsing {
	for _, c := range slices.Backward(r.calls) {
		if c.browsing != nil && c.browsing.travels && c.open() {
			return c.browsing
		}
	}
	return nil
}

// aimAtPage binds a step to the page that the seat will be at when its turn comes.
func (p *Pipeline) aimAtPage(_ context.Context, ahead, part *browsing, send *protocol.Send) error {
	page, err := p.peek(ahead, part)
	if err != nil {
		return err
	}
	if send.URL = cmp.Or(part.step.Frame, part.address); browser.Site(send.URL) == "" {
		return i18n.New("it is not a web address that begins with http:// or https://")
	}
	if part.step.Frame != "" && ahead != nil {
		send.URL = browser.Site(send.URL) // the host has not seen that frame, and only its site counts
	}
	return rateStep(page, send)
}

// peek gives a part the address of its page, and returns that page if the seat is there already.
func (p *Pipeline) peek(ahead, part *browsing) (*browser.Page, error) {
	if ahead != nil {
		part.address = ahead.address
		return nil, nil
	}
	page, err := p.seat().Peek()
	if err == nil {
		part.address = page.URL()
	}
	return page, err
}

// browsing returns the call's part, if it was approved.
func (h handles) browsing() (*browsing, error) {
	p, part, approved := h.pipeline, h.call.browsing, h.approvedSends()
	if part == nil || len(approved) == 0 {
		return nil, errUnapprovedStep
	}
	if site := browser.Site(part.address); !slices.Contains(p.browsed, site) {
		if !reaches(approved, site) {
			return nil, errUnapprovedStep
		}
		p.browsed = append(p.browsed, site)
	}
	return part, nil
}

func (h handles) approvedSends() (sends []protocol.Send) {
	for _, row := range h.call.ticked() {
		if row.Send != nil && row.Send.Channel == protocol.ChannelBrowser {
			sends = append(sends, *row.Send)
		}
	}
	return sends
}

func (h handles) Drive(ctx context.Context, use func(*browser.Page) (capability.Result, error)) (capability.Result, error) {
	part, err := h.browsing()
	if err != nil {
		return capability.Result{}, err
	}
	h.call.result.Source = part.address // an error may quote the page too
	page, err := h.pipeline.seat().Page(part.address, h.approvedSends())
	if err != nil {
		return capability.Result{}, err
	}
	result, err := use(page)
	return withNews(page, result, cmp.Or(err, ctx.Err()))
}

// withNews completes the result of a step on a page, which may be nil if there is an error.
func withNews(page *browser.Page, result capability.Result, err error) (capability.Result, error) {
	if page == nil {
		return result, err
	}
	news := page.News()
	if err != nil && news != "" {
		err = i18n.Errorf("%w%s", err, i18n.ForModel("\n"+news))
	}
	result.Text, result.Source = strings.TrimSpace(result.Text+"\n"+news), cmp.Or(result.Source, page.URL())
	return result, err
}
