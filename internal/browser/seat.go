package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"steward/internal/i18n"
	"steward/protocol"
)

var errNoTab = i18n.Errorf("no page is open in this conversation%s", adviseOpen)

// A Seat is a place in the browser, with a current tab that no other seat has. Tasks in two seats do not disturb each other.
type Seat struct {
	browser *Browser
	name    string
}

// Seat returns the one with a name, which keeps its tab for as long as that is open.
func (b *Browser) Seat(name string) Seat { return Seat{b, name} }

func (s Seat) tab() (*tab, error) {
	s.browser.mu.Lock()
	defer s.browser.mu.Unlock()
	t := s.browser.seats[s.name]
	if t == nil {
		return nil, errNoTab
	}
	return t, context.Cause(t.session.ctx)
}

// sit makes a tab the current one, and takes it from any other seat.
func (s Seat) sit(t *tab) {
	if left, err := s.tab(); err == nil && left != t {
		left.giveBack()
	}
	s.browser.mu.Lock()
	defer s.browser.mu.Unlock()
	for name, held := range s.browser.seats {
		if held == t {
			delete(s.browser.seats, name)
		}
	}
	s.browser.seats[s.name] = t
}

// Release gives a seat up, and closes the tabs that it opened, unless another seat has one.
// The last tab of Steward's browser stays, since a login may end with the browser.
func (s Seat) Release() {
	if t, err := s.tab(); err == nil {
		t.giveBack()
	}
	s.browser.mu.Lock()
	delete(s.browser.seats, s.name)
	taken := slices.Collect(maps.Values(s.browser.seats))
	s.browser.mu.Unlock()
	r := s.browser.running()
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	open := slices.DeleteFunc(slices.SortedFunc(maps.Values(r.tabs), byNumber), func(t *tab) bool { return t.retired })
	left := len(open)
	for _, t := range open {
		if t.owner == s.name && !slices.Contains(taken, t) && (left > 1 || r.Attach) {
			t.retired, left = true, left-1
			go post(r.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
		}
	}
}

// Address returns that of the current tab, which must be a web address.
func (s Seat) Address() (string, error) {
	t, err := s.tab()
	if err != nil {
		return "", err
	}
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	if Site(t.address) == "" {
		return "", errNoWebPage
	}
	return t.address, nil
}

// Page returns the current tab, held to the site of an address and to the frames of the approved sends.
func (s Seat) Page(address string, approved []protocol.Send) (*Page, error) {
	t, err := s.tab()
	if err != nil {
		return nil, err
	}
	p := t.page(address, approved)
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	if p.site == "" || Site(t.address) != p.site {
		return nil, leftFor(t.address)
	}
	return p, nil
}

func (t *tab) page(address string, approved []protocol.Send) *Page {
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	return &Page{Approved: approved, tab: t, site: Site(address), began: t.run.failedSoFar()}
}

// Peek returns the current tab with all its frames, for the host to describe an action before it is approved.
func (s Seat) Peek() (*Page, error) {
	address, err := s.Address()
	if err != nil {
		return nil, err
	}
	p, err := s.Page(address, nil)
	if err == nil {
		p.peeking = true
	}
	return p, err
}

// Open goes to a web address, in the current tab unless there is none or a new one is wanted. It starts the browser if need be.
// The page is held to the site of that address, wherever the tab ends up.
func (s Seat) Open(ctx context.Context, address string, newTab bool) (*Page, error) {
	if Site(address) == "" {
		return nil, i18n.New("it is not a web address that begins with http:// or https://")
	}
	t, err := s.tab()
	if err != nil || newTab || t.borrowed() { // the user keeps what their own tab shows
		if t, err = s.browser.newTab(ctx); err != nil {
			return nil, err
		}
		t.run.change(func() { t.owner = s.name })
		s.sit(t)
	}
	p := t.page(address, nil)
	return p, p.navigate(ctx, address)
}

func (b *Browser) newTab(ctx context.Context) (*tab, error) {
	count := func(n int) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.opening += n
	}
	count(1)
	defer count(-1)
	r, err := b.start(ctx)
	if err != nil {
		return nil, err
	}
	created, err := cdp.Call(ctx, r.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	if err != nil {
		return nil, err
	}
	return r.claim(ctx, created.TargetID, true)
}

// claim returns a tab once it is watched, which in the user's own browser it is only from now on.
func (r *run) claim(ctx context.Context, id target.ID, opened bool) (t *tab, err error) {
	r.change(func() { t, r.claimed[id] = r.tabs[id], opened || r.claimed[id] })
	if t == nil && r.Attach {
		if _, err := cdp.Call(ctx, r.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)}); err != nil {
			return nil, err
		}
	}
	ready := func() bool {
		t = r.tabs[id]
		return t != nil && (t.caughtUp || t.blocked() != nil)
	}
	if !r.await(ctx, patience, ready) {
		return nil, cmp.Or(ctx.Err(), context.Cause(r.root.ctx), errHung)
	}
	return t, nil
}
