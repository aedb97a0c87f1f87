package eval

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// residentBytes returns the memory that this process holds. SQLite's is outside Go's heap.
func residentBytes() (int64, error) {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _          uint32
		_, workingSet uintptr
		_             [6]uintptr
	}
	getInfo := windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
	if ok, _, err := getInfo.Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters)); ok == 0 {
		return 0, err
	}
	return int64(counters.workingSet), nil
}
