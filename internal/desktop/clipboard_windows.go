package desktop

import (
	"context"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
)

// The libraries for this load user32 as the program starts, which a confined worker may be unable to do.
var (
	user32                     = windows.NewLazySystemDLL("user32.dll")
	openClipboard              = user32.NewProc("OpenClipboard")
	closeClipboard             = user32.NewProc("CloseClipboard")
	emptyClipboard             = user32.NewProc("EmptyClipboard")
	getClipboardData           = user32.NewProc("GetClipboardData")
	setClipboardData           = user32.NewProc("SetClipboardData")
	registerClipboardFormat    = user32.NewProc("RegisterClipboardFormatW")
	isClipboardFormatAvailable = user32.NewProc("IsClipboardFormatAvailable")

	kernel32     = windows.NewLazySystemDLL("kernel32.dll")
	globalAlloc  = kernel32.NewProc("GlobalAlloc")
	globalFree   = kernel32.NewProc("GlobalFree")
	globalSize   = kernel32.NewProc("GlobalSize")
	globalLock   = kernel32.NewProc("GlobalLock")
	globalUnlock = kernel32.NewProc("GlobalUnlock")
	moveMemory   = kernel32.NewProc("RtlMoveMemory")
)

const (
	unicodeText = 13 // CF_UNICODETEXT
	moveable    = 2  // GMEM_MOVEABLE
	// concealedFormat is how a password manager asks other programs not to look.
	concealedFormat = "ExcludeClipboardContentFromMonitorProcessing"
)

func readClipboard(ctx context.Context) (text string, err error) {
	err = withClipboard(ctx, func() error {
		if concealed, _, _ := isClipboardFormatAvailable.Call(formatNamed(concealedFormat)); concealed != 0 {
			return i18n.New("the program that filled the clipboard has marked it as secret")
		}
		memory, _, _ := getClipboardData.Call(unicodeText)
		if memory == 0 {
			return nil
		}
		size, _, _ := globalSize.Call(memory)
		units := make([]uint16, size/2+1)
		return withMemory(memory, func(at uintptr) {
			_, _, _ = moveMemory.Call(uintptr(unsafe.Pointer(&units[0])), at, size)
			text = strings.ReplaceAll(windows.UTF16ToString(units), "\r\n", "\n")
		})
	})
	return text, err
}

func writeClipboard(ctx context.Context, text string) error {
	units, err := windows.UTF16FromString(strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text))
	if err != nil {
		return err
	}
	return withClipboard(ctx, func() error {
		_, _, _ = emptyClipboard.Call() // if it fails, so does the next
		return put(unicodeText, units)
	})
}

func put(format uintptr, units []uint16) error {
	size := uintptr(2 * len(units))
	memory, _, _ := globalAlloc.Call(moveable, size)
	err := withMemory(memory, func(at uintptr) { _, _, _ = moveMemory.Call(at, uintptr(unsafe.Pointer(&units[0])), size) })
	if err == nil {
		var taken uintptr
		if taken, _, err = setClipboardData.Call(format, memory); taken != 0 {
			return nil // the system owns the memory now
		}
	}
	_, _, _ = globalFree.Call(memory)
	return err
}

func formatNamed(name string) uintptr {
	format, _, _ := registerClipboardFormat.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(name))))
	return format
}

// withClipboard waits up to a second for other programs to let go of it.
func withClipboard(ctx context.Context, use func() error) error {
	runtime.LockOSThread() // the thread that opens it must close it
	defer runtime.UnlockOSThread()
	for tries := 0; tries < 50 && ctx.Err() == nil; tries++ {
		if opened, _, _ := openClipboard.Call(0); opened != 0 {
			defer func() { _, _, _ = closeClipboard.Call() }()
			return use()
		}
		time.Sleep(20 * time.Millisecond)
	}
	return i18n.New("the clipboard did not answer")
}

func withMemory(memory uintptr, use func(at uintptr)) error {
	at, _, err := globalLock.Call(memory)
	if at == 0 {
		return err
	}
	use(at)
	_, _, _ = globalUnlock.Call(memory)
	return nil
}
