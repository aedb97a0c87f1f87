package pathguard

import (
	"io"
	"io/fs"
)

// skim has nothing to save, since a listing here comes with each entry's description.
func skim(real string) ([]fs.DirEntry, error) { return ReadDir(real) }

// openSkimmed knows no shorter way: to follow a link, even once, could be to call another computer.
func openSkimmed(fs.DirEntry) (io.ReadCloser, bool) { return nil, false }
