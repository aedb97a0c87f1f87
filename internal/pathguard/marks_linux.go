package pathguard

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"
)

func markedHidden(fs.FileInfo) bool { return false }

// InheritZone passes on the mark of a download. Linux has none that programs heed.
func InheritZone(_, _ string) error { return nil }

// MarkDownload notes on a new file where it came from, as file managers show it, if its file system has extended attributes.
func MarkDownload(real, origin string) error {
	if origin = shownOrigin(origin); origin == "" {
		return nil
	}
	file, err := get(real, openEntry)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := unix.Fsetxattr(int(file.Fd()), "user.xdg.origin.url", []byte(origin), 0); !errors.Is(err, errors.ErrUnsupported) {
		return about(real, err)
	}
	return nil
}
