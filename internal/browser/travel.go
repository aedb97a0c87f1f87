package browser

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"steward/internal/i18n"
)

// Neighbour returns the address that lies some steps forward in the current tab's history, or back if that is negative.
func (s Seat) Neighbour(ctx context.Context, steps int) (string, error) {
	t, err := s.tab()
	if err != nil {
		return "", err
	}
	entry, err := t.neighbour(ctx, steps)
	if err != nil {
		return "", err
	}
	return t.content.passwords.HideIn(entry.URL), nil
}

func (t *tab) neighbour(ctx context.Context, steps int) (*page.NavigationEntry, error) {
	history, err := cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	at := int(history.CurrentIndex) + steps
	if at < 0 || at >= len(history.Entries) || Site(history.Entries[at].URL) == "" {
		return nil, i18n.New("the tab's history has no web page in that direction")
	}
	return history.Entries[at], nil
}

// Traverse goes to the [Seat.Neighbour], if that is still on the site of an address.
func (s Seat) Traverse(ctx context.Context, steps int, address string) (*Page, error) {
	t, err := s.tab()
	if err != nil {
		return nil, err
	}
	entry, err := t.neighbour(ctx, steps)
	if err != nil {
		return nil, err
	}
	if Site(entry.URL) != Site(address) {
		return nil, i18n.New("the tab's history has changed since the call was approved")
	}
	p := t.page(address, nil)
	return p, p.travel(ctx, func(ctx context.Context) (string, error) {
		_, err := cdp.Call(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID})
		return "", err
	})
}

// Reload asks for the page's address again. The browser's own reload would also send again the form that led there.
func (p *Page) Reload(ctx context.Context) error {
	address := p.address()
	document, _, marked := strings.Cut(address, "#")
	if err := p.navigate(ctx, document); err != nil || !marked || p.address() != document {
		return err
	}
	return p.navigate(ctx, address) // alone, this would only scroll
}

// AwaitAddress waits until the current tab has loaded a page whose address holds part, or with no part,
// any page that it came to during the last call or since. The page is held to the site of from.
func (s Seat) AwaitAddress(ctx context.Context, from, part string, limit time.Duration) (*Page, error) {
	t, err := s.tab()
	if err != nil {
		return nil, err
	}
	p := t.page(from, nil)
	arrived := t.run.await(ctx, limit, func() bool {
		if err = t.blocked(); err != nil || Site(t.address) != p.site {
			return true // whether it holds part would tell of that site
		}
		return part == "" && (t.moves > t.told || t.justMoved) || part != "" && strings.Contains(t.content.passwords.HideIn(t.address), part)
	})
	if err != nil || ctx.Err() != nil {
		return nil, errors.Join(err, ctx.Err())
	}
	if !arrived {
		return nil, i18n.Errorf("the tab went to no such page in that time; it is at %.500s", p.URL())
	}
	t.settle(ctx)
	p.awaited = true
	return p, nil
}

func (p *Page) navigate(ctx context.Context, address string) error {
	return p.travel(ctx, func(ctx context.Context) (string, error) {
		result, err := cdp.Call(ctx, p.tab.session, page.Navigate, page.NavigateParams{URL: address})
		if err == nil && result.IsDownload {
			err = i18n.Errorf("that address is a file to download, not a page%s", i18n.ForModel("; it was not saved"))
		}
		return result.ErrorText, err
	})
}

// travel waits for the navigation that depart begins, which may return the browser's code for its failure.
func (p *Page) travel(ctx context.Context, depart func(context.Context) (code string, err error)) error {
	t := p.tab
	asking := func() error {
		if t.dialog != nil {
			return ErrDialog
		}
		return nil
	}
	var err error
	t.run.change(func() {
		if err = asking(); err == nil {
			t.phase = max(t.phase, requested)
		}
	})
	if err != nil {
		return err
	}
	over, err := t.run.beginStep(ctx)
	defer over()
	if err != nil {
		return err
	}
	departing, cancel := t.until(ctx, asking)
	defer cancel()
	code, err := depart(departing)
	if err != nil {
		if ctx.Err() != nil || errors.Is(err, errHung) {
			post(t.session, page.StopLoading, cdp.Empty{})
		}
		return err
	}
	t.run.change(func() { t.crashed = false })
	t.settle(ctx)
	t.run.mu.Lock()
	defer t.run.mu.Unlock()
	if t.unreachable {
		t.told = t.moves
		return t.run.explain(t.address, code, p.began)
	}
	if code != "" { // the tab has stayed where it was
		return t.run.explain(p.site, code, p.began)
	}
	return ctx.Err()
}
