package webpage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"steward/internal/phrase"
)

const (
	// maxCollecting limits one call of [Reader.Collect].
	maxCollecting = 30 * time.Second
	// stride is how much of a screen each step goes, so that it overlaps the last.
	stride = 0.8

	maxScrollers = 8    // that are measured to find the main one
	maxEqual     = 1000 // how many of the latest lines with one text are compared
	// maxWaits is how often a screen that is still blank is given more time.
	maxWaits  = 3
	lineChars = 2000
)

// A Collection is the text that went by while something was scrolled.
type Collection struct {
	Scroller *Element
	Lines    []string
	Links    []string
	// Next is the position from which to collect the rest, or 0 if the end was reached.
	Next int
}

// A Harvest says what to collect.
type Harvest struct {
	// Within means the list, or something in it. If it is empty, the page's main scroller is taken.
	Within Query
	// From is 0, or the Next of an earlier collection.
	From           int
	Screens, Bytes int
}

// A view is where a scroller stands, in the page's pixels.
type view struct {
	Top, Height, Total float64
	// Box is the height of the element itself.
	Box float64
}

func (v view) atEnd() bool { return v.Top+v.Height >= v.Total-1 }

// Collect scrolls a list downwards and returns each of its lines once, though the page may drop them as they leave the screen.
func (r Reader) Collect(ctx context.Context, h Harvest) (Collection, error) {
	s, err := r.Snapshot(ctx)
	if err != nil {
		return Collection{}, err
	}
	scroller, err := s.scroller(ctx, h.Within)
	if err != nil {
		return Collection{}, err
	}
	c := collector{byText: map[string][]*sighting{}, byNode: map[cdp.BackendNodeID][]*sighting{}}
	target, deadline := float64(h.From), time.Now().Add(maxCollecting)
	for screen := 1; ; screen++ {
		var v view
		// A list may fetch the rows of a screen only once that is in view.
		for waits, drawn := 0, false; !drawn && waits <= maxWaits; waits++ {
			if scroller, v, err = r.scroll(ctx, scroller, target, 30+150*waits); err != nil {
				return Collection{}, err
			}
			drawn = c.take(scroller, v)
		}
		passed := v.Top + v.Height
		if v.atEnd() {
			passed = math.Inf(1)
		}
		collection, full := c.between(float64(h.From), passed, h.Bytes)
		if full || collection.Next == 0 || screen >= h.Screens || time.Now().After(deadline) {
			collection.Scroller = scroller
			return collection, nil
		}
		target = v.Top + stride*v.Height
	}
}

// scroll goes to a position, waits some milliseconds, and returns the scroller of a new snapshot.
func (r Reader) scroll(ctx context.Context, scroller *Element, top float64, wait int) (*Element, view, error) {
	var v view
	if err := scroller.Call(ctx, scrollScript, &v, top, wait); err != nil {
		return nil, v, err
	}
	s, err := r.Snapshot(ctx)
	if err != nil {
		return nil, v, err
	}
	scroller, err = s.Find(ctx, Query{Ref: scroller.Ref()})
	return scroller, v, err
}

// scroller returns the element that scrolls what q means, or else the one with the most to show.
func (s *Snapshot) scroller(ctx context.Context, q Query) (*Element, error) {
	scrolls := func(e *Element) bool {
		return e == e.Frame.Root || e.style.overflow == "auto" || e.style.overflow == "scroll"
	}
	within := s.Top().Root
	if q != (Query{}) {
		var err error
		if within, err = s.Find(ctx, q); err != nil {
			return nil, err
		}
	}
	candidates := s.inFront(within.all(scrolls))
	slices.SortStableFunc(candidates, func(a, b *Element) int { return cmp.Compare(b.width*b.height, a.width*a.height) })
	for around := within.closest(scrolls); ; around = around.Parent.closest(scrolls) {
		best, err := roomiest(ctx, candidates[:min(len(candidates), maxScrollers)])
		if best != nil || err != nil || around == nil {
			return cmp.Or(best, within.Frame.Root), err
		}
		candidates = []*Element{around}
	}
}

// roomiest returns the element that has the most to scroll through, or nil if none has anything.
func roomiest(ctx context.Context, candidates []*Element) (best *Element, err error) {
	most := 0.0
	for _, e := range candidates {
		var v view
		if err := e.Call(ctx, scrollScript, &v); err != nil {
			return nil, err
		}
		if score := e.width * min(v.Height, v.Total-v.Height); score > most {
			best, most = e, score
		}
	}
	return best, nil
}

