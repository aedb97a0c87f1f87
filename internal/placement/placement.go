// Package placement puts the window back where the user left it.
//
// It asks the system itself, because Wails reads a position on the whole desktop, sets one
// on the current monitor, and does not say where its monitors are.
package placement

import (
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
)

// A Rect is a part of the desktop, in the system's own units.
type Rect struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// inside returns r, shrunk and moved no more than it takes to lie in area.
func (r Rect) inside(area Rect) Rect {
	r.Width, r.Height = min(r.Width, area.Width), min(r.Height, area.Height)
	r.X = max(area.X, min(r.X, area.X+area.Width-r.Width))
	r.Y = max(area.Y, min(r.Y, area.Y+area.Height-r.Height))
	return r
}

// A State is how much of the screen a window takes.
type State int

// The states of a window.
const (
	Normal State = iota
	Maximised
	// Away is minimised, not yet shown, or gone.
	Away
)

// A Window is the system's view of the app's window.
type Window interface {
	Bounds() (Rect, State)
	SetBounds(Rect)
	// WorkArea returns the part that panels leave free of the monitor nearest to r.
	WorkArea(r Rect) Rect
}

// A place has the bounds to which a maximised window goes back.
type place struct {
	Rect
	Maximised bool `json:"maximised"`
}

// A Memory keeps a window's place in the data folder. It is safe for concurrent use.
// It reports no errors: without its file, the window just opens in the middle of the screen.
type Memory struct {
	path   string
	window Window

	mu   sync.Mutex
	last place
}

// NewMemory returns the memory of the window of a data folder.
func NewMemory(home string, window Window) *Memory {
	return &Memory{path: filepath.Join(home, "window.json"), window: window}
}

// Restore moves the window to its last place, or as near as today's monitors allow.
// It reports whether the window should then be maximised.
func (m *Memory) Restore() (maximise bool) {
	var saved place
	data, err := os.ReadFile(m.path)
	if err != nil || json.Unmarshal(data, &saved) != nil || saved.Width <= 0 || saved.Height <= 0 {
		saved = place{}
		saved.Rect, _ = m.window.Bounds() // which may be too large for a small screen
	}
	m.mu.Lock()
	m.last = saved
	m.mu.Unlock() // SetBounds waits for the window's thread, which may be in Note
	if area := m.window.WorkArea(saved.Rect); area.Width > 0 {
		m.window.SetBounds(saved.inside(area))
	}
	return saved.Maximised
}

// Note stores the window's place, if that has changed.
func (m *Memory) Note() {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.last
	switch bounds, state := m.window.Bounds(); state {
	case Normal:
		now = place{Rect: bounds}
	case Maximised: // perhaps on another monitor
		now = place{Rect: m.last.inside(bounds), Maximised: true}
	}
	if now != m.last {
		m.last = now
		data, _ := json.Marshal(now) // numbers always encode
		_ = os.WriteFile(m.path, data, 0o600)
	}
}
