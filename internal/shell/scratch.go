package shell

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/ownfile"
)

const (
	scratchPrefix = "steward-commands-"
	scratchLock   = "lock"
)

// MaxScratchFolders is how many conversations keep their temporary folder, which may hold a build's caches.
const MaxScratchFolders = 16

// Scratch holds the temporary folders of conversations' commands. The zero value is ready for use.
type Scratch struct {
	mu   sync.Mutex
	root string
	held *flock.Flock
}

// Folder returns the real path of a conversation's temporary folder, which it makes if need be.
func (s *Scratch) Folder(conversation string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := os.Stat(s.root); err != nil { // there is none yet, or the system has tidied up
		if err := s.makeRoot(); err != nil {
			return "", err
		}
	}
	folder := filepath.Join(s.root, conversation)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	_ = os.Chtimes(folder, time.Time{}, time.Now()) // at worst, it is trimmed early
	return folder, os.Chmod(folder, 0o700)          // whatever the last command made of it
}

// Trim deletes the folders beyond the [MaxScratchFolders] that were used last. It first asks release,
// which says no for a conversation that is at work, and otherwise ends whatever still uses its folder.
func (s *Scratch) Trim(release func(conversation string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.root == "" {
		return
	}
	entries, _ := os.ReadDir(s.root) // at worst, they stay until Steward closes
	var folders []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() {
			folders = append(folders, info)
		}
	}
	slices.SortFunc(folders, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, folder := range folders[min(MaxScratchFolders, len(folders)):] {
		if release(folder.Name()) {
			_ = ownfile.RemoveAll(filepath.Join(s.root, folder.Name()))
		}
	}
}

func (s *Scratch) makeRoot() error {
	s.discard()
	temp, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return err
	}
	sweep(temp)
	if s.root, err = os.MkdirTemp(temp, scratchPrefix); err != nil {
		return err
	}
	s.held = flock.New(filepath.Join(s.root, scratchLock))
	return s.held.Lock()
}

// sweep removes the folders of processes that were killed.
func sweep(temp string) {
	roots, _ := filepath.Glob(filepath.Join(temp, scratchPrefix+"*")) // at worst, they stay
	for _, root := range roots {
		// A new one may have yet to be locked.
		if info, err := os.Lstat(root); err != nil || !info.IsDir() || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		lock := flock.New(filepath.Join(root, scratchLock), flock.SetFlag(os.O_RDWR))
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			_ = ownfile.RemoveAll(root)
		}
	}
}

// Remove deletes a conversation's folder.
func (s *Scratch) Remove(conversation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.root != "" && filepath.IsLocal(conversation) {
		_ = ownfile.RemoveAll(filepath.Join(s.root, conversation))
	}
}

// Close deletes all the folders.
func (s *Scratch) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discard()
}

func (s *Scratch) discard() {
	if s.root != "" {
		_ = s.held.Close()
		_ = ownfile.RemoveAll(s.root)
		s.root = ""
	}
}
