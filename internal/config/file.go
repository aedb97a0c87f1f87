package config

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/ownfile"
	"steward/protocol"
)

// formatVersion rises when an older release would misread or lose part of a file.
const formatVersion = 1

const (
	lockName    = "settings.lock"
	lockTimeout = 10 * time.Second
)

// A header begins each of this package's files.
type header struct {
	Version int `json:"version"`
}

// readFile decodes the JSON file at path over v. A missing file leaves v as it is.
func readFile(path string, v any) error {
	data, err := contentOf(path)
	if err != nil {
		return err
	}
	return decode(path, data, v)
}

// contentOf returns a file that this release can read, or nil if it is missing.
func contentOf(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, protocol.Errorf(protocol.CodeSetup, "Steward could not read its settings (%v), so check that the file is yours to read.", err)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // as Notepad may save it
	var head header
	if json.Unmarshal(data, &head) == nil && head.Version > formatVersion {
		return nil, protocol.Errorf(protocol.CodeSetup, "%s was written by a newer Steward, so update Steward to use it.", path)
	}
	return data, nil
}

func decode(path string, data []byte, v any) error {
	// The decoder's own words are left out: they can quote the file, which may hold a key.
	if data != nil && json.Unmarshal(data, v) != nil {
		return protocol.Errorf(protocol.CodeSetup, "%s is damaged, so correct it, or delete it to start afresh.", path)
	}
	return nil
}

func writeFile(path string, v any) error {
	if err := WriteJSON(path, v); err != nil {
		return saveError(err)
	}
	return nil
}

// WriteJSON replaces the file at path with v, whole or not at all, for its owner's eyes only.
func WriteJSON(path string, v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	if err := ownfile.Replace(path, temp, bytes.NewReader(append(data, '\n'))); err != nil {
		return err
	}
	// Windows cannot sync a folder, and journals the rename instead.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		defer folder.Close()
		_ = folder.Sync()
	}
	return nil
}

// lock creates home and keeps other writers, in any process, out of its settings and keys.
func lock(home string) (io.Closer, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, saveError(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	held := flock.New(filepath.Join(home, lockName))
	_, err := held.TryLockContext(ctx, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, protocol.Errorf(protocol.CodeConflict, "Another Steward is changing the settings, so try again in a moment.")
	} else if err != nil {
		return nil, saveError(err)
	}
	return held, nil
}

// Hold keeps writers out while the settings or keys are read, until release is called. Only
// Windows needs it, where a file that is open cannot be replaced, nor opened while it is replaced.
func Hold(home string) (release func()) {
	if runtime.GOOS != "windows" {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	held := flock.New(filepath.Join(home, lockName))
	_, _ = held.TryRLockContext(ctx, 5*time.Millisecond) // reading is still worth a try
	return func() { _ = held.Close() }
}

func saveError(err error) error {
	return protocol.Errorf(protocol.CodeFailed, "Steward could not save its settings (%v), so check that the folder can be written to.", err)
}
