package presence

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A diary is a window that notes what is done to it.
type diary struct {
	done    []string
	visible bool
}

func (d *diary) Show()                { d.done = append(d.done, "show") }
func (d *diary) Hide()                { d.done = append(d.done, "hide") }
func (d *diary) Park()                { d.done = append(d.done, "park") }
func (d *diary) Seen(visible, _ bool) { d.visible = visible }

func TestWhereTheWindowIs(t *testing.T) {
	steps := map[string]func(*Keeper){
		"show": (*Keeper).Show, "hide": (*Keeper).Hide, "taken": (*Keeper).Taken,
		"tray": func(k *Keeper) { k.SetTray(true) }, "none": func(k *Keeper) { k.SetTray(false) },
		"drawn": func(k *Keeper) { k.SetDrawn(true) }, "minimised": func(k *Keeper) { k.SetDrawn(false) },
		"moment": func(*Keeper) { time.Sleep(grace - time.Second) }, "hour": func(*Keeper) { time.Sleep(time.Hour) },
	}
	for _, c := range []struct {
		name, steps, want     string
		startsHidden, visible bool
	}{
		{name: "a window needs no tray", steps: "none hour", visible: true},
		{name: "minimised", steps: "minimised"},
		{name: "hidden, whatever the page thinks", steps: "tray hide drawn taken hour", want: "hide"},
		{name: "back from the tray", steps: "tray hide show none hour", want: "hide show", visible: true},
		{name: "a panel that is late at login", startsHidden: true, steps: "none moment tray hour"},
		{name: "no panel at login", startsHidden: true, steps: "moment none moment", want: "park"},
		{name: "a panel that restarts", steps: "tray hide none moment tray moment none moment", want: "hide"},
		{name: "a panel that is long away", steps: "tray hide none hour tray hour", want: "hide park hide"},
		{name: "a parked window in use stays", steps: "tray hide none hour taken tray", want: "hide park", visible: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			window := &diary{}
			k := New(window, c.startsHidden)
			for step := range strings.FieldsSeq(c.steps) {
				steps[step](k)
				synctest.Wait()
			}
			if got := strings.Join(window.done, " "); got != c.want || window.visible != c.visible {
				t.Errorf("%s: did %q, and visible is %t", c.name, got, window.visible)
			}
		})
	}
}
