package pathguard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"steward/internal/i18n"
)

// ErrOtherVolume means that [Rename] would have to copy.
var ErrOtherVolume = i18n.New("on another volume")

// A Draft is a new file, open for writing.
type Draft struct{ *os.File }

// SetModTime sets the modification time, which closing the draft then leaves alone.
func (d Draft) SetModTime(modified time.Time) error { return setModTimeOf(d.File, modified) }

// Create makes a new file. It fails when anything is at real.
func Create(real string, perm fs.FileMode) (Draft, error) {
	return get(real, func(parent *folder, name string) (Draft, error) {
		file, err := parent.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		return Draft{file}, err
	})
}

// Mkdir makes a new folder.
func Mkdir(real string, perm fs.FileMode) error {
	return do(real, func(parent *folder, name string) error { return parent.root.Mkdir(name, perm) })
}

// CopyLink makes a new link or junction at to, which leads where the one at from does.
func CopyLink(from, to string) error {
	source, target, err := openParents(from, to)
	if err != nil {
		return err
	}
	defer source.close()
	defer target.close()
	return about(from, copyLink(source, filepath.Base(from), target, filepath.Base(to)))
}

// Chmod sets permissions.
func Chmod(real string, perm fs.FileMode) error {
	return do(real, func(parent *folder, name string) error { return parent.root.Chmod(name, perm) })
}

// SetModTime sets the modification time. It does not follow a link.
func SetModTime(real string, modified time.Time) error {
	return do(real, func(parent *folder, name string) error { return setModTime(parent, name, modified) })
}

// Rename moves from to to in one step, and fails with [fs.ErrExist] rather than replace anything.
func Rename(from, to string) error {
	source, target, err := openParents(from, to)
	if err != nil {
		return err
	}
	defer source.close()
	defer target.close()
	err = renameNoReplace(source, filepath.Base(from), target, filepath.Base(to))
	if _, located := errors.AsType[*pathError](err); located {
		return err // at a file inside the folder
	}
	if errors.Is(err, fs.ErrExist) {
		return about(to, err)
	}
	return about(from, err)
}

func openParents(from, to string) (source, target *folder, err error) {
	if source, err = openFolder(filepath.Dir(from)); err != nil {
		return nil, nil, about(from, err)
	}
	if target, err = openFolder(filepath.Dir(to)); err != nil {
		source.close()
		return nil, nil, about(to, err)
	}
	return source, target, nil
}

// RemoveEmpty removes a folder that holds nothing, and never a file.
func RemoveEmpty(real string) error { return do(real, removeFolder) }

// Remove removes a file or a link for good. It is for Steward's own temporary
// files and for the vault, never for the only copy of a file of the user's.
func Remove(real string) error { return do(real, removeFile) }

// CheckWritable fails if the user may not add names to a folder, or take them out.
func CheckWritable(real string) error {
	if !writable(real) {
		return i18n.Errorf("the folder %s is read-only for this user", real)
	}
	return nil
}

// SyncFolder makes a folder's entries and its own attributes survive a power cut.
func SyncFolder(real string) error {
	f, err := openFolder(real)
	if err != nil {
		return about(real, err)
	}
	defer f.close()
	return about(real, syncFolder(f))
}
