package changeset

import (
	"io/fs"
	"path/filepath"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// CheckSpace refuses changes whose new content cannot fit on its drive.
// A folder that moves to another drive is not counted: if it does not fit, the set is rolled back.
func (j *Journal) CheckSpace(changes []Change) error {
	volumes := map[string]volume{}
	volumeOf := func(folder string) volume {
		if _, known := volumes[folder]; !known {
			volumes[folder], _ = j.disk.volumeOf(folder) // where that fails, so does FreeSpace
		}
		return volumes[folder]
	}
	needed, where := map[string]int64{}, map[string]string{}
	need := func(v volume, bytes int64) {
		needed[v.id] += bytes
		where[v.id] = v.folder
	}
	for _, change := range changes {
		here, vault := volumeOf(filepath.Dir(change.Path)), volumeOf(j.vault)
		switch {
		case change.To != "" && volumeOf(filepath.Dir(change.To)).id != here.id:
			need(volumeOf(filepath.Dir(change.To)), change.Size)
		case change.Digest != "" || change.From != "" || change.Restored && here.id != vault.id:
			need(here, change.Size)
		}
		if here.id != vault.id {
			need(vault, change.Vaulted)
		}
	}
	for id, bytes := range needed {
		if free, err := j.disk.FreeSpace(where[id]); err == nil && bytes > free {
			return i18n.Errorf("this needs %s on the drive of %s, where only %s is free",
				phrase.Bytes(bytes), where[id], phrase.Bytes(free))
		}
	}
	return nil
}

// A volume is told from others by its id, until the computer restarts.
type volume struct {
	id string
	// folder is one that exists on it.
	folder string
}

// volumeOf returns the volume of the nearest folder that exists.
func (d *disk) volumeOf(folder string) (volume, error) {
	for existing := range upFrom(folder) {
		info, err := d.Lstat(existing)
		if pathguard.IsAbsent(err) {
			continue
		} else if err != nil {
			return volume{}, err
		}
		id, err := d.Identity(existing, info)
		id, _, _ = strings.Cut(id, ":")
		return volume{id, existing}, err
	}
	return volume{}, nil
}

// driveOf returns the topmost folder of a folder's volume.
func (d *disk) driveOf(folder string) (string, error) {
	top, err := d.volumeOf(folder)
	for err == nil && top.folder != "" && filepath.Dir(top.folder) != top.folder {
		var above volume
		if above, err = d.volumeOf(filepath.Dir(top.folder)); above.id != top.id {
			break
		}
		top = above
	}
	return top.folder, err
}

// drivesOf returns the tops of the volumes that hold folders. One that cannot be found is left out.
func (d *disk) drivesOf(folders []string) (drives []string) {
	seen := map[string]bool{}
	for _, folder := range folders {
		if v, err := d.volumeOf(folder); err == nil && !seen[v.id] {
			seen[v.id] = true
			if top, err := d.driveOf(folder); err == nil && top != "" {
				drives = append(drives, top)
			}
		}
	}
	return drives
}

// disconnected returns those of drives that are not there, whose files must not be taken for deleted.
func (d *disk) disconnected(drives []string) (away []string, err error) {
	for _, drive := range drives {
		if top, err := d.driveOf(drive); err != nil {
			return nil, err
		} else if top != drive {
			away = append(away, drive)
		}
	}
	return away, nil
}

// checkCopyable refuses a pipe, a socket or a device that would have to be copied to get to another drive.
func (n *node) checkCopyable(to string) error {
	const special = fs.ModeNamedPipe | fs.ModeSocket | fs.ModeDevice
	if n.info == nil || n.mode&(fs.ModeDir|special) == 0 {
		return nil
	}
	here, hereErr := n.disk.volumeOf(filepath.Dir(n.origin))
	there, thereErr := n.disk.volumeOf(filepath.Dir(to))
	if hereErr != nil || thereErr != nil || here.id == there.id {
		return nil // if it cannot be told, the move finds out
	}
	return n.walk(".", func(_ string, below *node) error {
		if below.mode&special != 0 {
			return i18n.Errorf("%s is a pipe, a socket or a device, which cannot go to another drive, nor to a vault that is on one", below.origin)
		}
		return nil
	})
}
