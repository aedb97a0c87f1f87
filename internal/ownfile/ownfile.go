// Package ownfile replaces and removes Steward's own files. A user's files change only through a change set.
package ownfile

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes content to temporary, which is empty, and gives it the name path once it is whole on the disk.
// It closes the file in any case, and removes it on failure. Syncing the folder is left to the caller.
func Replace(path string, temporary *os.File, content io.Reader) error {
	_, err := io.Copy(temporary, content)
	if err = cmp.Or(err, temporary.Sync(), temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}

// RemoveAll is [os.RemoveAll] that also empties read-only folders, such as those of Go's module cache.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what matters
		}
		return nil
	})
	return os.RemoveAll(path)
}
