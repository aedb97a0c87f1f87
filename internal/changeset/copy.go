package changeset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// A mould is what a new file is made from.
type mould struct {
	fill func(io.Writer) error
	perm fs.FileMode
	// original, unless it is "", is the file whose owner, ACL and streams the new one takes over.
	original string
	// modified is zero for the present.
	modified time.Time
	// sources pass on their marks of the web.
	sources []string
	// origin, unless it is "", is the address that the content was downloaded from.
	origin string
}

func copying(r io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	}
}

// cast makes a file, syncs it, and returns its digest and its size.
func (d *disk) cast(ctx context.Context, path string, m mould) (digest string, size int64, err error) {
	perm := m.perm
	if m.original != "" {
		perm = 0o600 // until it has the original's guards
	}
	file, err := d.Create(path, perm)
	if err != nil {
		return "", 0, err
	}
	hash, written := sha256.New(), new(ends)
	if m.original != "" {
		err = d.Inherit(m.original, path, m.perm)
	}
	for _, source := range m.sources {
		if err == nil {
			err = d.InheritZone(source, path)
		}
	}
	if err == nil && m.origin != "" {
		err = d.MarkDownload(path, m.origin)
	}
	if err == nil {
		err = m.fill(stoppable{ctx, io.MultiWriter(file, hash, written)})
	}
	if err == nil && !m.modified.IsZero() {
		err = file.SetModTime(m.modified)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return hex.EncodeToString(hash.Sum(nil)), written.size, err
}

// copyFile reads its copy back, and returns the digest of both.
func (d *disk) copyFile(ctx context.Context, from, to string) (string, error) {
	info, err := d.Lstat(from)
	if err != nil {
		return "", err
	}
	source, err := d.Open(from)
	if err != nil {
		return "", err
	}
	defer source.Close()
	digest, size, err := d.cast(ctx, to, mould{fill: copying(source), perm: info.Mode().Perm(), original: from, modified: info.ModTime()})
	if err != nil {
		return "", err
	}
	if size != info.Size() { // as with a placeholder that its cloud service does not fill
		return "", i18n.Errorf("the original gave %d bytes of its %d", size, info.Size())
	}
	written, err := d.digest(to)
	if err == nil && written != digest {
		err = i18n.New("the copy does not read back as it was written")
	}
	return digest, err
}

// copyTree leaves it to the caller to sync the folder that holds to.
func (d *disk) copyTree(ctx context.Context, from, to string) error {
	info, err := d.Lstat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return d.copyFolder(ctx, from, to, info)
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // the second is a junction
		return d.copyLink(from, to, info)
	}
	if _, err := d.copyFile(ctx, from, to); err != nil {
		return i18n.Errorf("%s: %w", from, pathguard.Cause(err))
	}
	return nil
}

func (d *disk) copyLink(from, to string, info fs.FileInfo) error {
	if err := d.CopyLink(from, to); err != nil {
		return err
	}
	return d.SetModTime(to, info.ModTime())
}

func (d *disk) copyFolder(ctx context.Context, from, to string, info fs.FileInfo) error {
	held, err := d.List(from)
	if err == nil && len(held) > 0 && !pathguard.Owns(info) {
		err = d.CheckWritable(from) // or the original could not be emptied afterwards
	}
	if err != nil {
		return err
	}
	if err := d.Mkdir(to, 0o700); err != nil {
		return err
	}
	for _, entry := range held {
		if err := d.copyTree(ctx, filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	if err := d.Inherit(from, to, info.Mode().Perm()); err != nil {
		return err
	}
	if err := d.SetModTime(to, info.ModTime()); err != nil {
		return err
	}
	return d.SyncFolder(to)
}

// stoppable lets Stop end the writing of a large file.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Writer.Write(p)
}
