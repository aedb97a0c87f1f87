package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	// sealName ends as those of the locks do, so that it is neither backed up nor moved.
	sealName = "seal.lock"
	// checkEvery is how often a process reads the database through as it closes, for faults of the drive.
	checkEvery = 24 * time.Hour
	// sealLife is how long a database may go unread before a start does that.
	sealLife = 30 * 24 * time.Hour
)

// A seal spares a start from reading the whole database. It says that the file was found sound, and that
// only Steward has changed it since. So it is of no use after a crash, and any sign of damage breaks it.
// It is never synced: to lose it costs one reading.
type seal struct {
	Checked time.Time `json:"checked"`
	Version int64     `json:"version"`
	// Left is the file as the last process to close it left it.
	Left stamp `json:"left"`
}

type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"`
}

// stampOf returns that of the database at path. It is not at rest if a process has it open, or died with it open.
func stampOf(path string) (_ stamp, atRest bool) {
	info, err := os.Stat(path)
	if err != nil || exists(path+"-wal") {
		return stamp{}, false
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, true
}

func sealPath(database string) string { return filepath.Join(filepath.Dir(database), sealName) }

func readSeal(database string) (s seal, ok bool) {
	data, err := os.ReadFile(sealPath(database))
	return s, err == nil && json.Unmarshal(data, &s) == nil
}

func (s seal) write(database string) {
	if data, err := json.Marshal(s); err == nil {
		_ = os.WriteFile(sealPath(database), data, 0o600) // without it, the next start checks
	}
}

func breakSeal(database string) { _ = os.Remove(sealPath(database)) } // there may be none

// age also grows if the clock is set back.
func (s seal) age() time.Duration { return time.Since(s.Checked).Abs() }

// isSealed reports whether the database at path is known to be sound, and of this version.
func isSealed(path string, version int64) bool {
	s, ok := readSeal(path)
	now, atRest := stampOf(path)
	return ok && atRest && s.Left == now && s.Version == version && s.age() < sealLife
}

// closeSealed closes the database. If it is the last to do so, it renews the seal, unless that is broken.
func (db *DB) closeSealed() error {
	path := filepath.Join(db.Home, Database)
	if s, ok := readSeal(path); ok && s.age() > checkEvery {
		if err := check(db.DB, "quick_check"); err == nil {
			s.Checked = time.Now()
			s.write(path)
		} else if errors.Is(err, ErrDamaged) {
			breakSeal(path)
		}
	}
	if err := db.disconnect(); err != nil {
		return err
	}
	if s, ok := readSeal(path); ok {
		if s.Left, ok = stampOf(path); ok {
			s.write(path)
		}
	}
	return nil
}
