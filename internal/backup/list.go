package backup

import (
	"archive/tar"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/store"
)

// heldBytes is the size up to which a file at the top of the folder is read as it is listed.
// The settings are such a file, and may be replaced before their turn comes.
const heldBytes = 1 << 20

// An entry is a file, folder or link on its way into the archive.
type entry struct {
	name    string
	source  string
	info    fs.FileInfo
	link    string
	content []byte // or nil, if it is still to be read from source
}

func (e entry) header() *tar.Header {
	h := &tar.Header{Format: tar.FormatPAX, Name: e.name, Mode: int64(e.info.Mode().Perm()), ModTime: e.info.ModTime()}
	switch {
	case e.info.IsDir():
		h.Typeflag, h.Name = tar.TypeDir, e.name+"/"
	case e.link != "":
		h.Typeflag, h.Linkname = tar.TypeSymlink, e.link
	default:
		h.Typeflag, h.Size = tar.TypeReg, e.info.Size()
	}
	return h
}

// A listing is all that an archive will hold, with each folder before its contents.
type listing struct {
	entries []entry
	bytes   int64
	// leftOut are the paths of what no archive can hold, or the user may not read.
	leftOut []string
}

// list takes the database from its copy, and the rest from home.
func list(home, database string) (*listing, error) {
	l := &listing{}
	if err := l.addTop(store.Database, database); err != nil {
		return nil, err
	}
	top, err := os.ReadDir(home)
	for _, item := range top {
		if name := item.Name(); err == nil && store.IsData(name) && !store.IsDatabaseFile(name) {
			err = l.addTop(name, filepath.Join(home, name))
		}
	}
	if len(l.entries) > maxEntries {
		return nil, i18n.Errorf("the data folder holds more than %d files", maxEntries)
	}
	return l, err
}

// addTop follows a link, with which the user may have put the vault or the settings elsewhere.
func (l *listing) addTop(name, source string) error {
	release := config.Hold(filepath.Dir(source))
	e, err := readTop(name, source)
	release()
	if err != nil {
		return err
	}
	return l.add(e)
}

func readTop(name, source string) (e entry, err error) {
	e = entry{name: name, source: source}
	if e.info, err = os.Stat(source); err != nil || !e.info.Mode().IsRegular() || e.info.Size() > heldBytes {
		return e, err
	}
	file, err := os.Open(source)
	if err != nil {
		return e, err
	}
	defer file.Close()
	if e.info, err = file.Stat(); err != nil {
		return e, err
	}
	e.content = make([]byte, e.info.Size())
	_, err = file.ReadAt(e.content, 0)
	return e, err
}

func (l *listing) add(e entry) (err error) {
	var below []fs.DirEntry
	switch mode := e.info.Mode(); {
	case mode.IsDir():
		below, err = os.ReadDir(e.source)
	case mode&fs.ModeSymlink != 0:
		e.link, err = os.Readlink(e.source)
	case !mode.IsRegular():
		err = errors.ErrUnsupported
	case e.content == nil:
		err = checkReadable(e.source)
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) {
		l.leftOut = append(l.leftOut, e.source)
		return nil
	}
	l.entries = append(l.entries, e)
	l.bytes += e.header().Size
	for _, item := range below {
		info, infoErr := item.Info()
		if err = cmp.Or(err, infoErr); err == nil {
			err = l.add(entry{name: path.Join(e.name, item.Name()), source: filepath.Join(e.source, item.Name()), info: info})
		}
	}
	return err
}

func checkReadable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}
