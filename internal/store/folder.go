package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// The names in a data folder that other packages need.
const (
	Database = "steward.db"
	Vault    = "vault"
	// Wiki holds the user's own pages.
	Wiki = pathguard.WikiName
	// Snapshots holds copies of the workspaces in which commands ran. They are made anew if they are missing.
	Snapshots = "snapshots"
	// Index holds the search indexes, which are made anew if they are missing. Machine has this installation's name in them.
	Index   = "index"
	Machine = "machine.id"
	// Browser holds the profiles of Steward's browser. Its logins are this machine's, as keys are.
	Browser = "browser"
	// Servers holds the logs of MCP servers, and their tools as they last listed them.
	Servers = "mcp"
	// ChangesLock is held by a change set while it runs, and by a backup to keep them waiting.
	ChangesLock = "changes.lock"
)

const (
	asideName   = "set-aside"
	stagingName = "staging"
	noticesName = "notices"
	swapName    = "swap.json"
	runningName = "running"
)

// databaseFiles are the database and what SQLite keeps beside it.
var databaseFiles = []string{Database, Database + "-wal", Database + "-shm", Database + "-journal"}

// IsData reports whether a name at the top of a data folder is the user's data,
// which a restore replaces. The rest belongs to this machine: keys, locks and the like.
func IsData(name string) bool {
	name = strings.ToLower(name) // as Windows sees it
	ofMachine := []string{asideName, stagingName, noticesName, swapName, runningName, Snapshots, Index, Machine, Servers, Browser, "window.json", config.LocationName}
	return !slices.Contains(ofMachine, name) && !slices.Contains([]string{".lock", ".tmp"}, filepath.Ext(name)) &&
		!strings.HasPrefix(name, config.KeysName) // such as an editor's copy
}

// IsDatabaseFile reports whether a name at the top of a data folder is one of SQLite's.
// Only SQLite may open those: closing one would drop all of this process's locks on it.
func IsDatabaseFile(name string) bool { return slices.Contains(databaseFiles, strings.ToLower(name)) }

// A door is the right to open a data folder, which one process has at a time.
type door struct {
	home string
	lock *flock.Flock
	// users is the lock that every process shares for as long as it has the database open.
	users *flock.Flock
	// alone is true if no process has the database open. None can until the door is closed.
	alone bool
	// noticed is what happened to the folder meanwhile.
	noticed []protocol.Notice
}

// enter waits for the door of home, and finishes a swap that was cut short.
func enter(home string) (*door, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, i18n.Errorf("cannot create the data folder: %w", err)
	}
	d := &door{home: home}
	d.lock, d.users = flock.New(d.path(Database+".lock")), flock.New(d.path("users.lock"))
	err := d.lock.Lock()
	if err == nil {
		d.alone, err = d.users.TryLock()
	}
	if d.alone {
		err = errors.Join(d.users.Unlock(), d.resumeSwap())
	}
	if err != nil {
		return nil, i18n.Errorf("cannot open the data folder: %w", errors.Join(err, d.Close()))
	}
	return d, nil
}

func (d *door) Close() error { return d.lock.Close() }

func (d *door) path(name string) string { return filepath.Join(d.home, name) }

// SetAside returns the folders that hold data which was damaged or replaced, the latest first.
func SetAside(home string) ([]string, error) {
	folders, err := names(filepath.Join(home, asideName), anyName)
	for i, name := range folders {
		folders[i] = filepath.Join(home, asideName, name)
	}
	slices.Reverse(folders)
	return folders, err
}

// names returns the wanted names in a folder, sorted. A missing folder has none.
func names(folder string, wanted func(string) bool) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	found := []string{}
	for _, entry := range entries {
		if wanted(entry.Name()) {
			found = append(found, entry.Name())
		}
	}
	return found, err
}

func anyName(string) bool { return true }

// exists is true in doubt, so that nothing is taken to be free that may not be.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
