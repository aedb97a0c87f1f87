package changeset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"steward/internal/pathguard"
	"steward/internal/sandbox"
	"steward/internal/wiki"
)

// A disk is this package's one seam to the file system, where tests put a fault in each call.
// Its functions are those of [pathguard], and take real paths.
type disk struct {
	Lstat         func(path string) (fs.FileInfo, error)
	List          func(folder string) ([]fs.FileInfo, error)
	Open          func(path string) (io.ReadCloser, error)
	Identity      func(path string, info fs.FileInfo) (string, error)
	FreeSpace     func(folder string) (int64, error)
	CheckWritable func(folder string) error
	CheckClosed   func(path string) error
	OnlineOnly    func(info fs.FileInfo) bool
	SyncRoot      func(folder string) string

	Create      func(path string, perm fs.FileMode) (draft, error)
	Mkdir       func(path string, perm fs.FileMode) error
	CopyLink    func(from, to string) error
	Inherit     func(from, to string, perm fs.FileMode) error
	InheritZone func(from, to string) error
	Chmod       func(path string, perm fs.FileMode) error
	SetModTime  func(path string, modified time.Time) error
	Rename      func(from, to string) error
	Remove      func(path string) error
	RemoveEmpty func(folder string) error
	SyncFolder  func(folder string) error

	Spool        func(path string) (spool, error)
	MarkDownload func(path, origin string) error
}

// A spool is a file that lasts only while it is open.
type spool interface {
	io.WriteCloser
	io.ReaderAt
}

// A draft is a new file. Nothing in it is sure to survive a power cut until Sync returns.
type draft interface {
	io.WriteCloser
	SetModTime(modified time.Time) error
	Sync() error
}

var system = &disk{
	Lstat:         pathguard.Lstat,
	List:          pathguard.List,
	Open:          func(path string) (io.ReadCloser, error) { return pathguard.Open(path) },
	Identity:      pathguard.Identity,
	FreeSpace:     pathguard.FreeSpace,
	CheckWritable: pathguard.CheckWritable,
	CheckClosed:   pathguard.CheckClosed,
	OnlineOnly:    pathguard.OnlineOnly,
	SyncRoot:      pathguard.SyncRoot,

	Create:      func(path string, perm fs.FileMode) (draft, error) { return pathguard.Create(path, perm) },
	Mkdir:       pathguard.Mkdir,
	CopyLink:    pathguard.CopyLink,
	Inherit:     pathguard.Inherit,
	InheritZone: pathguard.InheritZone,
	Chmod:       pathguard.Chmod,
	SetModTime:  pathguard.SetModTime,
	Rename:      rename,
	Remove:      pathguard.Remove,
	RemoveEmpty: pathguard.RemoveEmpty,
	SyncFolder:  pathguard.SyncFolder,

	Spool:        func(path string) (spool, error) { return pathguard.Spool(path) },
	MarkDownload: pathguard.MarkDownload,
}

func rename(from, to string) error {
	err := pathguard.Rename(from, to)
	if err == nil {
		sandbox.Moved(from, to)
	}
	return err
}

// exists never takes a failure to look for an answer. Nothing is at the empty path.
func (d *disk) exists(path string) (bool, error) {
	if path == "" {
		return false, nil
	}
	_, err := d.Lstat(path)
	if pathguard.IsAbsent(err) || errors.Is(err, pathguard.ErrRedirected) {
		return false, nil
	}
	return err == nil, err
}

// digest returns the SHA-256 of a file, in hexadecimal.
func (d *disk) digest(path string) (string, error) {
	file, err := d.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// makeFolders makes a folder and its missing parents, durably.
func (d *disk) makeFolders(folder string, perm fs.FileMode) error {
	parent := filepath.Dir(folder)
	if there, err := d.exists(folder); there || err != nil || parent == folder {
		return err
	}
	if err := d.makeFolders(parent, perm); err != nil {
		return err
	}
	if err := d.Mkdir(folder, perm); err != nil {
		return err
	}
	return d.SyncFolder(parent)
}

// destroy removes path for good, with as much of what it holds as will go. It is for
// temporary files and for the vault, never for the only copy of a file that stands.
func (d *disk) destroy(path string) error {
	info, err := d.Lstat(path)
	switch {
	case pathguard.IsAbsent(err):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return d.Remove(path)
	case info.Mode()&0o700 != 0o700:
		_ = d.Chmod(path, 0o700) // a read-only folder does not let go of what it holds
	}
	held, err := d.List(path)
	for _, entry := range held {
		if failure := d.destroy(filepath.Join(path, entry.Name())); err == nil {
			err = failure
		}
	}
	if err != nil {
		return err
	}
	return d.RemoveEmpty(path)
}

// Wiki returns the wiki, which need not exist yet. It is for reading pages: a change set takes only its path.
func (j *Journal) Wiki() WikiFolder {
	root, err := pathguard.Real(j.wiki) // the user may have put it elsewhere, behind a link
	if err != nil {
		root = j.wiki // where every access then fails, and says why
	}
	return WikiFolder{wiki.Wiki{Files: pathguard.Enclosed(root)}, root}
}
