package placement

import (
	"testing"

	"steward/internal/disktest"
)

var (
	laptop   = Rect{0, 30, 1366, 738}
	external = Rect{-2560, -400, 2560, 1440}
	opening  = Rect{83, -16, 1200, 800} // centred, and too tall for the laptop
)

// A desk is a window on a laptop, which may have a monitor to its left.
type desk struct {
	docked bool
	bounds Rect
	state  State
}

func (d *desk) Bounds() (Rect, State) { return d.bounds, d.state }

func (d *desk) SetBounds(r Rect) { d.bounds = r }

func (d *desk) WorkArea(r Rect) Rect {
	if d.docked && r.X+r.Width/2 < 0 {
		return external
	}
	return laptop
}

func TestTheWindowComesBack(t *testing.T) {
	small, far := Rect{40, 60, 900, 600}, Rect{-2400, -300, 1600, 1000}
	for name, c := range map[string]struct {
		seen []desk
		want desk
	}{
		"where it was":         {[]desk{{bounds: small}}, desk{bounds: small}},
		"on the other monitor": {[]desk{{bounds: far}}, desk{docked: true, bounds: far}},
		"its monitor is gone":  {[]desk{{bounds: far}}, desk{bounds: laptop}},
		"half off the screen":  {[]desk{{bounds: Rect{1000, 700, 900, 600}}}, desk{bounds: Rect{466, 168, 900, 600}}},
		"closed minimised":     {[]desk{{bounds: small}, {bounds: Rect{-32000, -32000, 160, 28}, state: Away}}, desk{bounds: small}},
		"maximised":            {[]desk{{bounds: small}, {bounds: laptop, state: Maximised}}, desk{bounds: small, state: Maximised}},
		"no longer maximised":  {[]desk{{bounds: laptop, state: Maximised}, {bounds: small}}, desk{bounds: small}},
		"maximised on the other monitor": {
			[]desk{{bounds: small}, {bounds: external, state: Maximised}},
			desk{docked: true, bounds: Rect{-900, 60, 900, 600}, state: Maximised},
		},
	} {
		home, window := t.TempDir(), &desk{bounds: opening}
		memory := NewMemory(home, window)
		memory.Restore()
		for _, *window = range c.seen {
			memory.Note()
		}

		got := desk{docked: c.want.docked, bounds: opening}
		if NewMemory(home, &got).Restore() {
			got.state = Maximised
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestWithoutAPlaceTheWindowFitsTheScreen(t *testing.T) {
	for _, stored := range []string{"", `{"x":1`, `{"width":-5,"height":600,"maximised":true}`, `{"x":1e99,"width":900,"height":600}`} {
		window := &desk{bounds: opening}
		maximise := NewMemory(disktest.Dir(t, disktest.Files{"window.json": stored}), window).Restore()
		if want := (Rect{83, 30, 1200, 738}); maximise || window.bounds != want {
			t.Errorf("with %q, got %+v, maximised: %v", stored, window.bounds, maximise)
		}
	}
}
