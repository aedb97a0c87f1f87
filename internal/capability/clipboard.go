package capability

import "context"

// A Clipper is [Handles] that reach the clipboard.
type Clipper interface {
	// UseClipboard reads or writes it, whichever the call's send says. It returns the text that was read.
	UseClipboard(ctx context.Context) (string, error)
}
