package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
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

func writable(real string) bool {
	err := unix.Faccessat(unix.AT_FDCWD, real, unix.W_OK|unix.X_OK, unix.AT_EACCESS)
	return !errors.Is(err, unix.EACCES) && !errors.Is(err, unix.EROFS)
}

// Owns reports whether the user may change the permissions of a file.
func Owns(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

// Inherit gives the file at to the owner, group and extended attributes, ACLs among
// them, of the one at from, as far as the user and the file system allow.
func Inherit(from, to string) {
	source, err := Open(from)
	if err != nil {
		return
	}
	defer source.Close()
	heir, err := Open(to)
	if err != nil {
		return
	}
	defer heir.Close()
	sourceFD, heirFD := int(source.Fd()), int(heir.Fd())
	var stat unix.Stat_t
	if unix.Fstat(sourceFD, &stat) == nil && heir.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = heir.Chown(-1, int(stat.Gid))
	}
	buffer := make([]byte, 64<<10) // the most that Linux allows a list or a value
	size, _ := unix.Flistxattr(sourceFD, buffer)
	for name := range strings.SplitSeq(string(buffer[:max(size, 0)]), "\x00") {
		if !strings.HasPrefix(name, "user.") && !strings.HasPrefix(name, "system.") {
			continue // such as a program's privileges, which new content must not get
		}
		if size, err := unix.Fgetxattr(sourceFD, name, buffer); err == nil {
			_ = unix.Fsetxattr(heirFD, name, buffer[:size], 0)
		}
	}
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
