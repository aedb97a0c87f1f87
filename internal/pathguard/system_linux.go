package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// openRoot adds a dot, so that the system refuses a pipe, where opening it would block.
func openRoot(real string) (*os.Root, error) { return os.OpenRoot(real + "/.") }

func realPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

func pathOf(file *os.File) (string, error) { return os.Readlink(descriptorPath(file)) }

func descriptorPath(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }

// Identity returns what tells the file at real from any that takes its place.
func Identity(_ string, info fs.FileInfo) (string, error) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return "", errors.ErrUnsupported
	}
	return fmt.Sprintf("%x:%x", stat.Dev, stat.Ino), nil
}

// FreeSpace returns the bytes that the user may still write below a folder.
func FreeSpace(real string) (int64, error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(real, &stat); err != nil {
		return 0, err
	}
	if stat.Blocks == 0 {
		return 0, errors.ErrUnsupported
	}
	return int64(stat.Bavail) * stat.Bsize, nil
}

func writable(real string) bool {
	err := unix.Faccessat(unix.AT_FDCWD, real, unix.W_OK|unix.X_OK, unix.AT_EACCESS)
	return !errors.Is(err, unix.EACCES) && !errors.Is(err, unix.EROFS)
}

// Owns reports whether the user may change the permissions of a file.
func Owns(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

// Key returns the spelling by which this system tells paths apart.
func Key(path string) string { return path }

func explain(err error) error { return err }

// CheckClosed has nothing to refuse: an open file can be moved here.
func CheckClosed(string) error { return nil }

func (f *folder) fd() int { return int(f.file.Fd()) }

func lstat(parent *folder, name string) (fs.FileInfo, error) { return parent.root.Lstat(name) }

func setModTime(parent *folder, name string, modified time.Time) error {
	times := []unix.Timespec{{Nsec: unix.UTIME_OMIT}, {Sec: modified.Unix(), Nsec: int64(modified.Nanosecond())}}
	return unix.UtimesNanoAt(parent.fd(), name, times, unix.AT_SYMLINK_NOFOLLOW)
}

func setModTimeOf(file *os.File, modified time.Time) error {
	return os.Chtimes(descriptorPath(file), time.Time{}, modified)
}

func renameNoReplace(source *folder, from string, target *folder, to string) error {
	fromFD, toFD := source.fd(), target.fd()
	err := unix.Renameat2(fromFD, from, toFD, to, unix.RENAME_NOREPLACE)
	if errors.Is(err, unix.EINVAL) {
		// NFS and many FUSE mounts lack the flag. Looking first is the best they allow.
		if _, err := target.root.Lstat(to); err == nil {
			return fs.ErrExist
		}
		err = unix.Renameat(fromFD, from, toFD, to)
	}
	if errors.Is(err, unix.EXDEV) {
		return ErrOtherVolume
	}
	return err
}

func copyLink(source *folder, from string, target *folder, to string) error {
	text, err := source.root.Readlink(from)
	if err != nil {
		return err
	}
	return target.root.Symlink(text, to)
}

func removeFolder(parent *folder, name string) error {
	return unix.Unlinkat(parent.fd(), name, unix.AT_REMOVEDIR)
}

func removeFile(parent *folder, name string) error { return unix.Unlinkat(parent.fd(), name, 0) }

func syncFolder(f *folder) error {
	if err := f.file.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// OnlineOnly reports whether a file is a placeholder. Linux has no mark for that.
func OnlineOnly(fs.FileInfo) bool { return false }

// SyncRoot returns what tells the cloud-synced folder that holds real from others. Linux knows of none.
func SyncRoot(string) string { return "" }
