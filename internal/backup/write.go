package backup

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// A Source is a data folder that is open.
type Source struct {
	Home string
	DB   *store.DB
	// Version is Steward's.
	Version string
}

// Write makes a new archive at path or, if that is a folder, in it. It never replaces a file:
// a nightly backup of a database that was just lost would take the place of the good one.
func Write(ctx context.Context, from Source, path string, progress func(protocol.Progress)) (made protocol.Backup, err error) {
	if made.Path, err = destination(from.Home, path); err != nil {
		return made, err
	}
	staging, err := store.Stage(from.Home)
	if err != nil {
		return made, err
	}
	defer staging.Close()
	partial, err := os.CreateTemp(filepath.Dir(made.Path), "steward-*.partial")
	if err != nil {
		return made, i18n.Errorf("cannot write to %s: %w", filepath.Dir(made.Path), pathguard.Cause(err))
	}
	defer os.Remove(partial.Name()) //nolint:errcheck // it is gone if all went well

	leftOut, err := from.pack(ctx, staging, partial, progress)
	made.Bytes, _ = partial.Seek(0, io.SeekCurrent)
	if err := cmp.Or(err, partial.Sync(), partial.Close()); err != nil {
		return made, err
	}
	if len(leftOut) > 0 {
		made.Notes = []string{i18n.Sprintf("These cannot be read as ordinary files, and were left out: %s.", phrase.List(phrase.Some(leftOut, 10)))}
	}
	return made, publish(partial.Name(), made.Path)
}

func destination(home, path string) (string, error) {
	if path == "" {
		return "", protocol.Errorf(protocol.CodeInvalid, "it needs a file name")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, Name())
	}
	if _, err := os.Lstat(path); err == nil {
		return "", errTaken(path)
	}
	real, realErr := pathguard.Real(path)
	home, homeErr := pathguard.Real(home)
	if err := cmp.Or(realErr, homeErr); err != nil {
		return "", err
	}
	if pathguard.Within(home, real) {
		return "", protocol.Errorf(protocol.CodeInvalid, "%s is inside the data folder and would be lost with it, so choose another place", path)
	}
	return filepath.Abs(path)
}

func errTaken(path string) error {
	return protocol.Errorf(protocol.CodeConflict, "%s exists already and a backup never replaces a file, so choose another name", path)
}

// publish claims the name first, which works also where a rename cannot refuse to replace.
func publish(partial, path string) error {
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return errTaken(path)
	} else if err != nil {
		return err
	}
	if err := cmp.Or(claim.Close(), os.Rename(partial, path)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return store.SyncFolder(filepath.Dir(path))
}

// pack keeps change sets waiting, so that the vault is the one that the copy of the journal describes.
func (s Source) pack(ctx context.Context, staging *store.Staging, to io.Writer, progress func(protocol.Progress)) ([]string, error) {
	changes := flock.New(filepath.Join(s.Home, store.ChangesLock))
	if _, err := changes.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, err
	}
	defer changes.Close()
	if unfinished, err := hasUnfinishedSets(s.DB); err != nil {
		return nil, err
	} else if unfinished {
		return nil, protocol.Errorf(protocol.CodeConflict,
			"an interrupted change to your files has yet to be taken back, so connect its drive, start Steward again and try once more")
	}
	database := filepath.Join(staging.Path, store.Database)
	if err := s.DB.CopyTo(ctx, database); err != nil {
		return nil, cmp.Or(ctx.Err(), i18n.Errorf("cannot copy the database: %w", err))
	}
	l, err := list(s.Home, database)
	if err != nil {
		return nil, err
	}
	m := manifest{Format: format, Version: s.Version, Made: time.Now(), Entries: len(l.entries), Bytes: l.bytes}
	return l.leftOut, writeArchive(to, m, l.entries, newMeter(ctx, l.bytes, progress))
}

func writeArchive(to io.Writer, m manifest, entries []entry, meter *meter) error {
	buffered := bufio.NewWriterSize(to, 256<<10)
	compressed, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // the level is valid
	archive := tar.NewWriter(compressed)
	text, err := json.Marshal(m)
	if err == nil {
		err = archive.WriteHeader(&tar.Header{Name: manifestName, Mode: 0o600, Size: int64(len(text)), ModTime: m.Made})
	}
	if err == nil {
		_, err = archive.Write(text)
	}
	for _, e := range entries {
		if err == nil {
			err = e.writeTo(archive, meter)
		}
	}
	return cmp.Or(err, archive.Close(), compressed.Close(), buffered.Flush())
}

func (e entry) writeTo(archive *tar.Writer, meter *meter) error {
	header := e.header()
	if err := archive.WriteHeader(header); err != nil || header.Size == 0 {
		return err
	}
	if e.content != nil {
		return meter.copy(archive, bytes.NewReader(e.content))
	}
	file, err := os.Open(e.source)
	if err != nil {
		return err
	}
	defer file.Close()
	before := meter.Done
	if err = meter.copy(archive, file); errors.Is(err, tar.ErrWriteTooLong) || err == nil && meter.Done-before < header.Size {
		return i18n.Errorf("%s changed while it was being read", e.source)
	}
	return err
}
