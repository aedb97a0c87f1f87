package pathguard

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

func markedHidden(info fs.FileInfo) bool {
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&(windows.FILE_ATTRIBUTE_HIDDEN|windows.FILE_ATTRIBUTE_SYSTEM) != 0
}

// zone names the stream that holds the mark of the web.
const zone = ":Zone.Identifier"

// InheritZone gives the new file at to the mark of the web of the one at from, by which
// Windows and Office distrust a download. A volume without named streams has no such marks.
func InheritZone(from, to string) error {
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

// MarkDownload gives a new file the mark of the web, if its volume has named streams.
func MarkDownload(real, origin string) error {
	parent, err := openFolder(filepath.Dir(real))
	if err != nil {
		return about(real, err)
	}
	defer parent.close()
	if abilities(parent)&windows.FILE_NAMED_STREAMS == 0 {
		return nil
	}
	stream, err := os.Create(literal(real + zone))
	if err != nil {
		return about(real, err)
	}
	_, err = stream.WriteString(zoneMark(origin))
	return about(real, errors.Join(err, stream.Sync(), stream.Close()))
}

// zoneMark puts a file in the Internet's zone, as browsers do.
func zoneMark(origin string) string {
	return "[ZoneTransfer]\r\nZoneId=3\r\nHostUrl=" + cmp.Or(shownOrigin(origin), "about:internet") + "\r\n"
}
