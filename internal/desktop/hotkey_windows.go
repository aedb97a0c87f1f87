package desktop

import (
	"errors"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
)

// HasHotkeys is true where a program can ask for a [Hotkey].
const HasHotkeys = true

const (
	wmQuit   = 0x0012
	wmHotkey = 0x0312
)

var (
	registerHotKey        = user32.NewProc("RegisterHotKey")
	unregisterHotKey      = user32.NewProc("UnregisterHotKey")
	getMessage            = user32.NewProc("GetMessageW")
	peekMessage           = user32.NewProc("PeekMessageW")
	postThreadMessage     = user32.NewProc("PostThreadMessageW")
	getKeyboardLayoutList = user32.NewProc("GetKeyboardLayoutList")
)

// A message is a MSG.
type message struct {
	_    windows.HWND
	kind uint32
	_    [4]uintptr
}

// register keeps a thread, whose queue is where Windows puts the presses.
func (h Hotkey) register(pressed func()) (func(), error) {
	if h.typesCharacter() {
		return nil, i18n.Errorf("%s types a character on one of your keyboards, so choose another", h.String())
	}
	var thread uint32
	registered := make(chan error)
	go func() {
		const id, noRepeat = 1, 0x4000
		runtime.LockOSThread() // and never unlocked, so that the queue ends with it
		defer close(registered)
		thread = windows.GetCurrentThreadId()
		m := new(message)
		_, _, _ = peekMessage.Call(uintptr(unsafe.Pointer(m)), 0, 0, 0, 0) // which gives the thread its queue
		if ok, _, err := registerHotKey.Call(0, id, uintptr(h.modifiers|noRepeat), uintptr(h.code)); ok == 0 {
			registered <- err
			return
		}
		registered <- nil
		for {
			if got, _, _ := getMessage.Call(uintptr(unsafe.Pointer(m)), 0, 0, 0); int32(got) <= 0 {
				break
			} else if m.kind == wmHotkey {
				go pressed()
			}
		}
		_, _, _ = unregisterHotKey.Call(0, id) // it ends with the thread anyway, but not at once
	}()
	if err := <-registered; errors.Is(err, windows.ERROR_HOTKEY_ALREADY_REGISTERED) {
		return nil, i18n.Errorf("another program has taken %s, so choose another", h.String())
	} else if err != nil {
		return nil, err
	}
	return func() {
		if posted, _, _ := postThreadMessage.Call(uintptr(thread), wmQuit, 0, 0); posted != 0 {
			<-registered
		}
	}, nil
}

// typesCharacter is true of such as Ctrl+Alt+S on a Polish keyboard: AltGr counts as Ctrl and Alt.
func (h Hotkey) typesCharacter() bool {
	if h.modifiers&^modShift != modCtrl|modAlt {
		return false
	}
	const down, keepState = 0x80, 4
	var keys [256]byte
	keys[windows.VK_CONTROL], keys[windows.VK_MENU] = down, down
	if h.modifiers&modShift != 0 {
		keys[windows.VK_SHIFT] = down
	}
	var layouts [64]windows.Handle
	n, _, _ := getKeyboardLayoutList.Call(uintptr(len(layouts)), uintptr(unsafe.Pointer(&layouts)))
	return slices.ContainsFunc(layouts[:n], func(layout windows.Handle) bool {
		var typed [4]uint16
		return windows.ToUnicodeEx(h.code, 0, &keys[0], &typed[0], int32(len(typed)), keepState, layout) != 0 && typed[0] > ' '
	})
}
