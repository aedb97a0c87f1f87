package placement

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

// openWindow makes a hidden window of a new class, and returns a function that shows it in some state.
func openWindow(t *testing.T) (Window, func(command int)) {
	runtime.LockOSThread() // a window belongs to its thread, and ends with it
	name := fmt.Sprint(t.Name(), os.Getpid())
	class := struct { // WNDCLASSW
		_         uint32
		procedure uintptr
		_         [6]uintptr
		name      *uint16
	}{procedure: user32.NewProc("DefWindowProcW").Addr(), name: windows.StringToUTF16Ptr(name)}
	if atom, _, err := user32.NewProc("RegisterClassW").Call(uintptr(unsafe.Pointer(&class))); atom == 0 {
		t.Fatal(err)
	}
	const overlapped = 0xCF0000
	handle, _, err := user32.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class.name)), 0, overlapped, 5, 5, 300, 200, 0, 0, 0, 0)
	if handle == 0 {
		t.Fatal(err)
	}
	return Native(name), func(command int) { _, _, _ = user32.NewProc("ShowWindow").Call(handle, uintptr(command)) }
}

func TestARealWindow(t *testing.T) {
	window, show := openWindow(t)
	expect := func(want Rect, wantState State) {
		t.Helper()
		if got, state := window.Bounds(); state != wantState || want != (Rect{}) && got != want {
			t.Errorf("got %+v in state %d, want %+v in state %d", got, state, want, wantState)
		}
	}
	expect(Rect{5, 5, 300, 200}, Away)
	show(windows.SW_SHOWNOACTIVATE)
	lost := Rect{-20000, -20000, 400, 300}
	window.SetBounds(lost)
	expect(lost, Normal)

	home := t.TempDir()
	NewMemory(home, window).Note()
	NewMemory(home, window).Restore()
	area := window.WorkArea(lost)
	expect(Rect{area.X, area.Y, 400, 300}, Normal)

	show(windows.SW_MAXIMIZE)
	expect(Rect{}, Maximised)
	show(windows.SW_MINIMIZE)
	expect(Rect{}, Away)
}

func TestAMoveIsReported(t *testing.T) {
	window, show := openWindow(t)
	show(windows.SW_SHOWNOACTIVATE)
	window.(win32).reportMoves()
	window.SetBounds(Rect{20, 30, 400, 300})
	<-moves
}
