package pathguard

import (
	"io/fs"
	"path/filepath"
	"slices"
)

// Tree returns a read-only file system that holds place, and the name of place
// within it. Refused places do not appear in it, key files other than place
// itself appear but do not open, and links are not followed. A file that is only
// in the cloud fails to open with [ErrOnlineOnly], so that no search downloads it.
//
// The tree starts at the granted folder, so that a search sees the .gitignore
// files above it. Outside the grants it reaches nothing beyond place.
func (g *Guard) Tree(place Place) (fsys fs.FS, name string) {
	t := tree{guard: g, place: place, top: place.Grant}
	if t.top == "" {
		t.top = filepath.Dir(place.Path)
	}
	name, _ = filepath.Rel(t.top, place.Path) // cannot fail: both are absolute, on one volume
	return t, filepath.ToSlash(name)
}

type tree struct {
	guard *Guard
	place Place
	top   string
}

func (t tree) find(name string) (Place, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return Place{}, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	place, err := t.guard.classifyForReading(filepath.Join(t.top, local))
	if err != nil || place.Grant == "" && (!Within(t.place.Path, place.Path) || isDevice(place.Path)) {
		return Place{}, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return place, nil
}

func (t tree) Open(name string) (fs.File, error) {
	place, err := t.find(name)
	if err != nil {
		return nil, err
	}
	if place.Secret && place.Path != t.place.Path {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	if isOnlineOnly(place.Path) {
		return nil, about(place.Path, ErrOnlineOnly)
	}
	file, err := Open(place.Path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (t tree) Stat(name string) (fs.FileInfo, error) {
	place, err := t.find(name)
	if err != nil {
		return nil, err
	}
	return Lstat(place.Path)
}

func (t tree) ReadDir(name string) ([]fs.DirEntry, error) { return t.list(name, ReadDir) }

func (t tree) list(name string, read func(real string) ([]fs.DirEntry, error)) ([]fs.DirEntry, error) {
	place, err := t.find(name)
	if err != nil {
		return nil, err
	}
	entries, err := read(place.Path)
	refused := t.guard.refusedIn(place.Path)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return refused(entry.Name()) }), err
}

// Enclosed returns a real folder as a file system like that of [Guard.Tree], though it lies in Steward's data.
func Enclosed(real string) fs.FS {
	return tree{guard: &Guard{grants: []grant{{real, real}}}, top: real}
}
