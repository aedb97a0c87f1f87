package browser

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"steward/internal/i18n"
	"steward/internal/webpage"
)

// content is what a tab keeps for the reading of its pages.
type content struct {
	passwords webpage.Passwords
	traffic   webpage.Traffic
}

// watch prepares a session of the tab, before that runs.
func (c *content) watch(s *session) {
	post(s, page.AddScriptToEvaluateOnNewDocument, webpage.Watcher())
	s.listen(func(method string, params jsonv2.Value) { c.traffic.Hear(method, params) })
}

// passwordsOf returns those of a tab, which need not be watched. It needs r.mu.
func (r *run) passwordsOf(id target.ID) *webpage.Passwords {
	if t := r.tabs[id]; t != nil {
		return &t.content.passwords
	}
	return &webpage.Passwords{}
}

// kin returns the readers of the site's other tabs, which a script may reach if one of them opened another.
func (p *Page) kin() (readers []webpage.Reader) {
	r := p.tab.run
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, other := range r.tabs {
		if other != p.tab && Site(other.address) == p.site && (other.opener != "" || p.tab.opener != "") {
			readers = append(readers, (&Page{tab: other, site: p.site}).Reader(""))
		}
	}
	return readers
}

// Reader reads the page, or with an address or a site, the frame that has it. It reads only the frames that are granted.
func (p *Page) Reader(frame string) webpage.Reader {
	links := func(ctx context.Context) ([]webpage.Link, error) {
		frames, err := p.Frames(ctx)
		if err != nil {
			return nil, err
		}
		if frame != "" {
			at := frameAt(frames, frame)
			if at < 0 {
				return nil, i18n.Errorf("the page has no frame of %s%s", Site(frame), i18n.ForModel("; page_content names its frames"))
			}
			frames[0], frames[at] = frames[at], frames[0]
		}
		links := make([]webpage.Link, len(frames))
		for i, f := range frames {
			links[i] = webpage.Link{ID: f.ID, URL: f.URL, Origin: f.Site, Session: f, Granted: f.Granted}
		}
		if frame == "" {
			links[0].URL = p.URL() // which has its fragment
		}
		return links, nil
	}
	return webpage.Reader{
		Tab: p, Links: links, Kin: p.kin, Passwords: &p.tab.content.passwords, Traffic: &p.tab.content.traffic, Patience: p.tab.run.Patience,
	}
}

// frameAt returns the index of the inner frame that has an address, or else of the first of its site, or -1.
func frameAt(frames []*Frame, address string) int {
	if at := slices.IndexFunc(frames, func(f *Frame) bool { return f.Parent != nil && f.URL == address }); at >= 0 {
		return at
	}
	return slices.IndexFunc(frames, func(f *Frame) bool { return f.Parent != nil && f.Site == Site(address) })
}

// Snapshot reads the page as it is now.
func (p *Page) Snapshot(ctx context.Context) (*webpage.Snapshot, error) {
	return p.Reader("").Snapshot(ctx)
}

// Find returns the one element that q means, in the page as it is now.
func (p *Page) Find(ctx context.Context, q webpage.Query) (*webpage.Element, error) {
	s, err := p.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return s.Find(ctx, q)
}
