package plugins

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
)

// driving is the Run of a capability that takes a step in the browser.
func driving[A any](run func(context.Context, capability.Driver, capability.Handles, A) (capability.Result, error),
) func(context.Context, capability.Handles, A) (capability.Result, error) {
	return func(ctx context.Context, h capability.Handles, args A) (capability.Result, error) {
		driver, ok := h.(capability.Driver)
		if !ok {
			return capability.Result{}, errors.ErrUnsupported
		}
		return run(ctx, driver, h, args)
	}
}

// onPage is the Run of a capability that works on the current page.
func onPage[A any](run func(context.Context, *browser.Page, capability.Handles, A) (capability.Result, error),
) func(context.Context, capability.Handles, A) (capability.Result, error) {
	return driving(func(ctx context.Context, driver capability.Driver, h capability.Handles, args A) (capability.Result, error) {
		return driver.Drive(ctx, func(page *browser.Page) (capability.Result, error) { return run(ctx, page, h, args) })
	})
}

// asManyAsFit joins rows, and says if it had to cut them short.
func asManyAsFit(handles capability.Handles, rows []string, empty string) string {
	text := strings.Join(rows, "\n")
	if room := handles.PageBytes(); len(text) > room {
		return strings.ToValidUTF8(text[:room], "") + "\n[The rest does not fit.]"
	}
	return cmp.Or(text, empty)
}
