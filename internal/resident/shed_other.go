//go:build !linux

package resident

// Shed does nothing, since Windows trims a process's pages by itself.
func Shed() {}
