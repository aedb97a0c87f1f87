package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const folderSuffix = "/."

func realPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

func pathOf(file *os.File) (string, error) {
	return os.Readlink("/proc/self/fd/" + strconv.Itoa(int(file.Fd())))
}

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

func renameNoReplace(source *folder, from string, target *folder, to string) error {
	fromFD, toFD := int(source.file.Fd()), int(target.file.Fd())
	from, to = filepath.Base(from), filepath.Base(to)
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

func removeFolder(parent *folder, real string) error {
	return unix.Unlinkat(int(parent.file.Fd()), filepath.Base(real), unix.AT_REMOVEDIR)
}

func syncFolder(f *folder) error {
	if err := f.file.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
