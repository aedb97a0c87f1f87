package act

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"steward/internal/browser"
	"steward/internal/i18n"
	"steward/internal/webpage"
)

// Scroll brings an element into view or, with a direction (up, down, top or bottom), scrolls the box around it.
// With no query, that is the page.
func Scroll(ctx context.Context, page *browser.Page, q webpage.Query, direction string) (string, error) {
	s, err := page.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	e := s.Top().Root
	if q != (webpage.Query{}) {
		if e, err = s.Find(ctx, q); err != nil {
			return "", err
		}
	}
	if !e.Visible() && e != s.Top().Root {
		return "", spot{Obstacle: "hidden"}.refusal(e)
	}
	if inner := e.Inner(); inner != nil && inner.Root != nil && direction != "" {
		e = inner.Root
	}
	var at struct{ Above, Below int }
	if err := e.Call(ctx, scrollScript, &at, direction); err != nil {
		return "", err
	}
	said := "Scrolled."
	if direction == "" {
		said = fmt.Sprintf("[%s] %s is in view.", e.Ref(), e)
	}
	if at.Below <= 1 {
		return fmt.Sprintf("%s %d pixels are above, and this is the end for now.", said, at.Above), nil
	}
	return fmt.Sprintf("%s %d pixels are above, and %d below.", said, at.Above, at.Below), nil
}

// Wait waits until what a query means is "visible", "enabled" or "gone".
func Wait(ctx context.Context, page *browser.Page, q webpage.Query, state string, limit time.Duration) (said string, err error) {
	err = poll(ctx, limit, func() (bool, error) {
		s, err := page.Snapshot(ctx)
		if err != nil {
			return false, err
		}
		found, err := s.FindAll(ctx, q)
		if err != nil && !(state == "gone" && errors.Is(err, webpage.ErrStale)) {
			return false, err
		}
		i := slices.IndexFunc(found, func(e *webpage.Element) bool { return e.Visible() && (state != "enabled" || !e.Disabled()) })
		if state == "gone" && i < 0 {
			said = fmt.Sprintf("%s is gone.", q)
		} else if state != "gone" && i >= 0 {
			said = fmt.Sprintf("[%s] %s is %s.", found[i].Ref(), found[i], state)
		}
		return said != "", nil
	})
	if err == nil && said == "" {
		err = i18n.Errorf("waiting for %s took longer than %v%s", q.String(), limit, i18n.ForModel("; it is not "+state))
	}
	return said, err
}
