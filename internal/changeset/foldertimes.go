package changeset

import (
	"path/filepath"
	"slices"
	"time"

	"steward/internal/pathguard"
)

// folderTimes are the modification times of the folders that a set changed the
// entries of. They let undo put back a folder's time too, if no one else has touched it.
type folderTimes map[string]span

// A span's times are zero where the folder does not exist.
type span struct {
	Before time.Time `json:"before,omitzero"`
	After  time.Time `json:"after,omitzero"`
}

func foldersOf(steps []Step) folderTimes {
	folders := folderTimes{}
	note := func(folder string) {
		if _, known := folders[folder]; !known {
			folders[folder] = span{Before: folderTime(folder)}
		}
	}
	for _, step := range steps {
		for _, path := range step.Effect().Paths() {
			note(filepath.Dir(path))
		}
		if step.Folder {
			note(step.Path)
		}
	}
	return folders
}

// finish gives folders the times in restore, as far as it is allowed to, and notes the outcome.
func (f folderTimes) finish(restore map[string]time.Time) {
	for folder, span := range f {
		if at := restore[folder]; !at.IsZero() && !folderTime(folder).IsZero() {
			_ = pathguard.SetModTime(folder, at)
		}
		span.After = folderTime(folder)
		f[folder] = span
	}
}

// timesBefore returns the times from before sets, of the folders that only they have changed since.
func timesBefore(sets []Set) map[string]time.Time {
	times, touched := map[string]time.Time{}, map[string]bool{}
	for _, set := range slices.Backward(sets) {
		for folder, span := range set.folders {
			at, known := times[folder]
			if !known {
				at = folderTime(folder)
			}
			if touched[folder] = touched[folder] || !at.Equal(span.After); touched[folder] {
				delete(times, folder)
			} else {
				times[folder] = span.Before
			}
		}
	}
	return times
}

func folderTime(path string) time.Time {
	if info, err := pathguard.Lstat(path); err == nil && info.IsDir() {
		return info.ModTime()
	}
	return time.Time{}
}
