package store

import (
	"errors"
	"path/filepath"
	"slices"

	"steward/internal/ownfile"
	"steward/protocol"
)

// A Stillness keeps every process out of a data folder, so that it can be copied file by file.
type Stillness struct {
	door    *door
	staging *Staging
}

// Still fails if any process has the folder open, this one included.
func Still(home string) (*Stillness, error) {
	d, err := enter(home)
	if err != nil {
		return nil, err
	}
	if !d.alone {
		return nil, errors.Join(errInUse(), d.Close())
	}
	staging, err := takeStaging(home) // a restore holds only this while it unpacks
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return &Stillness{d, staging}, nil
}

func errInUse() error {
	return protocol.Errorf(protocol.CodeConflict,
		"another Steward is using the data folder, so close its window or let its command finish, and try again")
}

// Close lets others in again.
func (s *Stillness) Close() error { return errors.Join(s.staging.Close(), s.door.Close()) }

// Movable returns the names in a data folder that go along when it moves.
func Movable(home string) ([]string, error) {
	return names(home, func(name string) bool {
		return IsData(name) || slices.Contains([]string{asideName, noticesName, Index, Machine, Servers, Browser}, name)
	})
}

// Locks returns the names in a data folder that mean nothing once its data has left.
func Locks(home string) ([]string, error) {
	return names(home, func(name string) bool { return filepath.Ext(name) == ".lock" || name == runningName })
}

// HasData reports whether a folder is a data folder that was used, even if its database is lost.
func HasData(folder string) bool {
	found, _ := names(folder, func(name string) bool {
		return slices.Contains([]string{Database, Database + ".lock", swapName}, name)
	})
	return len(found) > 0
}

// Remove deletes these names in a folder for good. It is for a copy that no longer counts.
func Remove(folder string, names []string) (err error) {
	for _, name := range names {
		if filepath.IsLocal(name) && name != "." {
			err = errors.Join(err, ownfile.RemoveAll(filepath.Join(folder, name)))
		}
	}
	return err
}