// A sighting is a line, and where it was last seen.
type sighting struct {
	text  string
	links []string
	top   float64 // from the start of what scrolls
	// beside is how the text around it began.
	beside string
	round  int
}

type collector struct {
	lines  []*sighting
	byText map[string][]*sighting
	byNode map[cdp.BackendNodeID][]*sighting
	round  int
}

// take adds the lines that a scroller now holds. New ones go before the next that is known, such as the page's foot.
// It reports whether any is in the lower half of the screen, or there is no more to come.
func (c *collector) take(scroller *Element, v view) (drawn bool) {
	c.round++
	s, scale := scroller.snapshot, 1.0
	if v.Box > 0 && scroller.height > 0 {
		scale = scroller.height / v.Box
	}
	var fresh []*sighting
	links := s.Top().Root.Links()
	for i, l := range s.lines {
		e := l.first.Parent
		if !scroller.Contains(e) || e.Frame != scroller.Frame {
			continue
		}
		now := s.sight(i, links)
		if now.top = l.first.top / scale; scroller != scroller.Frame.Root {
			now.top += v.Top - scroller.top/scale
		}
		drawn = drawn || now.top > v.Top+v.Height/2 && now.top < v.Top+v.Height
		known := c.recognise(e.Node, now, v)
		if known == nil {
			known, fresh = now, append(fresh, now)
			c.byText[now.text] = append(c.byText[now.text], now)
		} else if len(fresh) > 0 {
			c.lines, fresh = slices.Insert(c.lines, slices.Index(c.lines, known), fresh...), nil
		}
		if !slices.Contains(c.byNode[e.Node], known) {
			c.byNode[e.Node] = append(c.byNode[e.Node], known)
		}
		known.top, known.beside, known.round = now.top, now.beside, c.round
	}
	c.lines = append(c.lines, fresh...)
	return drawn || v.atEnd()
}

// sight describes a line, given all the links that are shown.
func (s *Snapshot) sight(i int, all []*Element) *sighting {
	l, to := s.lines[i], len(s.text)
	if i+1 < len(s.lines) {
		to = s.lines[i+1].from - 1
	}
	now := &sighting{text: phrase.Clip(s.text[l.from:to], lineChars)}
	holder := l.first.Parent.closest(func(e *Element) bool { return e.to >= to })
	links := holder.among(all)
	if link := holder.closest(func(e *Element) bool { return e.Link() != "" }); link != nil {
		links = []*Element{link}
	}
	for _, link := range links {
		if link.from < to && link.to > l.from && !slices.Contains(now.links, link.Link()) {
			now.links = append(now.links, link.Link())
		}
	}
	if around := holder.closest(func(e *Element) bool { return len(e.shownText()) > to-l.from }); around != nil {
		now.beside = strings.Clone(around.shownText()[:min(len(around.shownText()), nameChars)])
	}
	return now
}

// recognise returns the earlier sighting of a line. Equal lines at different places are different lines,
// but one that its element still shows has only been pushed along, unless a list has used the element again.
func (c *collector) recognise(node cdp.BackendNodeID, now *sighting, v view) *sighting {
	const slack = 8 // pixels
	for _, old := range c.byNode[node] {
		reused := math.Abs(old.top-now.top) >= v.Height && !strings.HasPrefix(now.beside, old.beside)
		if old.text == now.text && old.round == c.round-1 && !reused {
			return old
		}
	}
	equal := c.byText[now.text]
	for _, old := range equal[max(len(equal)-maxEqual, 0):] {
		if old.round < c.round && math.Abs(old.top-now.top) <= slack {
			return old
		}
	}
	return nil
}

// between returns the lines from one position up to another, or as far as fits, and whether it was that.
func (c *collector) between(from, to float64, room int) (collection Collection, full bool) {
	lines := slices.DeleteFunc(slices.Clone(c.lines), func(l *sighting) bool { return from > 0 && l.top < from })
	for _, l := range slices.SortedFunc(slices.Values(lines), func(a, b *sighting) int { return cmp.Compare(a.top, b.top) }) {
		if room -= len(l.String()) + 1; room < 0 && l.top < to && l.top >= from+1 {
			to, full = l.top, true
			break
		}
	}
	if to = math.Floor(to); !math.IsInf(to, 1) {
		collection.Next = int(to)
	}
	for _, l := range lines {
		if l.top < to {
			collection.Lines, collection.Links = append(collection.Lines, l.String()), append(collection.Links, l.links...)
		}
	}
	return collection, full
}

func (l *sighting) String() string {
	if len(l.links) == 0 {
		return l.text
	}
	return l.text + " <" + strings.Join(l.links, "> <") + ">"
}
