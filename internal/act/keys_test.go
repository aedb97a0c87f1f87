package act

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestChordsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]struct {
		key       string
		modifiers kb.Modifier
	}{
		"Enter": {"Enter", 0}, "esc": {"Escape", 0}, "ArrowDown": {"ArrowDown", 0}, "Space": {" ", 0}, "+": {"+", kb.ModifierShift},
		"Ctrl+A": {"a", kb.ModifierCtrl}, "Shift + Tab": {"Tab", kb.ModifierShift}, "中": {"中", 0},
		"Control+Shift+z": {"Z", kb.ModifierCtrl | kb.ModifierShift},
	} {
		if got, err := parseChord(text); err != nil || got.key.Key != want.key || got.modifiers != want.modifiers {
			t.Errorf("%q is %+v, %v", text, got, err)
		}
	}
}

func TestChordsThatLeaveThePageAreRefused(t *testing.T) {
	for _, text := range []string{
		"Ctrl+V", "control+c", "Ctrl+x", "Ctrl+Shift+V", "Shift+Insert", "Ctrl+Insert", "Shift+Delete", "Meta+v", "Paste", "Ctrl+м",
		"Ctrl+W", "Ctrl+T", "Ctrl+S", "Ctrl+P", "Ctrl+O", "Ctrl+L", "Ctrl+R", "Ctrl+Tab", "Ctrl+PageDown", "Ctrl+Shift+I", "Ctrl+Shift+Delete",
		"Alt+Enter", "Alt+ArrowLeft", "F5", "F12", "", "ab", "\x16",
	} {
		if got, err := parseChord(text); err == nil {
			t.Errorf("%q is pressed as %+v", text, got)
		}
	}
}

func TestNoCharacterStandsForASpecialKey(t *testing.T) {
	for r := range kb.Keys {
		if got := chordOf(r); r > 127 && (got.key.Key != string(r) || got.key.Windows != 0) {
			t.Errorf("%U is typed as %+v", r, got)
		}
	}
}
