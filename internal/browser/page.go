package browser

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Page is a tab for the length of one call. As a [cdp.Session] it refuses each command, and withholds
// each reply, unless the tab is then on the site where the call found it.
type Page struct {
	// Approved are the sends that the call may make. Their sites are those whose frames it reaches.
	Approved []protocol.Send

	tab  *tab
	site string
	// peeking is true while the host looks at the page to write a card, and reaches every frame.
	peeking bool
	// awaited is true of a page that a call has waited or switched for, and whose address is news in any case.
	awaited bool
	// began is the count of failed requests before the call.
	began int
}

// Tab returns the number of the page's tab.
func (p *Page) Tab() int { return p.tab.number }

// URL returns the page's address, or only its site if it has left for another.
// A password that a form has put into it is masked.
func (p *Page) URL() string { return p.tab.content.passwords.HideIn(p.address()) }

func (p *Page) address() string {
	p.tab.run.mu.Lock()
	defer p.tab.run.mu.Unlock()
	if Site(p.tab.address) != p.site {
		return p.site
	}
	return p.tab.address
}

// Grants reports whether the call may reach the content of a site.
func (p *Page) Grants(site string) bool {
	approved := func(send protocol.Send) bool { return Site(send.URL) == site }
	return site != "" && (p.peeking || site == p.site || slices.ContainsFunc(p.Approved, approved))
}

// Call runs a command in the tab's top frame.
func (p *Page) Call(ctx context.Context, method string, params, result any) error {
	return p.call(ctx, p.tab.session, p.tab.top(), method, params, result)
}

// Subscribe hears the events of the tab's top frame.
func (p *Page) Subscribe(method string) (<-chan jsonv2.Value, func()) {
	return p.tab.session.Subscribe(method)
}

// Settle waits for a navigation that an action began.
func (p *Page) Settle(ctx context.Context) { p.tab.settle(ctx) }

// call relies on the order of messages: a frame tells of its new document before that answers anything.
func (p *Page) call(ctx context.Context, s *session, frame cdp.FrameID, method string, params, result any) error {
	check := func() error {
		p.tab.run.mu.Lock()
		defer p.tab.run.mu.Unlock()
		return p.reaches(frame)
	}
	p.tab.run.mu.Lock()
	err := cmp.Or(p.tab.blocked(), p.reaches(frame))
	p.tab.run.mu.Unlock()
	if err != nil {
		return err
	}
	ctx, cancel := p.tab.until(ctx, p.tab.blocked)
	defer cancel()
	var reply jsonv2.Value
	err = s.Call(ctx, method, params, &reply)
	if strings.HasPrefix(method, "Input.") { // what it set off does not undo it
		if errors.Is(err, ErrDialog) {
			return nil
		}
	} else {
		err = cmp.Or(check(), err)
	}
	if err != nil || result == nil {
		return err
	}
	return jsonv2.Unmarshal(reply, result, chromedp.DefaultUnmarshalOptions)
}

// reaches needs the run's mutex.
func (p *Page) reaches(frame cdp.FrameID) error {
	t := p.tab
	switch site := t.siteOf(frame); {
	case t.unreachable && Site(t.address) == p.site:
		return t.run.explain(t.address, "", 0)
	case t.siteOf(t.top()) != p.site:
		return leftFor(t.address)
	case site == "":
		return i18n.New("the frame is gone, or shows no web page")
	case !p.Grants(site):
		return i18n.Errorf("the frame is from %s, which this call was not approved for", site)
	}
	return nil
}

var errNoWebPage = i18n.Errorf("the tab shows no web page, and only http and https can be read%s", adviseOpen)

func leftFor(address string) error {
	site := Site(address)
	if site == "" {
		return errNoWebPage
	}
	return i18n.Errorf("the tab has gone to %s, which this call was not approved for, so nothing of that page was read or touched%s",
		site, i18n.ForModel("; call again to ask for that site"))
}

// A Frame is a document of a [Page]. As a [cdp.Session] it reaches the process that holds it, if it is granted.
type Frame struct {
	ID cdp.FrameID
	// Parent is nil for the top frame.
	Parent    *Frame
	URL, Site string
	// Granted is true if the call may reach the frame's content.
	Granted bool

	page    *Page
	session *session
}

// Call runs a command in the frame's process.
func (f *Frame) Call(ctx context.Context, method string, params, result any) error {
	return f.page.call(ctx, f.session, f.ID, method, params, result)
}

// Subscribe hears the events of the frame's process.
func (f *Frame) Subscribe(method string) (<-chan jsonv2.Value, func()) {
	return f.session.Subscribe(method)
}

// Root returns the nearest frame, this one included, that has a target of its own. Coordinates are relative to that.
func (f *Frame) Root() *Frame {
	for f.Parent != nil && f.Parent.session == f.session {
		f = f.Parent
	}
	return f
}

// Frames returns all of the page's, the top one first and each before its children.
func (p *Page) Frames(ctx context.Context) ([]*Frame, error) {
	t := p.tab
	top, err := cdp.Call(ctx, p, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	t.run.mu.Lock()
	remote := maps.Clone(t.remote)
	t.run.mu.Unlock()
	type branch struct {
		*page.FrameTree
		session *session
	}
	grafts := map[cdp.FrameID][]branch{}
	for _, id := range slices.Sorted(maps.Keys(remote)) {
		var found page.GetFrameTreeResult
		// A frame that has gone or hangs must not cost the page its others.
		brief, cancel := context.WithTimeout(ctx, patience/4)
		if p.call(brief, remote[id], t.top(), page.GetFrameTree.Method, nil, &found) == nil {
			parent := found.FrameTree.Frame.ParentID
			grafts[parent] = append(grafts[parent], branch{found.FrameTree, remote[id]})
		}
		cancel()
	}
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	var frames []*Frame
	var add func(branch, *Frame)
	add = func(b branch, parent *Frame) {
		if _, known := t.frames[b.Frame.ID]; !known { // it is older than the session, or has never navigated
			t.frames[b.Frame.ID] = placement{b.Frame.ParentID, b.Frame.URL}
		}
		site := t.siteOf(b.Frame.ID)
		frame := &Frame{ID: b.Frame.ID, Parent: parent, URL: b.Frame.URL, Site: site, Granted: p.Grants(site), page: p, session: b.session}
		frames = append(frames, frame)
		for _, child := range b.ChildFrames {
			add(branch{child, b.session}, frame)
		}
		for _, graft := range grafts[frame.ID] {
			add(graft, frame)
		}
	}
	add(branch{top.FrameTree, t.session}, nil)
	return frames, cmp.Or(ctx.Err(), p.reaches(t.top()))
}
