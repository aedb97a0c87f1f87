package placement

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32          = windows.NewLazySystemDLL("user32.dll")
	findWindow      = user32.NewProc("FindWindowW")
	getWindowRect   = user32.NewProc("GetWindowRect")
	setWindowPos    = user32.NewProc("SetWindowPos")
	isIconic        = user32.NewProc("IsIconic")
	isZoomed        = user32.NewProc("IsZoomed")
	monitorFromRect = user32.NewProc("MonitorFromRect")
	setWinEventHook = user32.NewProc("SetWinEventHook")
	getMessage      = user32.NewProc("GetMessageW")
	getMonitorInfo  = user32.NewProc("GetMonitorInfoW")
)

// Native returns the window of the given class, which no other process may use. Its units are pixels.
func Native(class string) Window { return win32{windows.StringToUTF16Ptr(class)} }

type win32 struct{ class *uint16 }

func (w win32) handle() uintptr {
	handle, _, _ := findWindow.Call(uintptr(unsafe.Pointer(w.class)), 0)
	return handle
}

func (w win32) Bounds() (Rect, State) {
	handle := w.handle()
	is := func(question *windows.LazyProc) bool {
		answer, _, _ := question.Call(handle)
		return answer != 0
	}
	var edges windows.Rect
	found, _, _ := getWindowRect.Call(handle, uintptr(unsafe.Pointer(&edges)))
	switch {
	case found == 0 || is(isIconic) || !windows.IsWindowVisible(windows.HWND(handle)):
		return fromEdges(edges), Away
	case is(isZoomed):
		return fromEdges(edges), Maximised
	}
	return fromEdges(edges), Normal
}

func (w win32) SetBounds(r Rect) {
	const noZOrder, noActivate = 0x4, 0x10
	// Arriving on a monitor of another scale resizes the window, which the second call takes back.
	for range 2 {
		_, _, _ = setWindowPos.Call(w.handle(), 0, uintptr(r.X), uintptr(r.Y), uintptr(r.Width), uintptr(r.Height), noZOrder|noActivate)
	}
}

func (win32) WorkArea(r Rect) Rect {
	const nearest = 2
	edges := windows.Rect{Left: int32(r.X), Top: int32(r.Y), Right: int32(r.X + r.Width), Bottom: int32(r.Y + r.Height)}
	monitor, _, _ := monitorFromRect.Call(uintptr(unsafe.Pointer(&edges)), nearest)
	var info struct { // MONITORINFO
		size    uint32
		_, work windows.Rect
		_       uint32
	}
	info.size = uint32(unsafe.Sizeof(info))
	_, _, _ = getMonitorInfo.Call(monitor, uintptr(unsafe.Pointer(&info))) // a failure leaves the area empty
	return fromEdges(info.work)
}

// reportMoves keeps a thread for as long as the process lives, since Windows calls the hook while that waits for a message.
func (win32) reportMoves() {
	const locationChange, outOfContext, wholeWindow = 0x800B, 0, 0
	hook := windows.NewCallback(func(_, _, _, object, _, _, _ uintptr) uintptr {
		if int32(object) == wholeWindow {
			select {
			case moves <- struct{}{}:
			default:
			}
		}
		return 0
	})
	hooked := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		// Without the hook, the place is still noted when the window closes.
		_, _, _ = setWinEventHook.Call(locationChange, locationChange, 0, hook, uintptr(windows.GetCurrentProcessId()), 0, outOfContext)
		close(hooked)
		var message [6]uintptr // MSG
		for got := uintptr(1); int32(got) > 0; {
			got, _, _ = getMessage.Call(uintptr(unsafe.Pointer(&message)), 0, 0, 0)
		}
	}()
	<-hooked
}

func fromEdges(r windows.Rect) Rect {
	return Rect{int(r.Left), int(r.Top), int(r.Right - r.Left), int(r.Bottom - r.Top)}
}
