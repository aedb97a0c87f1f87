package pathguard

import (
	"os"
	"syscall"
)

// birthOf tells a folder from an earlier one whose number it was given, as on a drive that is not NTFS.
func birthOf(real string) int64 {
	info, err := os.Lstat(real)
	if err != nil {
		return 0
	}
	return info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}
