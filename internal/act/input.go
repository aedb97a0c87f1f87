package act

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/wallclock"
	"steward/internal/webpage"
)

// A spot is where the mouse reaches an element, or else what is in the way.
type spot struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Obstacle string  `json:"obstacle,omitempty"`
	Cover    string  `json:"cover,omitempty"`
	// Near is true of a cover that is part of the same control, such as a floating label.
	Near bool `json:"near,omitempty"`
}

// refusal says why an element cannot be used.
func (at spot) refusal(e *webpage.Element) error {
	switch name := e.String(); at.Obstacle {
	case "disabled":
		return i18n.Errorf("%s is disabled", name)
	case "hidden":
		return i18n.Errorf("%s is not visible", name)
	case "moving":
		return i18n.Errorf("%s keeps moving", name)
	case "outside":
		return i18n.Errorf("%s cannot be scrolled into view", name)
	default:
		return i18n.Errorf("%s is covered by %s%s", name, phrase.Clip(at.Cover, 2*shownValue), i18n.ForModel("; deal with that first"))
	}
}

// poll asks until the answer is yes or an error, or the time is up. It asks at least once.
func poll(ctx context.Context, limit time.Duration, ask func() (bool, error)) error {
	const interval = 50 * time.Millisecond
	for deadline := time.Now().Add(limit); ; {
		start := time.Now()
		if done, err := ask(); done || err != nil || !time.Now().Before(deadline) {
			return err
		}
		// A large page gets half the time for itself.
		if err := wallclock.Sleep(ctx, max(interval, time.Since(start))); err != nil {
			return err
		}
	}
}

// reach waits until an element is visible, still, uncovered and perhaps enabled, and returns a point of it in the tab.
func (a *actor) reach(ctx context.Context, e *webpage.Element, enabled bool) (at spot, err error) {
	look := func(centre bool) error {
		at = spot{}
		err := e.Call(ctx, aimScript, &at, nil, centre, enabled)
		if err == nil && at.Obstacle == "" {
			err = keepOutOfFrames(ctx, e, at)
		}
		for owner := e.Frame.Owner; owner != nil && err == nil && at.Obstacle == ""; owner = owner.Frame.Owner {
			err = owner.Call(ctx, aimScript, &at, at, false, false)
		}
		return err
	}
	if err = look(false); err == nil && at.Obstacle != "" && !(at.Near && e.Editable()) {
		err = poll(ctx, a.patience, func() (bool, error) {
			err := look(true)
			return at.Obstacle == "", err
		})
	}
	if err == nil && at.Obstacle != "" {
		err = at.refusal(e)
	}
	return at, err
}

// keepOutOfFrames refuses a point at which the mouse would reach into a frame that e is or holds, which may be any site's.
func keepOutOfFrames(ctx context.Context, e *webpage.Element, at spot) error {
	for _, owner := range append(slices.Collect(e.Descendants()), e) {
		if owner.Inner() == nil || owner.Frame != e.Frame || !owner.Visible() {
			continue
		}
		var hit bool
		if err := owner.Call(ctx, hitScript, &hit, at); err != nil {
			return err
		} else if hit {
			return i18n.Errorf("%s shows a frame%s", e.String(), i18n.ForModel("; name an element within that"))
		}
	}
	return nil
}

// hover moves the mouse onto an element. That may itself move or cover it, so it looks again.
func (a *actor) hover(ctx context.Context, e *webpage.Element, enabled bool) (spot, error) {
	var was spot
	for range 4 {
		at, err := a.reach(ctx, e, enabled)
		if err != nil || at == was {
			return at, err
		}
		was = at
		move := input.DispatchMouseEventParams{Type: "mouseMoved", X: at.X, Y: at.Y}
		if _, err := cdp.Call(ctx, a.page, input.DispatchMouseEvent, move); err != nil || !enabled {
			return at, err
		}
	}
	return was, spot{Obstacle: "moving"}.refusal(e)
}

func (a *actor) click(ctx context.Context, e *webpage.Element) error {
	at, err := a.hover(ctx, e, true)
	if err != nil {
		return err
	}
	event := input.DispatchMouseEventParams{Type: "mousePressed", X: at.X, Y: at.Y, Button: "left", Buttons: 1, ClickCount: 1}
	if _, err := cdp.Call(ctx, a.page, input.DispatchMouseEvent, event); err != nil {
		return err
	}
	event.Type, event.Buttons = "mouseReleased", 0
	_, _ = cdp.Call(ctx, a.page, input.DispatchMouseEvent, event) // the press may have opened a dialog, or led away
	return ctx.Err()
}

// afterInput forgives what an input has set off itself.
func afterInput(err error) error {
	if errors.Is(err, browser.ErrDialog) {
		return nil
	}
	return err
}

func (a *actor) focus(ctx context.Context, e *webpage.Element, selection string) error {
	var took bool
	if err := e.Call(ctx, focusScript, &took, selection); err != nil || took {
		return err
	}
	return i18n.Errorf("%s does not take the focus", e.String())
}

// holdKeyboard makes sure that keys go to the document of e. A page can hand the focus to a frame of any site, and so can Tab.
func holdKeyboard(ctx context.Context, e *webpage.Element) error {
	var held bool
	// A frame in another process hears of the focus a moment later.
	err := poll(ctx, time.Second/2, func() (bool, error) {
		err := e.Frame.Root.Call(ctx, keyboardScript, &held)
		for owner := e.Frame.Owner; owner != nil && held && err == nil; owner = owner.Frame.Owner {
			err = owner.Call(ctx, activeScript, &held)
		}
		return held, err
	})
	if err != nil || held {
		return err
	}
	return i18n.New("the focus has left for another frame, so the rest was not typed")
}

func (a *actor) press(ctx context.Context, e *webpage.Element, c chord) error {
	if err := holdKeyboard(ctx, e); err != nil {
		return err
	}
	return c.press(ctx, a.page)
}

// typeText enters text as an input method would, or key by key for a page that watches those. Neither presses Enter or Tab.
func (a *actor) typeText(ctx context.Context, e *webpage.Element, text string, byKeys bool) error {
	const mostKeys = 100
	for text != "" {
		// All but the end of a long text goes in at once, and so does a run of what has no key, with its joiners and accents.
		keyed := func(i int) bool {
			return byKeys && len(text)-i <= mostKeys && text[i] < utf8.RuneSelf && unicode.IsPrint(rune(text[i]))
		}
		n := 0
		for n < len(text) && !keyed(n) {
			n++
		}
		err := holdKeyboard(ctx, e)
		if err == nil && n == 0 {
			n, err = 1, chordOf(rune(text[0])).press(ctx, a.page)
		} else if err == nil {
			_, err = cdp.Call(ctx, a.page, input.InsertText, input.InsertTextParams{Text: text[:n]})
		}
		if err != nil {
			return err
		}
		text = text[n:]
	}
	return nil
}
