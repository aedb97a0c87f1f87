package pathguard

import (
	"os"
	"syscall"
)

// BirthOf tells a file or folder from an earlier one whose number it was given, as on a drive that is not NTFS.
func BirthOf(real string) int64 {
	info, err := os.Lstat(real)
	if err != nil {
		return 0
	}
	return info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}
