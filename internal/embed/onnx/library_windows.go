package onnx

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lookUp loads a library, and returns the address of one of its functions.
// What the library needs is taken from its own folder or the system's, and never from PATH.
func lookUp(path, name string) (uintptr, error) {
	if _, err := os.Stat(path); err != nil {
		return 0, err
	}
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	// All else that it imports is part of Windows 10. With an old runtime, it lacks a function or fails as it starts.
	if errors.Is(err, windows.ERROR_MOD_NOT_FOUND) || errors.Is(err, windows.ERROR_PROC_NOT_FOUND) || errors.Is(err, windows.ERROR_DLL_INIT_FAILED) {
		return 0, ErrNoVisualC
	} else if err != nil {
		return 0, err
	}
	return windows.GetProcAddress(library, name)
}
