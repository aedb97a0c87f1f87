package changeset

import (
	"fmt"
	"path/filepath"
	"strings"

	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// CheckSpace refuses changes whose new content cannot fit on its drive.
// A folder that moves to another drive is not counted: if it does not fit, the set is rolled back.
func (j *Journal) CheckSpace(changes []Change) error {
	type drive struct{ id, folder string }
	drives := map[string]drive{}
	driveOf := func(folder string) drive {
		if _, known := drives[folder]; !known {
			id, existing := volumeOf(folder)
			drives[folder] = drive{id, existing}
		}
		return drives[folder]
	}
	needed, where := map[string]int64{}, map[string]string{}
	need := func(d drive, bytes int64) {
		needed[d.id] += bytes
		where[d.id] = d.folder
	}
	for _, change := range changes {
		here, vault := driveOf(filepath.Dir(change.Path)), driveOf(j.vault)
		switch {
		case change.To != "" && driveOf(filepath.Dir(change.To)).id != here.id:
			need(driveOf(filepath.Dir(change.To)), change.Size)
		case change.Digest != "" || change.From != "":
			need(here, change.Size)
		}
		if here.id != vault.id {
			need(vault, change.Vaulted)
		}
	}
	for id, bytes := range needed {
		if free, err := pathguard.FreeSpace(where[id]); err == nil && bytes > free {
			return fmt.Errorf("this needs %s on the drive of %s, where only %s is free",
				phrase.Bytes(bytes), where[id], phrase.Bytes(free))
		}
	}
	return nil
}

// volumeOf returns the nearest folder that exists, and what tells its volume from others.
func volumeOf(folder string) (id, existing string) {
	for existing = range upFrom(folder) {
		if info, err := pathguard.Lstat(existing); err == nil {
			id, _ = pathguard.Identity(existing, info)
			break
		}
	}
	id, _, _ = strings.Cut(id, ":")
	return id, existing
}
