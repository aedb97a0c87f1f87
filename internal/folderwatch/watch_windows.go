package folderwatch

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/windows"

	"steward/internal/pathguard"
)

// Windows will not rename a folder while anything within it is open, so fsnotify, which opens each
// folder, would get in the user's way. This opens only a topmost one, and hears of all below that.
type system struct {
	trees   map[extent]*tree
	running sync.WaitGroup
}

// An extent is a folder with all below it or, if it is shallow, only the names of the folders in it.
type extent struct {
	top     string
	shallow bool
}

func (w *Watcher) add(folder string) error { return w.open(extent{top: topOf(folder)}) }

// addParents listens above the topmost folder, whose own watch goes along in silence when it is renamed or recycled.
func (w *Watcher) addParents(folder string) {
	if top := topOf(folder); filepath.Dir(top) != top {
		_ = w.open(extent{top: filepath.Dir(top), shallow: true}) // it may be another user's
	}
}

func (w *Watcher) open(e extent) error {
	if w.trees[e] != nil {
		return nil
	}
	t, err := openTree(e)
	if err != nil {
		return err
	}
	if w.trees == nil {
		w.trees = map[extent]*tree{}
	}
	w.trees[e] = t
	w.running.Go(func() { t.follow(w.changed) })
	return nil
}

func topOf(folder string) string {
	home, _ := os.UserHomeDir() // without one, the top is just below the drive
	return topmost(folder, home)
}

// topmost returns the folder above this one, or itself, that lies just in the home folder or at the top of its drive.
func topmost(folder, home string) string {
	for {
		parent := filepath.Dir(folder)
		if filepath.Dir(parent) == parent || pathguard.Key(parent) == pathguard.Key(home) || pathguard.Key(folder) == pathguard.Key(home) {
			return folder
		}
		folder = parent
	}
}

func (w *Watcher) close() {
	for _, t := range w.trees {
		t.close()
	}
	w.running.Wait()
}

// A tree is an extent that is being watched.
type tree struct {
	extent
	// mu keeps a read from starting while the handle closes.
	mu         sync.Mutex
	handle     windows.Handle
	overlapped windows.Overlapped
	buffer     []byte
}

// openTree leaves memory sticks alone, which could not be ejected, and shares, which could not disconnect.
func openTree(e extent) (*tree, error) {
	drive, driveErr := windows.UTF16PtrFromString(filepath.VolumeName(e.top) + `\`)
	name, err := windows.UTF16PtrFromString(e.top)
	if driveErr != nil || err != nil || windows.GetDriveType(drive) != windows.DRIVE_FIXED {
		return nil, errors.ErrUnsupported
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	t := &tree{extent: e, buffer: make([]byte, 64<<10)}
	t.handle, err = windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, shareAll, nil,
		windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return nil, err
	}
	if t.overlapped.HEvent, err = windows.CreateEvent(nil, 1, 0, nil); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(t.handle))
	}
	if err := t.ask(); err != nil {
		t.close()
		return nil, errors.Join(err, windows.CloseHandle(t.overlapped.HEvent))
	}
	return t, nil
}

// ask starts a read of the next changes.
func (t *tree) ask() error {
	changes := uint32(windows.FILE_NOTIFY_CHANGE_DIR_NAME)
	if !t.shallow {
		changes |= windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_SIZE |
			windows.FILE_NOTIFY_CHANGE_LAST_WRITE | windows.FILE_NOTIFY_CHANGE_ATTRIBUTES
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.handle == 0 {
		return fs.ErrClosed
	}
	return windows.ReadDirectoryChanges(t.handle, &t.buffer[0], uint32(len(t.buffer)), !t.shallow, changes, nil, &t.overlapped, 0)
}

// follow lets go of the folder when a read fails, since its deletion waits for that.
func (t *tree) follow(changed func(path string, written bool)) {
	for {
		_, _ = windows.WaitForSingleObject(t.overlapped.HEvent, windows.INFINITE) // the status tells
		status, size := windows.NTStatus(t.overlapped.Internal), t.overlapped.InternalHigh
		// Windows also cancels a read when the thread that started it ends, and Go may end any.
		if status == windows.STATUS_CANCELLED && t.ask() == nil {
			changed("", false)
			continue
		}
		heard := status == windows.STATUS_SUCCESS || status == windows.STATUS_NOTIFY_ENUM_DIR
		if heard && size > 0 {
			t.report(t.buffer[:size], changed)
		} else if heard || status == windows.STATUS_DELETE_PENDING {
			changed("", false)
		}
		if !heard || t.ask() != nil {
			break
		}
	}
	t.close()
	_ = windows.CloseHandle(t.overlapped.HEvent)
}

// report reads FILE_NOTIFY_INFORMATION records, each of which is the way to the next, an action and a name with its length.
func (t *tree) report(records []byte, changed func(path string, written bool)) {
	const header = 12
	for len(records) >= header {
		next, action, length := binary.LittleEndian.Uint32(records), binary.LittleEndian.Uint32(records[4:]), binary.LittleEndian.Uint32(records[8:])
		name := make([]uint16, min(int(length), len(records)-header)/2)
		_, _ = binary.Decode(records[header:], binary.LittleEndian, name) // it fits
		changed(filepath.Join(t.top, windows.UTF16ToString(name)), action == windows.FILE_ACTION_MODIFIED)
		if next == 0 {
			return
		}
		records = records[min(int(next), len(records)):]
	}
}

// close ends the read that is under way.
func (t *tree) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.handle != 0 {
		_ = windows.CancelIoEx(t.handle, &t.overlapped) // there may be none
		_ = windows.CloseHandle(t.handle)
		t.handle = 0
	}
}
