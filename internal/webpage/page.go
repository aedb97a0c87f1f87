// Package webpage is what the host knows of a page in the browser: its elements as they are rendered,
// through shadow roots and frames.
//
// The browser itself lists the elements, and scripts run in an isolated world, so a page cannot alter
// what is seen by replacing a function. Passwords are taken out as a [Snapshot] is made.
package webpage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"steward/internal/i18n"
)

const (
	maxElements   = 100_000
	maxCharacters = 20_000_000 // of text, scripts and styles
	maxFrames     = 100

	// patience is how long a page may take to answer at all. Listing its elements may take three times that.
	patience = 5 * time.Second
)

var (
	// ErrTooLarge reports a page that is past the limits.
	ErrTooLarge = i18n.Errorf("the page has more than the limit of %d elements or %d million characters",
		maxElements, maxCharacters/1_000_000)
	// ErrBusy reports a page that does not answer.
	ErrBusy = i18n.Errorf("the page does not answer, since a script keeps it busy%s", i18n.ForModel("; try later, or close its tab"))

	errMoving = i18n.New("the page went to another address while it was read")
)

// A Link is the way to one frame.
type Link struct {
	ID  cdp.FrameID
	URL string
	// Origin is the frame's site. A frame that its parent wrote has the parent's.
	Origin string
	// Session reaches the process that holds the frame.
	Session cdp.Session
	// Granted is true if the frame may be read.
	Granted bool
}

// A Reader reads one tab.
type Reader struct {
	Tab cdp.Session
	// Links returns the tab's frames. The first is read, with those within it.
	Links func(context.Context) ([]Link, error)
	// Kin returns the other tabs that the page's scripts may reach.
	Kin func() []Reader
	// These last as long as the tab.
	Passwords *Passwords
	Traffic   *Traffic
	// Patience, if set, is how long the page may take to answer, and Evaluation how long an expression may run.
	Patience, Evaluation time.Duration
}

func (r Reader) patience() time.Duration { return cmp.Or(r.Patience, patience) }

// Snapshot reads the page as it is now.
func (r Reader) Snapshot(ctx context.Context) (s *Snapshot, err error) {
	for range 3 {
		// The browser refuses a question about a document that has just gone.
		if s, err = r.read(ctx); !refused(err) && !errors.Is(err, errMoving) {
			break
		}
	}
	return s, err
}

func (r Reader) read(ctx context.Context) (*Snapshot, error) {
	if _, err := ask(ctx, r.patience(), r.Tab, page.GetFrameTree, cdp.Empty{}); err != nil {
		return nil, err
	}
	links, err := r.Links(ctx)
	if err != nil {
		return nil, err
	}
	work := reading{Snapshot: &Snapshot{passwords: r.Passwords}, links: links, patience: r.patience()}
	if err := work.process(ctx, work.add(links[0], nil)); err != nil {
		return nil, err
	}
	work.finish()
	for _, link := range links {
		read := func(f *Frame) bool { return f.ID == link.ID && f.Root != nil }
		// The page's scripts reach each frame of its site, even one that could not be read.
		work.mayHoldPassword = work.mayHoldPassword || link.Origin == links[0].Origin && !slices.ContainsFunc(work.Frames, read)
	}
	return work.Snapshot, nil
}

func refused(err error) bool {
	_, ok := errors.AsType[*cdproto.Error](err)
	return ok
}

// ask is [cdp.Call] for a page that may never answer.
func ask[P, R any](ctx context.Context, limit time.Duration, s cdp.Session, command cdp.Command[P, R], params P) (R, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, ErrBusy)
	defer cancel()
	result, err := cdp.Call(ctx, s, command, params)
	if err != nil && errors.Is(context.Cause(ctx), ErrBusy) {
		err = ErrBusy
	}
	return result, err
}
