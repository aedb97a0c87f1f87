package webpage

import (
	"cmp"
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"steward/internal/i18n"
)

const (
	// maxWidth and maxHeight limit the picture of a whole page, in the page's pixels.
	maxWidth, maxHeight = 4000, 16_000
	maxVeils            = 200
)

var errUnveiled = i18n.New("the page shows a password, or a frame of another site, that could not be kept out of the picture")

// A Screenshot is a picture of a page.
type Screenshot struct {
	PNG []byte
	// Blanked counts the passwords, and frames that were not read, which it leaves out.
	Blanked int
	// Cut is true if the page is larger than the picture of all of it.
	Cut bool
}

// Capture takes a picture of what is in view, or of the whole page. It shows nothing that a [Snapshot] may not hold.
func (r Reader) Capture(ctx context.Context, whole bool) (shot Screenshot, err error) {
	before, err := r.Snapshot(ctx)
	if err != nil {
		return shot, err
	}
	withheld := before.withheld()
	if len(withheld) > maxVeils {
		return shot, errUnveiled
	}
	// Each veil is lifted even if the call is cancelled, and the picture is dropped if one did not last.
	for _, e := range withheld {
		defer func() {
			if lifted := e.veil(context.WithoutCancel(ctx), false); lifted != nil || err != nil {
				shot, err = Screenshot{}, cmp.Or(err, lifted)
			}
		}()
		if err := e.veil(ctx, true); err != nil {
			return shot, err
		}
	}
	if shot, err = r.picture(ctx, whole); err != nil {
		return Screenshot{}, err
	}
	after, err := r.Snapshot(ctx)
	if err != nil {
		return Screenshot{}, err
	}
	for _, e := range after.withheld() {
		if !slices.ContainsFunc(withheld, func(veiled *Element) bool { return veiled.Ref() == e.Ref() }) {
			return Screenshot{}, errUnveiled
		}
	}
	shot.Blanked = len(withheld)
	return shot, nil
}

// withheld returns the boxes that show what was not read.
func (s *Snapshot) withheld() []*Element {
	found := s.Top().Root.all(func(e *Element) bool { return e.unread() && !e.flat })
	for _, e := range s.legible {
		if box := e.closest(func(e *Element) bool { return e.style.display != "" && e.style.display != "contents" }); box != nil {
			found = append(found, box)
		}
	}
	slices.SortFunc(found, func(a, b *Element) int { return a.index - b.index })
	return slices.Compact(found)
}

func (e *Element) veil(ctx context.Context, on bool) error {
	var holds bool
	err := e.Call(ctx, veilScript, &holds, on)
	if err == nil && !holds {
		err = errUnveiled
	}
	return err
}

func (r Reader) picture(ctx context.Context, whole bool) (shot Screenshot, err error) {
	params := page.CaptureScreenshotParams{Format: "png"}
	if whole {
		metrics, err := cdp.Call(ctx, r.Tab, page.GetLayoutMetrics, cdp.Empty{})
		if err != nil {
			return shot, err
		}
		zoom := cmp.Or(metrics.CSSVisualViewport.Zoom, 1)
		width, height := metrics.CSSContentSize.Width*zoom, metrics.CSSContentSize.Height*zoom
		shot.Cut = width > maxWidth || height > maxHeight
		params.CaptureBeyondViewport = new(true)
		params.Clip = &page.Viewport{Width: min(width, maxWidth), Height: min(height, maxHeight), Scale: 1}
	}
	reply, err := cdp.Call(ctx, r.Tab, page.CaptureScreenshot, params)
	shot.PNG = reply.Data
	return shot, err
}
