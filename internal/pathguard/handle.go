package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

var (
	// ErrRedirected means that a link has appeared in a real path.
	ErrRedirected = errors.New("a link now stands in this path")
	// ErrNotFile means that [Open] found a folder, a pipe or a device.
	ErrNotFile = errors.New("not an ordinary file")
	// ErrOtherVolume means that [Rename] would have to copy.
	ErrOtherVolume = errors.New("on another volume")
)

// A folder is open, and known to be at its path.
type folder struct {
	root *os.Root
	file *os.File
}

func openFolder(real string) (*folder, error) {
	// The suffix makes the system refuse a pipe, where opening it would block.
	root, err := os.OpenRoot(strings.TrimSuffix(real, string(filepath.Separator)) + folderSuffix)
	if err != nil {
		return nil, err
	}
	file, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	f := &folder{root, file}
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
	if err == nil && !strings.EqualFold(actual, real) {
		return ErrRedirected
	}
	return err
}

// get calls f with the folder that holds real, and the name of real within it.
func get[T any](real string, f func(root *os.Root, name string) (T, error)) (value T, err error) {
	name := filepath.Base(real)
	if filepath.Dir(real) == real {
		name = "."
	}
	parent, err := openFolder(filepath.Dir(real))
	if err == nil {
		defer parent.close()
		value, err = f(parent.root, name)
	}
	return value, about(real, err)
}

func do(real string, f func(root *os.Root, name string) error) error {
	_, err := get(real, func(root *os.Root, name string) (struct{}, error) { return struct{}{}, f(root, name) })
	return err
}

// A pathError reads as "path: cause", without the name of a system call.
type pathError struct {
	path  string
	cause error
}

func (e *pathError) Error() string { return e.path + ": " + e.cause.Error() }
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
	return &pathError{real, Cause(err)}
}

// Lstat describes what is at real. It does not follow a link.
func Lstat(real string) (fs.FileInfo, error) { return get(real, (*os.Root).Lstat) }

// Readlink returns the text of a link.
func Readlink(real string) (string, error) { return get(real, (*os.Root).Readlink) }

// Open opens an ordinary file for reading.
func Open(real string) (*os.File, error) {
	return get(real, func(root *os.Root, name string) (*os.File, error) {
		file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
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

// Create makes a new file. It fails when anything is at real.
func Create(real string, perm fs.FileMode) (*os.File, error) {
	return get(real, func(root *os.Root, name string) (*os.File, error) {
		return root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	})
}

// Mkdir makes a new folder.
func Mkdir(real string, perm fs.FileMode) error {
	return do(real, func(root *os.Root, name string) error { return root.Mkdir(name, perm) })
}

// Symlink makes a new link at real.
func Symlink(target, real string) error {
	return do(real, func(root *os.Root, name string) error { return root.Symlink(target, name) })
}

// Chmod sets permissions.
func Chmod(real string, perm fs.FileMode) error {
	return do(real, func(root *os.Root, name string) error { return root.Chmod(name, perm) })
}

// SetModTime sets the modification time.
func SetModTime(real string, modified time.Time) error {
	return do(real, func(root *os.Root, name string) error { return root.Chtimes(name, time.Time{}, modified) })
}

// Rename moves from to to in one step, and fails with [fs.ErrExist] rather than replace anything.
func Rename(from, to string) error {
	source, err := openFolder(filepath.Dir(from))
	if err != nil {
		return about(from, err)
	}
	defer source.close()
	target, err := openFolder(filepath.Dir(to))
	if err != nil {
		return about(to, err)
	}
	defer target.close()
	err = renameNoReplace(source, from, target, to)
	if errors.Is(err, fs.ErrExist) {
		return about(to, err)
	}
	return about(from, err)
}

// RemoveEmpty removes a folder that holds nothing, and never a file.
func RemoveEmpty(real string) error {
	parent, err := openFolder(filepath.Dir(real))
	if err != nil {
		return about(real, err)
	}
	defer parent.close()
	return about(real, removeFolder(parent, real))
}

// Destroy removes real for good, with all that it holds. It is for Steward's own
// temporary files and for the vault, never for a file of the user's.
func Destroy(real string) error {
	return do(real, func(root *os.Root, name string) error {
		if root.RemoveAll(name) == nil {
			return nil
		}
		unlock(real)
		return root.RemoveAll(name)
	})
}

// unlock opens up folders as far as it may, since a read-only one does not let go of what it holds.
func unlock(real string) {
	if info, err := Lstat(real); err != nil || !info.IsDir() {
		return
	}
	_ = Chmod(real, 0o700)
	entries, _ := ReadDir(real)
	for _, entry := range entries {
		unlock(filepath.Join(real, entry.Name()))
	}
}

// CheckWritable fails if the user may not add names to a folder, or take them out.
func CheckWritable(real string) error {
	if !writable(real) {
		return fmt.Errorf("the folder %s is read-only for this user", real)
	}
	return nil
}

// SyncFolder makes the changes to a folder's entries survive a power cut.
func SyncFolder(real string) error {
	f, err := openFolder(real)
	if err != nil {
		return about(real, err)
	}
	defer f.close()
	return about(real, syncFolder(f))
}
