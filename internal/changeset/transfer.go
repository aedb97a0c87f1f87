package changeset

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"steward/internal/pathguard"
)

type direction string

const (
	forward  direction = "f"
	backward direction = "b"
)

// A scratch names one step's temporary files. Recovery can work the names out again.
type scratch string

func (s *Set) scratch(step int, d direction) scratch {
	return scratch(fmt.Sprintf(".steward-%s-%d%s", s.ID, step, d))
}

// staged is where new content is put together, beside its destination.
func (s scratch) staged(to string) string { return filepath.Join(filepath.Dir(to), string(s)+".new") }

// retired is where an original waits until its copy on another volume is in place.
func (s scratch) retired(from string) string {
	return filepath.Join(filepath.Dir(from), string(s)+".old")
}

func (j *Journal) write(ctx context.Context, s *Step, temp scratch) (err error) {
	staged := temp.staged(s.Path)
	if s.Source != "" {
		s.Digest, err = copyFile(ctx, s.Source, staged)
	} else if _, err = writeFile(ctx, staged, s.Perm, bytes.NewReader(s.content)); err == nil && s.replaces != "" {
		pathguard.Inherit(filepath.Join(j.vault, s.replaces), staged)
		err = keepPerm(staged, s.Perm)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", s.Path, pathguard.Cause(err))
	}
	return pathguard.Rename(staged, s.Path)
}

// transfer moves a file, link or folder. Across volumes it copies, syncs and
// verifies before it lets go of the original. If it is cut short, [settle] cleans up.
func transfer(ctx context.Context, from, to string, temp scratch) error {
	if err := pathguard.Rename(from, to); !errors.Is(err, pathguard.ErrOtherVolume) {
		return err
	}
	staged, retired := temp.staged(to), temp.retired(from)
	before, err := shapeOf(from)
	if err != nil {
		return err
	}
	if err := copyTree(ctx, from, staged); err != nil {
		return fmt.Errorf("cannot move %s to another drive: %w", from, err)
	}
	if err := pathguard.SyncFolder(filepath.Dir(to)); err != nil {
		return err
	}
	if err := pathguard.Rename(from, retired); err != nil {
		return err
	}
	if after, err := shapeOf(retired); err != nil || after != before {
		return fmt.Errorf("%s changed while it was being copied", from)
	}
	if err := pathguard.Rename(staged, to); err != nil {
		return err
	}
	if err := pathguard.SyncFolder(filepath.Dir(to)); err != nil {
		return err
	}
	return discard(retired, from)
}

// discard removes an original whose copy is in place. The move stands even if some
// of it will not go, and that part gets a name by which the user can find it.
func discard(retired, from string) error {
	if pathguard.Destroy(retired) == nil {
		return nil
	}
	return pathguard.Rename(retired, freeName(from, "could not be removed"))
}

// settle finishes or takes back a write or a transfer that was cut short, so that
// the step has either run or not. The rename of the staged copy decides which.
func settle(from, to string, temp scratch) error {
	staged := temp.staged(to)
	if retired := temp.retired(from); from != "" && exists(retired) {
		if !exists(staged) && exists(to) {
			return discard(retired, from)
		}
		if err := pathguard.Rename(retired, from); err != nil {
			return err
		}
	}
	if to != "" && exists(staged) {
		return pathguard.Destroy(staged)
	}
	return nil
}

func exists(path string) bool {
	_, err := pathguard.Lstat(path)
	return err == nil
}

func shapeOf(path string) (string, error) {
	n, err := new(overlay).find(path)
	if err != nil {
		return "", err
	}
	held, err := n.survey()
	return held.shape, err
}

func copyTree(ctx context.Context, from, to string) error {
	info, err := pathguard.Lstat(from)
	switch {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := pathguard.Readlink(from)
		if err != nil {
			return err
		}
		return pathguard.Symlink(target, to)
	case !info.IsDir():
		if _, err := copyFile(ctx, from, to); err != nil {
			return fmt.Errorf("%s: %w", from, pathguard.Cause(err))
		}
		return nil
	}
	entries, err := pathguard.ReadDir(from)
	if err == nil && len(entries) > 0 && !pathguard.Owns(info) {
		err = pathguard.CheckWritable(from) // or the original could not be emptied afterwards
	}
	if err != nil {
		return err
	}
	if err := pathguard.Mkdir(to, 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := copyTree(ctx, filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return errors.Join(pathguard.SyncFolder(to), carryOver(info, to))
}

// copyFile reads its copy back, and returns the digest of both.
func copyFile(ctx context.Context, from, to string) (string, error) {
	source, err := pathguard.Open(from)
	if err != nil {
		return "", err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return "", err
	}
	digest, err := writeFile(ctx, to, 0o600, source)
	if err != nil {
		return "", err
	}
	if written, err := Digest(to); err != nil || written != digest {
		return "", errors.New("the copy does not read back as it was written")
	}
	pathguard.Inherit(from, to)
	return digest, carryOver(info, to)
}

func carryOver(info fs.FileInfo, to string) error {
	return errors.Join(pathguard.SetModTime(to, info.ModTime()), keepPerm(to, info.Mode().Perm()))
}

// keepPerm accepts that memory sticks and some shares have no permissions to set.
func keepPerm(path string, perm fs.FileMode) error {
	if err := pathguard.Chmod(path, perm); !errors.Is(err, fs.ErrPermission) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

func writeFile(ctx context.Context, path string, perm fs.FileMode, content io.Reader) (digest string, err error) {
	file, err := pathguard.Create(path, perm)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	if _, err = io.Copy(io.MultiWriter(file, hash), stoppable{ctx, content}); err == nil {
		err = file.Sync()
	}
	return hex.EncodeToString(hash.Sum(nil)), errors.Join(err, file.Close())
}

// stoppable lets Stop end the copy of a large file.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}
