package pathguard

import "golang.org/x/sys/windows"

// Held reports whether a program has the file at real open for writing, or keeps it from being moved.
func Held(real string) bool {
	return probe(real, windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE) != nil
}
