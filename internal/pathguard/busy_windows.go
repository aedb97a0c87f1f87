package pathguard

import (
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// patience is how long a virus scanner or an indexer is given to let go of a file.
const patience = 2 * time.Second

// pause is replaced in tests.
var pause = time.Sleep

// patiently tries f again while it fails as it would on an open file.
// Windows denies access to a folder in which one is open.
func patiently(f func() error) error {
	for next, waited := 8*time.Millisecond, time.Duration(0); ; next *= 2 {
		err := f()
		if waited >= patience || !errors.Is(explain(err), ErrInUse) && !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			return err
		}
		pause(next)
		waited += next
	}
}

func explain(err error) error {
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrInUse
	}
	return err
}

// CheckClosed fails with [ErrInUse] if a program keeps the file or folder at real from being moved.
func CheckClosed(real string) error {
	return patiently(func() error { return probe(real, shareAll) })
}

// probe fails if someone has path open, in a way that neither allows its deletion nor fits with share.
func probe(path string, share uint32) error {
	file, err := openEntry(path, windows.DELETE, share)
	if err == nil {
		_ = file.Close()
	}
	if errors.Is(err, ErrInUse) {
		return err
	}
	return nil
}

// findOpenFile returns an error that names what is open in a folder, or nil.
func findOpenFile(folder string) error {
	return filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { return probe(path, 0) })
}
