package desktop

import "context"

// Clipboard is the desktop's clipboard, as far as it holds text.
type Clipboard struct{}

// Read returns its text, which is empty if it holds none.
func (Clipboard) Read(ctx context.Context) (string, error) { return readClipboard(ctx) }

// Write puts text in the place of what it holds.
func (Clipboard) Write(ctx context.Context, text string) error { return writeClipboard(ctx, text) }
