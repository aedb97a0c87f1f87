//go:build desktop || dev

package main

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// A windowClipboard is the clipboard as the window has it, with no help from another program. Its context is Wails'.
type windowClipboard struct{ window context.Context }

func (c *windowClipboard) Read(context.Context) (string, error) {
	return runtime.ClipboardGetText(c.window)
}

func (c *windowClipboard) Write(_ context.Context, text string) error {
	return runtime.ClipboardSetText(c.window, text)
}
