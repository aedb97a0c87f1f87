package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

const folderSuffix = `\`

// wide spells a clean absolute path so that Windows takes it literally and at any length.
func wide(path string) *uint16 {
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	name, _ := windows.UTF16PtrFromString(`\\?\` + path) // fails only on NUL, and nil fails the call
	return name
}

// inspect opens path with no access to its content, which does not download a cloud file.
func inspect(path string, flags uint32) (windows.Handle, error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(wide(path), windows.FILE_READ_ATTRIBUTES, shareAll, nil,
		windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|flags, 0)
	return handle, about(path, err)
}

// realPath asks the system, since filepath.EvalSymlinks does not follow junctions.
func realPath(path string) (string, error) {
	handle, err := inspect(path, 0)
	if err != nil {
		return "", err
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // nothing was written
	return finalPath(handle)
}

func pathOf(file *os.File) (string, error) { return finalPath(windows.Handle(file.Fd())) }

func finalPath(handle windows.Handle) (string, error) {
	buffer := make([]uint16, windows.MAX_PATH)
	for {
		n, err := windows.GetFinalPathNameByHandle(handle, &buffer[0], uint32(len(buffer)), 0)
		if err != nil {
			return "", err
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

// Identity returns what tells the file at real from any that takes its place.
func Identity(real string, _ fs.FileInfo) (string, error) {
	handle, err := inspect(real, windows.FILE_FLAG_OPEN_REPARSE_POINT)
	if err != nil {
		return "", err
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // nothing was written
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handle, &info); err != nil {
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

// Inherit does nothing here: a new file gets its folder's permissions.
func Inherit(_, _ string) {}

// renameNoReplace waits about two seconds for a virus scanner or an indexer to let go.
func renameNoReplace(_ *folder, from string, _ *folder, to string) error {
	for pause := 10 * time.Millisecond; ; pause *= 2 {
		err := windows.MoveFileEx(wide(from), wide(to), windows.MOVEFILE_WRITE_THROUGH)
		busy := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		switch {
		case errors.Is(err, windows.ERROR_NOT_SAME_DEVICE):
			return ErrOtherVolume
		case !busy || pause > 2*time.Second:
			return err
		}
		time.Sleep(pause)
	}
}

func removeFolder(_ *folder, real string) error { return windows.RemoveDirectory(wide(real)) }

// syncFolder has nothing to do: NTFS journals its folders, and renames are written through.
func syncFolder(*folder) error { return nil }
