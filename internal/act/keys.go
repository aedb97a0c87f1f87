package act

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"steward/internal/i18n"
)

// A chord is one key, with the modifiers that are held for it.
type chord struct {
	key       kb.Key
	modifiers kb.Modifier
}

// controlLetters edit text or belong to the page. The others reach the clipboard, or open, save, print or close something.
const controlLetters = "abikuyz"

func namedKey(name string) (key string, ok bool) {
	key, ok = map[string]string{
		"enter": kb.Enter, "return": kb.Enter, "tab": kb.Tab, "space": " ", "escape": kb.Escape, "esc": kb.Escape,
		"backspace": kb.Backspace, "delete": kb.Delete, "del": kb.Delete,
		"home": kb.Home, "end": kb.End, "pageup": kb.PageUp, "pagedown": kb.PageDown,
		"up": kb.ArrowUp, "down": kb.ArrowDown, "left": kb.ArrowLeft, "right": kb.ArrowRight,
	}[strings.TrimPrefix(strings.ToLower(name), "arrow")]
	return key, ok
}

// parseChord reads a key as people write it, such as "Enter", "a" or "Ctrl+Shift+Z". It refuses whatever acts outside the page.
func parseChord(text string) (chord, error) {
	var held kb.Modifier
	name := text
	for {
		modifier, rest, _ := strings.Cut(name, "+")
		if modifier == "" || rest == "" {
			break
		}
		switch name = strings.TrimSpace(rest); strings.ToLower(strings.TrimSpace(modifier)) {
		case "control", "ctrl":
			held |= kb.ModifierCtrl
		case "shift":
			held |= kb.ModifierShift
		default:
			return chord{}, i18n.Errorf("%.40q is not pressed: only Control and Shift can be held", text)
		}
	}
	key, named := namedKey(name)
	if !named {
		key = name
	}
	r, size := utf8.DecodeRuneInString(key)
	if !named && (key == "" || size != len(key) || !unicode.IsPrint(r)) {
		return chord{}, i18n.Errorf("%.40q is not a key that can be pressed%s", text,
			i18n.ForModel("; give a character, Enter, Tab, Space, Escape, Backspace, Delete, Home, End, PageUp, PageDown or an arrow"))
	}
	if held&kb.ModifierShift != 0 && !named {
		r = unicode.ToUpper(r)
	} else if held != 0 && !named {
		r = unicode.ToLower(r)
	}
	c := chordOf(r)
	if named {
		c = chord{key: *kb.Keys[r]}
	}
	if c.modifiers |= held; !c.staysInPage() {
		return chord{}, i18n.Errorf("%.40q is not pressed, since it reaches the clipboard or the browser itself", text)
	}
	return c, nil
}

// chordOf returns what types a character.
func chordOf(r rune) chord {
	key, ok := kb.Keys[r]
	switch {
	case !ok || r > unicode.MaxASCII: // the table lends the numbers of other letters to keys such as Paste
		return chord{key: kb.Key{Key: string(r), Text: string(r)}}
	case key.Shift:
		return chord{*key, kb.ModifierShift}
	}
	return chord{key: *key}
}

func (c chord) staysInPage() bool {
	control, shift := c.modifiers&kb.ModifierCtrl != 0, c.modifiers&kb.ModifierShift != 0
	switch name := c.key.Key; {
	case shift && (name == "Delete" || name == "Escape"): // cut, and the browser's task manager
		return false
	case !control:
		return true
	case len(name) == 1:
		return name == "Z" || !shift && strings.Contains(controlLetters, name)
	default:
		return strings.HasPrefix(name, "Arrow") || slices.Contains([]string{"Home", "End", "Backspace", "Delete", "Enter"}, name)
	}
}

// press sends the key's events. They have no native key code, without which the browser does not take them for its own shortcuts.
func (c chord) press(ctx context.Context, tab cdp.Session) error {
	event := input.DispatchKeyEventParams{
		Type: kb.KeyRawDown, Key: c.key.Key, Code: c.key.Code, WindowsVirtualKeyCode: c.key.Windows, Modifiers: int64(c.modifiers),
	}
	if c.key.Text != "" && c.modifiers&kb.ModifierCtrl == 0 && (c.key.Print || c.key.Code == "") {
		event.Type, event.Text = kb.KeyDown, c.key.Text
	}
	if _, err := cdp.Call(ctx, tab, input.DispatchKeyEvent, event); err != nil {
		return err
	}
	event.Type, event.Text = kb.KeyUp, ""
	_, _ = cdp.Call(ctx, tab, input.DispatchKeyEvent, event) // the key may have opened a dialog, or led away
	return ctx.Err()
}
