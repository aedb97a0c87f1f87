//go:build desktop || dev

package main

import (
	"context"
	"runtime"
	"sync/atomic"

	host "github.com/wailsapp/wails/v2/pkg/runtime"

	"steward/internal/placement"
)

// A frame is Wails' window, as a presence.Window.
type frame struct {
	ctx   context.Context
	place *placement.Memory
	seen  func(visible bool)
	// placed is false while the window has yet to be put where the user left it.
	placed atomic.Bool
	away   bool
}

func (f *frame) restore() {
	if !f.placed.Swap(true) && f.place.Restore() {
		host.WindowMaximise(f.ctx)
	}
}

func (f *frame) Show() {
	if runtime.GOOS == "windows" { // where unminimising would also take a maximised window down
		f.restore()
		host.WindowShow(f.ctx)
		return
	}
	// GTK shows a window as minimised as it was hidden, and can place it only once it is shown.
	host.WindowShow(f.ctx)
	host.WindowUnminimise(f.ctx)
	f.restore()
}

func (f *frame) Hide() {
	f.place.Note()
	host.WindowHide(f.ctx)
}

func (f *frame) Park() {
	if runtime.GOOS == "windows" {
		f.restore()
		host.WindowMinimise(f.ctx)
		return
	}
	host.WindowMinimise(f.ctx)
	host.WindowShow(f.ctx)
	f.restore()
}

// Seen tells the page too, since WebView2 goes on drawing in a hidden window.
func (f *frame) Seen(visible, away bool) {
	f.seen(visible)
	if away || f.away {
		host.EventsEmit(f.ctx, "away", away)
	}
	f.away = away
}
