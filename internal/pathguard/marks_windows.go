package pathguard

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

func markedHidden(info fs.FileInfo) bool {
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&(windows.FILE_ATTRIBUTE_HIDDEN|windows.FILE_ATTRIBUTE_SYSTEM) != 0
}

// InheritZone gives the new file at to the mark of the web of the one at from, by which
// Windows and Office distrust a download. A volume without named streams has no such marks.
func InheritZone(from, to string) error {
	const zone = ":Zone.Identifier"
	sourceFolder, heirFolder, err := openParents(from, to)
	if err != nil {
		return err
	}
	defer sourceFolder.close()
	defer heirFolder.close()
	if abilities(sourceFolder)&abilities(heirFolder)&windows.FILE_NAMED_STREAMS == 0 {
		return nil
	}
	if err := copyStream(from+zone, to+zone); !IsAbsent(err) {
		return about(to, err)
	}
	return nil
}
