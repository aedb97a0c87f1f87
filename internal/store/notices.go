package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/config"
	"steward/protocol"
)

// Post keeps a notice until it is dismissed. One with the same text is kept once.
// Notices are files, since many are about a database that has just been replaced.
func Post(home string, notice protocol.Notice) error {
	digest := sha256.Sum256([]byte(notice.Text))
	notice.ID, notice.At = fmt.Sprintf("%x", digest[:8]), time.Now()
	if err := os.MkdirAll(filepath.Join(home, noticesName), 0o700); err != nil {
		return err
	}
	return config.WriteJSON(noticePath(home, notice.ID), notice)
}

// Notices returns those that have yet to be dismissed, oldest first.
func Notices(home string) ([]protocol.Notice, error) {
	folder := filepath.Join(home, noticesName)
	files, err := names(folder, func(name string) bool { return filepath.Ext(name) == ".json" })
	notices := []protocol.Notice{}
	for _, name := range files {
		var notice protocol.Notice
		// One that cannot be read has just been dismissed, or is being replaced.
		if data, err := os.ReadFile(filepath.Join(folder, name)); err == nil && json.Unmarshal(data, &notice) == nil {
			notices = append(notices, notice)
		}
	}
	slices.SortFunc(notices, func(a, b protocol.Notice) int { return a.At.Compare(b.At) })
	return notices, err
}

// Dismiss forgets a notice.
func Dismiss(home, id string) error {
	if err := os.Remove(noticePath(home, id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func noticePath(home, id string) string {
	return filepath.Join(home, noticesName, filepath.Base(id)+".json")
}
