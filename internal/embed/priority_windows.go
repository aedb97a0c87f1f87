package embed

import "golang.org/x/sys/windows"

// lowerPriority makes the calling thread give way to others. If that is refused, it only does not.
func lowerPriority() {
	lowest := -2 // THREAD_PRIORITY_LOWEST
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority").Call(uintptr(windows.CurrentThread()), uintptr(lowest))
}
