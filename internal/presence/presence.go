// Package presence decides where the window is while Steward runs: on the screen, or put away in the tray.
// It never leaves the user with a program that they cannot find.
package presence

import (
	"sync"
	"sync/atomic"
	"time"
)

// grace is how long a hidden window waits for a tray, which comes late at login, and may restart.
const grace = 15 * time.Second

// A Window is the system's. A [Keeper] makes one call at a time.
type Window interface {
	// Show brings it to the front, from wherever it is.
	Show()
	Hide()
	// Park puts a hidden window on the taskbar, minimised.
	Park()
	// Seen says whether the user can see the page, and whether the window was put away, which the page may not know.
	Seen(visible, away bool)
}

type place int

const (
	shown place = iota
	hidden
	parked
)

// A Keeper is safe for concurrent use. Apart from HasTray, its methods wait for the window.
type Keeper struct {
	window Window
	tray   atomic.Bool

	mu    sync.Mutex
	place place
	// drawn is what the page last said of its own visibility.
	drawn bool
	// rescue runs while the window is hidden and there is no tray.
	rescue *time.Timer
}

// New returns the keeper of a window that has no tray yet.
func New(window Window, startsHidden bool) *Keeper {
	k := &Keeper{window: window, drawn: true}
	if startsHidden {
		k.change(func() { k.place = hidden })
	}
	return k
}

// HasTray reports whether Steward has an icon that the user can see.
func (k *Keeper) HasTray() bool { return k.tray.Load() }

// SetTray notes whether there is an icon. A window that was parked for want of one goes back to it.
func (k *Keeper) SetTray(present bool) {
	k.change(func() {
		if k.tray.Store(present); present && k.place == parked {
			k.place = hidden
			k.window.Hide()
		}
	})
}

// Show brings the window to the front.
func (k *Keeper) Show() {
	k.change(func() {
		k.place = shown
		k.window.Show()
	})
}

// Hide puts the window away.
func (k *Keeper) Hide() {
	k.change(func() {
		k.place = hidden
		k.window.Hide()
	})
}

// SetDrawn takes the page's word on whether it is visible.
func (k *Keeper) SetDrawn(drawn bool) { k.change(func() { k.drawn = drawn }) }

// Taken notes that the user has brought a parked window up.
func (k *Keeper) Taken() {
	k.change(func() {
		if k.place == parked {
			k.place = shown
		}
	})
}

// Repeat has the window told again whether it is seen.
func (k *Keeper) Repeat() { k.change(func() {}) }

func (k *Keeper) change(apply func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	apply()
	if lost := k.lost(); lost && k.rescue == nil {
		k.rescue = time.AfterFunc(grace, k.park)
	} else if !lost && k.rescue != nil {
		k.rescue.Stop()
		k.rescue = nil
	}
	k.window.Seen(k.drawn && k.place == shown, k.place != shown)
}

func (k *Keeper) lost() bool { return k.place == hidden && !k.HasTray() }

func (k *Keeper) park() {
	k.change(func() {
		if k.lost() {
			k.place = parked
			k.window.Park()
		}
	})
}
