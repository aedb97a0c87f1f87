package pathguard

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// Inherit gives the new file or folder at to the permissions perm, and the owner, group and extended
// attributes, ACLs among them, of the one at from, as far as the user and the file system allow.
func Inherit(from, to string, perm fs.FileMode) error {
	source, err := get(from, openEntry)
	if err != nil {
		return err
	}
	defer source.Close()
	heir, err := get(to, openEntry)
	if err != nil {
		return err
	}
	defer heir.Close()
	var stat unix.Stat_t
	if err := unix.Fstat(int(source.Fd()), &stat); err != nil {
		return about(from, err)
	}
	if heir.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = heir.Chown(-1, int(stat.Gid))
	}
	if err := copyAttributes(int(source.Fd()), int(heir.Fd())); err != nil {
		return about(to, err)
	}
	mode := uint32(perm.Perm())
	if stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		mode |= stat.Mode & (unix.S_ISGID | unix.S_ISVTX) // a file does not get a program's privileges
	}
	// Memory sticks and some shares have no permissions to set.
	if err := unix.Fchmod(int(heir.Fd()), mode); !errors.Is(err, fs.ErrPermission) && !errors.Is(err, errors.ErrUnsupported) {
		return about(to, err)
	}
	return nil
}

func openEntry(parent *folder, name string) (*os.File, error) {
	fd, err := unix.Openat(parent.fd(), name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), name), nil
}

// copyAttributes passes over those that the destination does not support, but not over a failing disk.
func copyAttributes(source, heir int) error {
	if size, _ := unix.Flistxattr(source, nil); size <= 0 {
		return nil
	}
	buffer := make([]byte, 64<<10) // the most that Linux allows a list or a value
	size, _ := unix.Flistxattr(source, buffer)
	for name := range strings.SplitSeq(string(buffer[:max(size, 0)]), "\x00") {
		if !strings.HasPrefix(name, "user.") && !strings.HasPrefix(name, "system.") {
			continue // such as a program's privileges
		}
		size, err := unix.Fgetxattr(source, name, buffer)
		if err == nil {
			err = unix.Fsetxattr(heir, name, buffer[:size], 0)
		}
		if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) || errors.Is(err, unix.EIO) {
			return err
		}
	}
	return nil
}
