package backup

import (
	"archive/tar"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/store"
)

// syncsAtOnce lets the file system commit many small files together.
const syncsAtOnce = 32

// An unpacker trusts nothing in the archive. It writes only new files, and only into
// folders that it made itself, so no name or link can lead anywhere else.
type unpacker struct {
	root  *os.Root
	meter *meter
	// folders get their permissions and times last. made holds their names.
	folders      []*tar.Header
	made         map[string]bool
	syncs        errgroup.Group
	linksLeftOut int
}

// unpack writes exactly as much as the manifest announced into an empty folder.
func unpack(archive *tar.Reader, m manifest, folder string, meter *meter) (linksLeftOut int, err error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return 0, err
	}
	defer root.Close()
	u := &unpacker{root: root, meter: meter, made: map[string]bool{".": true}}
	u.syncs.SetLimit(syncsAtOnce)
	if err := cmp.Or(u.placeAll(archive, m), u.syncs.Wait()); err != nil {
		return 0, err
	}
	for _, h := range slices.Backward(u.folders) {
		if err := cmp.Or(store.SyncFolder(filepath.Join(folder, h.Name)), u.stamp(h)); err != nil {
			return 0, err
		}
	}
	return u.linksLeftOut, nil
}

func (u *unpacker) placeAll(archive *tar.Reader, m manifest) error {
	for range m.Entries {
		h, err := archive.Next()
		if err != nil {
			return errDamaged
		}
		if h.Size > m.Bytes-u.meter.Done {
			return errTampered("it holds more than it says")
		}
		h.Name = strings.TrimSuffix(h.Name, "/")
		if err := cmp.Or(u.meter.ctx.Err(), u.check(h)); err != nil {
			return err
		}
		if err := u.place(h, archive); errors.Is(err, fs.ErrExist) {
			return errTampered("it holds %q twice", h.Name)
		} else if _, refused := errors.AsType[refusalError](err); refused {
			return err
		} else if err != nil {
			return i18n.Errorf("cannot unpack %q: %w", h.Name, pathguard.Cause(err))
		}
	}
	if _, err := archive.Next(); !errors.Is(err, io.EOF) || u.meter.Done != m.Bytes {
		return errDamaged
	}
	return nil
}

func (u *unpacker) check(h *tar.Header) error {
	name := h.Name
	// Unlike fs.ValidPath, this allows a name that is not UTF-8, as one on Linux may be.
	fits := filepath.IsLocal(name) && name == filepath.ToSlash(filepath.Clean(name)) && u.made[path.Dir(name)]
	if path.Dir(name) == "." {
		// Windows would take "keys.json." and "KEYS~1.JSO" for other names.
		isAlias := strings.TrimRight(name, ". ") != name || strings.Contains(name, "~") && filepath.Separator == '\\'
		fits = fits && !isAlias && store.IsData(name) && h.Typeflag != tar.TypeSymlink &&
			(!store.IsDatabaseFile(name) || name == store.Database && h.Typeflag == tar.TypeReg) &&
			(name != store.Vault || h.Typeflag == tar.TypeDir)
	}
	if !fits {
		return errTampered("%q has no place in a data folder", name)
	}
	return nil
}

func (u *unpacker) place(h *tar.Header, content io.Reader) error {
	switch h.Typeflag {
	case tar.TypeDir:
		u.folders, u.made[h.Name] = append(u.folders, h), true
		return u.root.Mkdir(h.Name, 0o700)
	case tar.TypeSymlink:
		err := u.root.Symlink(h.Linkname, h.Name)
		if err != nil && !errors.Is(err, fs.ErrExist) { // on Windows it takes a privilege
			u.linksLeftOut++
			return nil
		}
		return err
	case tar.TypeReg:
		return u.placeFile(h, content)
	}
	return errTampered("%q is not a file, a folder or a link", h.Name)
}

func (u *unpacker) placeFile(h *tar.Header, content io.Reader) error {
	file, err := u.root.OpenFile(h.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// Stamping comes before the sync, which then covers the time that undo compares.
	if err = u.meter.copy(file, suspect{content}); err == nil {
		err = u.stamp(h)
	}
	if err != nil {
		_ = file.Close()
		return err
	}
	u.syncs.Go(func() error { return cmp.Or(file.Sync(), file.Close()) })
	return nil
}

func (u *unpacker) stamp(h *tar.Header) error {
	perm := fs.FileMode(h.Mode).Perm()
	if path.Dir(h.Name) == "." { // Steward's own, which it must be able to use and no one else needs
		perm = 0o600
		if h.Typeflag == tar.TypeDir {
			perm = 0o700
		}
	}
	err := u.root.Chtimes(h.Name, time.Time{}, h.ModTime)
	_ = u.root.Chmod(h.Name, perm) // memory sticks have no permissions
	return err
}

// suspect tells an error in reading the archive from one in writing its files.
type suspect struct{ io.Reader }

func (s suspect) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDamaged
	}
	return n, err
}
