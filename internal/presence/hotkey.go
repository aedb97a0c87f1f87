package presence

import (
	"cmp"
	"sync"

	"steward/internal/desktop"
	"steward/protocol"
)

// A Hotkey keeps one combination registered at most. It is safe for concurrent use.
type Hotkey struct {
	Pressed func()

	mu      sync.Mutex
	held    desktop.Hotkey
	release func()
}

// Use changes to the keys, which are as the settings hold them, and returns them tidied.
// After an error, the earlier keys still work.
func (h *Hotkey) Use(keys string) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if keys == protocol.HotkeyOff {
		h.hold(desktop.Hotkey{}, nil)
		return keys, nil
	}
	wanted, err := desktop.ParseHotkey(cmp.Or(keys, desktop.DefaultHotkey))
	if err != nil {
		return keys, err
	}
	if wanted != h.held {
		release, err := wanted.Register(h.Pressed)
		if err != nil {
			return wanted.String(), err
		}
		h.hold(wanted, release)
	}
	return wanted.String(), nil
}

func (h *Hotkey) hold(keys desktop.Hotkey, release func()) {
	if h.release != nil {
		h.release()
	}
	h.held, h.release = keys, release
}
