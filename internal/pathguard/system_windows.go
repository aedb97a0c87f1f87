package pathguard

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
	"unicode"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
)

const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE

// literal spells a clean absolute path so that Windows takes it as it is, at any length.
func literal(path string) string {
	if path == filepath.VolumeName(path) {
		path += `\` // or it would name the volume, and not its top folder
	}
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	return `\\?\` + path
}

func wide(path string) *uint16 {
	name, _ := windows.UTF16PtrFromString(literal(path)) // fails only on NUL, and nil fails the call
	return name
}

// open opens a file or a folder. With no access to content, that downloads nothing from the cloud.
func open(path string, access, share, flags uint32) (*os.File, error) {
	flags |= windows.FILE_FLAG_BACKUP_SEMANTICS
	handle, err := windows.CreateFile(wide(path), access, share, nil, windows.OPEN_EXISTING, flags, 0)
	if err != nil {
		return nil, about(path, err)
	}
	return os.NewFile(uintptr(handle), path), nil
}

// openEntry opens a link itself, and not what it leads to.
func openEntry(path string, access, share uint32) (*os.File, error) {
	return open(path, access, share, windows.FILE_FLAG_OPEN_REPARSE_POINT)
}

func handleOf(file *os.File) windows.Handle { return windows.Handle(file.Fd()) }

func openRoot(real string) (*os.Root, error) {
	root, err := os.OpenRoot(literal(real))
	if err != nil {
		if info, _ := os.Stat(literal(real)); info != nil && !info.IsDir() {
			return nil, syscall.ENOTDIR // which Go words in a way of its own
		}
	}
	return root, err
}

// realPath asks the system, since filepath.EvalSymlinks does not follow junctions.
func realPath(path string) (string, error) {
	file, err := open(path, windows.FILE_READ_ATTRIBUTES, shareAll, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return pathOf(file)
}

func pathOf(file *os.File) (string, error) {
	buffer := make([]uint16, windows.MAX_PATH)
	for {
		n, err := windows.GetFinalPathNameByHandle(handleOf(file), &buffer[0], uint32(len(buffer)), 0)
		if err != nil { // as on some virtual drives; with %w, a cause could be taken for an absent file
			return "", i18n.Errorf("its drive does not say where a file really is (%v), so Steward cannot work on it safely", i18n.Defer("%v", err))
		}
		if int(n) < len(buffer) {
			break
		}
		buffer = make([]uint16, n+1)
	}
	path := strings.TrimPrefix(windows.UTF16ToString(buffer), `\\?\`)
	if share, ok := strings.CutPrefix(path, `UNC\`); ok {
		return `\\` + share, nil
	}
	return path, nil
}

var upcase = windows.NewLazySystemDLL("ntdll.dll").NewProc("RtlUpcaseUnicodeChar")

// Key returns the spelling by which this system tells paths apart. Unlike Unicode, Windows does not take ı for i.
func Key(path string) string {
	return strings.Map(func(r rune) rune {
		switch upper := unicode.ToUpper(r); {
		case r > 0xFFFF || upper == r:
			return r
		case r <= unicode.MaxASCII:
			return upper
		}
		upper, _, _ := upcase.Call(uintptr(r))
		return rune(uint16(upper))
	}, path)
}

// Identity returns what tells the file at real from any that takes its place.
func Identity(real string, _ fs.FileInfo) (string, error) {
	file, err := openEntry(real, windows.FILE_READ_ATTRIBUTES, shareAll)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handleOf(file), &info); err != nil {
		return "", about(real, err)
	}
	return fmt.Sprintf("%x:%x:%x", info.VolumeSerialNumber, info.FileIndexHigh, info.FileIndexLow), nil
}

// FreeSpace returns the bytes that the user may still write below a folder.
func FreeSpace(real string) (int64, error) {
	var free uint64
	err := windows.GetDiskFreeSpaceEx(wide(strings.TrimSuffix(real, `\`)+`\`), &free, nil, nil)
	return int64(free), err
}

// writable leaves it to the rename to find out.
func writable(string) bool { return true }

// Owns reports whether the user may clear the read-only mark of a file.
func Owns(fs.FileInfo) bool { return true }

// The functions below go by path. That is safe while the folder is open, since its handle
// does not share the right to delete, and so neither it nor one above it can be renamed.

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

// lstat does not open the file, which may be locked.
func lstat(parent *folder, name string) (fs.FileInfo, error) {
	return os.Lstat(literal(parent.join(name)))
}

func setModTime(parent *folder, name string, modified time.Time) error {
	file, err := openEntry(parent.join(name), windows.FILE_WRITE_ATTRIBUTES, shareAll)
	if err != nil {
		return err
	}
	defer file.Close()
	return setModTimeOf(file, modified)
}

func setModTimeOf(file *os.File, modified time.Time) error {
	return windows.SetFileTime(handleOf(file), nil, nil, new(windows.NsecToFiletime(modified.UnixNano())))
}

func renameNoReplace(source *folder, from string, target *folder, to string) error {
	from, to = source.join(from), target.join(to)
	err := patiently(func() error { return windows.MoveFileEx(wide(from), wide(to), 0) })
	switch {
	case errors.Is(err, windows.ERROR_NOT_SAME_DEVICE):
		return ErrOtherVolume
	case errors.Is(err, windows.ERROR_ACCESS_DENIED):
		return cmp.Or(findOpenFile(from), err)
	}
	return err
}

// copyLink copies the reparse point as it is. os.Symlink would guess whether it leads to a folder, and makes no junction.
func copyLink(source *folder, from string, target *folder, to string) error {
	link, err := openEntry(source.join(from), windows.FILE_READ_ATTRIBUTES, shareAll)
	if err != nil {
		return err
	}
	defer link.Close()
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handleOf(link), &info); err != nil {
		return err
	}
	data, size := make([]byte, windows.MAXIMUM_REPARSE_DATA_BUFFER_SIZE), uint32(0)
	if err := windows.DeviceIoControl(handleOf(link), windows.FSCTL_GET_REPARSE_POINT, nil, 0, &data[0], uint32(len(data)), &size, nil); err != nil {
		return err
	}
	if tag := binary.LittleEndian.Uint32(data); tag != windows.IO_REPARSE_TAG_SYMLINK && tag != windows.IO_REPARSE_TAG_MOUNT_POINT {
		return ErrNotFile // other kinds stand for content that is kept elsewhere
	}
	if info.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		err = target.root.Mkdir(to, 0o777)
	} else if file, createErr := target.root.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); createErr == nil {
		err = file.Close()
	} else {
		err = createErr
	}
	if err != nil {
		return err
	}
	twin, err := openEntry(target.join(to), windows.GENERIC_WRITE, shareAll)
	if err != nil {
		return err
	}
	defer twin.Close()
	return windows.DeviceIoControl(handleOf(twin), windows.FSCTL_SET_REPARSE_POINT, &data[0], size, nil, 0, &size, nil)
}

func removeFolder(parent *folder, name string) error {
	path := wide(parent.join(name))
	// Explorer marks a folder that has its own icon as read-only, which does not make it less empty.
	attributes, err := windows.GetFileAttributes(path)
	if err == nil && attributes&windows.FILE_ATTRIBUTE_READONLY != 0 && attributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		_ = windows.SetFileAttributes(path, attributes&^windows.FILE_ATTRIBUTE_READONLY)
		defer windows.SetFileAttributes(path, attributes) //nolint:errcheck // fails once the folder is gone
	}
	return patiently(func() error { return windows.RemoveDirectory(path) })
}

// removeFile leaves it to Go to delete a read-only file, and a link to a folder.
func removeFile(parent *folder, name string) error {
	return patiently(func() error { return parent.root.Remove(name) })
}

// syncFolder needs a handle that may write. A share that has no such thing is left to its server.
func syncFolder(f *folder) error {
	file, err := openEntry(f.path, windows.FILE_APPEND_DATA, shareAll)
	if err == nil {
		defer file.Close()
		err = file.Sync()
	}
	if errors.Is(err, fs.ErrPermission) || isUnsupported(err) {
		return nil
	}
	return err
}

func isUnsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) ||
		errors.Is(err, windows.ERROR_INVALID_PARAMETER) || errors.Is(err, windows.ERROR_INVALID_LEVEL)
}
