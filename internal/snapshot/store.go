// Package snapshot finds out what a command did to a folder, and keeps what it takes to undo that.
//
// A [Watch] holds a manifest of the folder and a copy of each file. The first one copies
// everything, and later ones only what has changed since. Afterwards it tells the [Difference].
// The folder is hostile by then: no link is followed, and only ordinary files are opened.
package snapshot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/store"
)

const (
	// MaxEntries limits the files and folders of a workspace, and also the new ones that a command leaves.
	MaxEntries = 100_000
	// MaxBytes limits the copies of one workspace.
	MaxBytes = 2e9

	maxStoreBytes = 5e9
	maxIdle       = 7 * 24 * time.Hour
)

// The names on a shelf, which is the store's folder for one workspace.
const (
	manifestName = "manifest"
	copiesName   = "copies"
	// claimName holds a [Claim], which is in force while the shelf is locked.
	claimName = "claim"
	// runningName is there from the snapshot until its difference is journalled. Its time is the last sign of life.
	runningName = "running"
)

// A Disk is the calls that only the journal may make, and that it lends to its store. They are those of [pathguard].
// They write in the data folder, but for one Chmod that lets the user back into a folder which a command has locked.
type Disk struct {
	CopyLink   func(from, to string) error
	Inherit    func(from, to string, perm fs.FileMode) error
	Chmod      func(path string, perm fs.FileMode) error
	SetModTime func(path string, modified time.Time) error
}

// A Store holds the snapshots of all workspaces. Any number of processes may share it.
type Store struct {
	home, folder string
	disk         Disk
	recent       recent
	// These are lowered by tests.
	maxEntries int
	maxBytes   int64
}

// NewStore returns the store of the data folder home, which is a real path. It touches nothing yet.
func NewStore(home string, disk Disk) *Store {
	return &Store{disk: disk, home: home, folder: filepath.Join(home, store.Snapshots), maxEntries: MaxEntries, maxBytes: maxStoreBytes}
}

// A Claim says whose command works in a folder.
type Claim struct {
	// ID is new for each claim.
	ID                   string
	Task, Call, Approval string
	// Folder is a real path.
	Folder string
	// Attended is true when a person approved the command.
	Attended bool
	// Grants are the folders that later tasks will be granted, as the user spelled them.
	Grants []string
	// Closed are folders that are hidden from the command. Nothing in them is looked at.
	Closed []string `json:",omitempty"`
}

type shelf string

func (s shelf) path(names ...string) string {
	return filepath.Join(append([]string{string(s)}, names...)...)
}

// lock is beside the shelf, so that it outlasts an eviction.
func (s shelf) lock() *flock.Flock { return flock.New(string(s) + ".lock") }

func (s shelf) claim() (c Claim, ok bool) {
	data, err := os.ReadFile(s.path(claimName))
	return c, err == nil && json.Unmarshal(data, &c) == nil
}

// lastAlive is zero unless a command runs, or did when its process ended.
func (s shelf) lastAlive() time.Time { return modified(s.path(runningName)) }

func (s shelf) lastUsed() time.Time { return modified(string(s)) }

func modified(path string) time.Time {
	if info, err := os.Lstat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// evict removes a shelf that no one needs.
func (s shelf) evict() bool {
	lock := s.lock()
	defer lock.Close()
	free, _ := lock.TryLock()
	if _, claimed := s.claim(); claimed && !s.lastAlive().IsZero() {
		return false // its command has yet to be accounted for
	}
	return free && os.RemoveAll(string(s)) == nil
}

func (s *Store) shelfOf(folder string) shelf {
	sum := sha256.Sum256([]byte(pathguard.Key(folder)))
	return shelf(filepath.Join(s.folder, hex.EncodeToString(sum[:8])))
}

func (s *Store) shelves() (shelves []shelf) {
	entries, _ := os.ReadDir(s.folder) // there is none before the first command
	for _, entry := range entries {
		if entry.IsDir() {
			shelves = append(shelves, shelf(filepath.Join(s.folder, entry.Name())))
		}
	}
	return shelves
}

// Claimed returns the folders in which commands are running, in any process, or were when it ended.
func (s *Store) Claimed() (folders []string) {
	for _, shelf := range s.shelves() {
		claim, ok := shelf.claim()
		if !ok {
			continue
		}
		lock := shelf.lock()
		if free, err := lock.TryLock(); !free && err == nil || !shelf.lastAlive().IsZero() {
			folders = append(folders, claim.Folder)
		}
		_ = lock.Close()
	}
	return folders
}

// ErrClaimed means that another watch has the folder.
var ErrClaimed = i18n.New("a command is running")

// Watch claims a folder, unless that overlaps one that is [Store.Claimed]. Its callers must take turns.
func (s *Store) Watch(claim Claim) (*Watch, error) {
	overlaps := func(other string) bool { return pathguard.Overlap(other, claim.Folder) }
	if slices.ContainsFunc(s.Claimed(), overlaps) {
		return nil, ErrClaimed
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return nil, err
	}
	w, err := s.hold(s.shelfOf(claim.Folder))
	if err != nil {
		return nil, err
	}
	w.Claim, w.lastAlive = claim, time.Time{}
	data, _ := json.Marshal(claim) // plain data
	if err := cmp.Or(os.MkdirAll(w.shelf.path(copiesName), 0o700), os.WriteFile(w.shelf.path(claimName), data, 0o600)); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (s *Store) hold(shelf shelf) (*Watch, error) {
	w := &Watch{store: s, shelf: shelf, lock: shelf.lock()}
	if free, err := w.lock.TryLock(); !free {
		return nil, cmp.Or(err, ErrClaimed)
	}
	if claim, ok := shelf.claim(); ok {
		w.Claim, w.lastAlive = claim, shelf.lastAlive()
	}
	return w, nil
}

// Interrupted returns the watches whose process ended during their command.
func (s *Store) Interrupted() (watches []*Watch) {
	for _, shelf := range s.shelves() {
		if shelf.lastAlive().IsZero() {
			continue
		}
		if w, err := s.hold(shelf); err == nil && w.Interrupted() {
			watches = append(watches, w)
		} else if err == nil {
			_ = w.Close() // its command has just ended
		}
	}
	return watches
}

// Prune drops the snapshots that no command has needed for a week, or for age if that is less.
func (s *Store) Prune(age time.Duration) {
	for _, shelf := range s.shelves() {
		if time.Since(shelf.lastUsed()) > min(age, maxIdle) {
			shelf.evict()
		}
	}
}

// Forget drops the snapshots that may hold a copy of one of paths, but for those in use.
func (s *Store) Forget(paths []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		for ; !seen[path]; path = filepath.Dir(path) {
			seen[path] = true
			if shelf := s.shelfOf(path); !shelf.lastUsed().IsZero() {
				shelf.evict()
			}
		}
	}
}

// makeRoom evicts the snapshots that were used longest ago, until the rest fit beside one of size bytes.
func (s *Store) makeRoom(ours shelf, bytes int64) {
	others := slices.DeleteFunc(s.shelves(), func(other shelf) bool { return other == ours })
	slices.SortFunc(others, func(a, b shelf) int { return b.lastUsed().Compare(a.lastUsed()) })
	for _, other := range others {
		if size := other.size(); bytes+size <= s.maxBytes || !other.evict() {
			bytes += size
		}
	}
}
