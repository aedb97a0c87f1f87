package pathguard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"steward/internal/i18n"
)

var (
	// ErrRedirected means that a link has appeared in a real path.
	ErrRedirected = i18n.New("a link now stands in this path")
	// ErrNotFile means that [Open] found a folder, a pipe or a device.
	ErrNotFile = i18n.New("not an ordinary file")
	// ErrInUse means that another program keeps others from a file, as those on Windows can.
	ErrInUse = i18n.New("it is open in another program; close it there, and try again")
)

// A folder is open, and known to be at its path.
type folder struct {
	path string
	root *os.Root
	file *os.File
}

func openFolder(real string) (*folder, error) {
	root, err := openRoot(real)
	if err != nil {
		return nil, err
	}
	file, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	f := &folder{real, root, file}
	if err := checkAt(file, real); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) close() {
	_ = f.file.Close()
	_ = f.root.Close()
}

func checkAt(file *os.File, real string) error {
	actual, err := pathOf(file)
	if err == nil && Key(actual) != Key(real) && !sameButForCase(file, actual, real) {
		return ErrRedirected
	}
	return err
}

// sameButForCase allows for a disk that ignores case on a system that does not.
func sameButForCase(file *os.File, actual, real string) bool {
	resolved, err := realPath(real)
	if err != nil || resolved != real || !strings.EqualFold(actual, real) {
		return false
	}
	opened, err := file.Stat()
	named, namedErr := os.Lstat(real)
	return err == nil && namedErr == nil && os.SameFile(opened, named)
}

// get calls f with the folder that holds real, and the name of real within it.
func get[T any](real string, f func(parent *folder, name string) (T, error)) (value T, err error) {
	name := filepath.Base(real)
	if filepath.Dir(real) == real {
		name = "."
	}
	parent, err := openFolder(filepath.Dir(real))
	if err == nil {
		defer parent.close()
		value, err = f(parent, name)
	}
	return value, about(real, err)
}

func do(real string, f func(parent *folder, name string) error) error {
	_, err := get(real, func(parent *folder, name string) (struct{}, error) { return struct{}{}, f(parent, name) })
	return err
}

// A pathError reads as "path: cause", without the name of a system call.
type pathError struct {
	path  string
	cause error
}

func (e *pathError) In(l i18n.Language) string { return l.Sprintf("%s: %v", e.path, e.cause) }

func (e *pathError) Error() string { return e.In(i18n.Language{}) }
func (e *pathError) Unwrap() error { return e.cause }

// Cause returns err without its path, for when that is a temporary file's.
func Cause(err error) error {
	if located, ok := errors.AsType[*pathError](err); ok {
		return located.cause
	}
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		return located.Err
	}
	return err
}

func about(real string, err error) error {
	if err == nil {
		return nil
	}
	return &pathError{real, explain(Cause(err))}
}

// Lstat describes what is at real. It does not follow a link.
func Lstat(real string) (fs.FileInfo, error) { return get(real, lstat) }

// Open opens an ordinary file for reading.
func Open(real string) (*os.File, error) {
	return get(real, func(parent *folder, name string) (*os.File, error) {
		file, err := parent.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return nil, err
		}
		info, err := file.Stat()
		if err == nil && !info.Mode().IsRegular() {
			err = ErrNotFile
		}
		if err == nil {
			err = checkAt(file, real)
		}
		if err != nil {
			_ = file.Close()
			return nil, err
		}
		return file, nil
	})
}

// ReadDir lists a folder, sorted by name.
func ReadDir(real string) ([]fs.DirEntry, error) {
	f, err := openFolder(real)
	if err != nil {
		return nil, about(real, err)
	}
	defer f.close()
	entries, err := fs.ReadDir(f.root.FS(), ".")
	return entries, about(real, err)
}

// List describes what a folder holds. It asks each entry, since NTFS brings a folder's own list up to date late.
func List(real string) ([]fs.FileInfo, error) {
	f, err := openFolder(real)
	if err != nil {
		return nil, about(real, err)
	}
	defer f.close()
	names, err := f.file.Readdirnames(-1)
	infos := make([]fs.FileInfo, 0, len(names))
	for _, name := range names {
		if info, err := lstat(f, name); err == nil {
			infos = append(infos, info)
		} else if !IsAbsent(err) {
			return nil, about(filepath.Join(real, name), err)
		}
	}
	return infos, about(real, err)
}
