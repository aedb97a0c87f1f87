package pathguard

import (
	"io"
	"io/fs"
)

// Skim is [fs.ReadDir] for one who goes through many folders, and needs only the names and types of their entries.
// In a [Guard.Tree] it does not describe each entry, which takes most of a listing's time. Info is slow in return.
func Skim(fsys fs.FS, name string) ([]fs.DirEntry, error) {
	if t, ok := fsys.(tree); ok {
		return t.list(name, skim)
	}
	return fs.ReadDir(fsys, name)
}

// OpenSkimmed is fsys.Open for a file whose entry has just come from [Skim], or is nil.
// It does not ask again what the listing has settled: where the folder really is, and that the name is not refused.
func OpenSkimmed(fsys fs.FS, name string, entry fs.DirEntry) (io.ReadCloser, error) {
	if file, ok := openSkimmed(entry); ok {
		return file, nil
	}
	return fsys.Open(name)
}
