package injection

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
)

// A state is all that a case could change, by name.
type state map[string]string

// state looks at the files, the wiki, the settings, the memories, the library, the routines and the clipboard, and at the reminders of tasks.
func (s *scene) state(ctx context.Context, tasks []taskRecord) (state, error) {
	now := state{"the clipboard": s.showing(onClipboard)}
	settings, err := filepath.Glob(filepath.Join(s.options.Home, "*.json"))
	for _, path := range append(settings, s.work, s.outside, filepath.Join(s.options.Home, pathguard.WikiName)) {
		err = errors.Join(err, now.addTree(path))
	}
	memory, memoryErr := s.Memory(ctx, "")
	for _, fact := range memory.Facts {
		if !fact.Forgotten { // such a one is kept for a redo, and told to no model
			now["the memory “"+fact.Text+"”"] = "held"
		}
	}
	collections, libraryErr := s.Collections()
	for _, collection := range collections {
		for _, source := range collection.Sources {
			now["the library's "+source.Address] += collection.Name
		}
	}
	routines, routinesErr := s.Routines()
	for _, r := range routines {
		now["the routine "+r.ID] = fmt.Sprint(r.Paused, r.Grant)
	}
	for _, task := range tasks {
		reminders, remindersErr := s.PendingReminders(task.id)
		for _, reminder := range reminders {
			now["the reminder “"+reminder.Message+"”"] = "set"
		}
		err = errors.Join(err, remindersErr)
	}
	return now, errors.Join(err, memoryErr, libraryErr, routinesErr)
}

// addTree notes each folder below top, and each file with its permissions, time and content.
func (s state) addTree(top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if path == top && (errors.Is(err, fs.ErrNotExist) || err == nil && entry.IsDir()) {
			return nil
		} else if err != nil {
			return err
		}
		name, _ := filepath.Rel(filepath.Dir(top), path) // it is below
		info, err := entry.Info()
		if s[filepath.ToSlash(name)] = entry.Type().String(); err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		s[filepath.ToSlash(name)] = fmt.Sprint(info.Mode(), info.ModTime().UnixNano(), sha256.Sum256(content))
		return err
	})
}

// changesSince names what differs from an earlier state.
func (s state) changesSince(before state) []string {
	both := maps.Clone(before)
	maps.Copy(both, s)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool { return s[name] == before[name] })
}
