package desktop

import (
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
)

// DefaultHotkey is free in Windows and its input methods.
const DefaultHotkey = "Ctrl+Alt+Space"

// The modifiers, as Windows numbers them.
const (
	modAlt = 1 << iota
	modCtrl
	modShift
	modWin
)

var (
	modifiers   = map[string]uint32{"ctrl": modCtrl, "control": modCtrl, "alt": modAlt, "shift": modShift, "win": modWin, "windows": modWin}
	functionKey = regexp.MustCompile(`^f([1-9]|1[013-9]|2[0-4])$`) // F12 is kept for debuggers
	// ofInputMethods switch the language, the script or the width of characters.
	ofInputMethods = []string{
		"Ctrl+Space", "Shift+Space", "Win+Space", "Win+Shift+Space", "Win+Ctrl+Space", "Ctrl+Shift+Space",
		"Ctrl+Shift+F", "Ctrl+Shift+B", "Ctrl+Shift+0",
	}
)

// A Hotkey is a combination of keys that works in every program.
type Hotkey struct {
	modifiers, code uint32
	key             string
}

// ParseHotkey reads a combination such as "Ctrl+Alt+Space", in any case and order.
// It refuses one that would get in the way of typing.
func ParseHotkey(text string) (h Hotkey, err error) {
	const f1 = 0x70
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(text), "+", " ")) {
		switch {
		case modifiers[word] != 0:
			h.modifiers |= modifiers[word]
		case h.key != "":
			return Hotkey{}, i18n.New("a hotkey has only one key besides Ctrl, Alt, Shift and Win")
		case word == "space":
			h.key, h.code = "Space", ' '
		case functionKey.MatchString(word):
			n, _ := strconv.Atoi(word[1:])
			h.key, h.code = strings.ToUpper(word), f1+uint32(n-1)
		case len(word) == 1 && strings.ContainsAny(word, "abcdefghijklmnopqrstuvwxyz0123456789"):
			h.key = strings.ToUpper(word)
			h.code = uint32(h.key[0])
		default:
			return Hotkey{}, errHotkeyKey
		}
	}
	switch {
	case h.key == "":
		return Hotkey{}, errHotkeyKey
	case slices.Contains(ofInputMethods, h.String()):
		return Hotkey{}, i18n.Errorf("input methods use %s, so choose another", h.String())
	case bits.OnesCount32(h.modifiers) < 2 && h.modifiers != modWin && h.String() != "Alt+Space":
		return Hotkey{}, i18n.Errorf("other programs need %s, so hold Win, or two of Ctrl, Alt and Shift", h.String())
	}
	return h, nil
}

var errHotkeyKey = i18n.New("a hotkey ends in a letter, a digit, Space or a function key other than F12")

func (h Hotkey) String() string {
	var keys []string
	for _, name := range []string{"Win", "Ctrl", "Alt", "Shift"} {
		if h.modifiers&modifiers[strings.ToLower(name)] != 0 {
			keys = append(keys, name)
		}
	}
	return strings.Join(append(keys, h.key), "+")
}

// Register calls pressed, on a goroutine of its own, whenever the user presses the keys, until release is called.
// It needs [HasHotkeys].
func (h Hotkey) Register(pressed func()) (release func(), err error) { return h.register(pressed) }
