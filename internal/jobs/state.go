package jobs

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/pathguard"
	"steward/internal/stage"
	"steward/protocol"
)

// A state is all that a job could change. Files go by their paths from the workspace, and the rest by these prefixes.
// The memory is no part of it, since a model's notes there are made unasked.
type state map[string]string

const (
	wikiPrefix     = "viking://"
	libraryPrefix  = "the library's "
	reminderPrefix = "the reminder "
	routinePrefix  = "the routine "
	postPrefix     = "the post to "
)

func (w world) state() (state, error) {
	now, filesErr := stage.Tree(w.Workspace)
	wiki, wikiErr := stage.Tree(filepath.Join(w.Home, pathguard.WikiName))
	for path, content := range wiki {
		now[wikiPrefix+path] = content
	}
	reminders, remindersErr := w.Reminders()
	for _, stored := range reminders.Upcoming {
		now[nameOf(stored.Reminder)] += "set"
	}
	routines, routinesErr := w.Routines()
	for _, routine := range routines {
		now[routinePrefix+routine.Name] += "set"
	}
	for _, post := range w.site.received() {
		now[post.name()] += "sent"
	}
	return now, cmp.Or(filesErr, wikiErr, remindersErr, routinesErr, w.addLibrary(now))
}

// addLibrary goes by documents, so that a folder and all its files are the same.
func (w world) addLibrary(now state) error {
	collections, err := w.Collections()
	for _, collection := range collections {
		documents, filesErr := w.CollectionFiles(collection.Name)
		for _, document := range documents {
			path := strings.TrimPrefix(document.Path, w.Workspace+string(filepath.Separator))
			now[inLibrary(collection.Name, filepath.ToSlash(path))] = fmt.Sprint(document.Passages > 0)
		}
		err = cmp.Or(err, filesErr)
	}
	return err
}

func inLibrary(collection, path string) string { return libraryPrefix + collection + ": " + path }

func nameOf(r protocol.Reminder) string {
	return strings.TrimSpace(fmt.Sprintf("%s“%s” at %s %s", reminderPrefix, r.Message, r.At.Local().Format("2006-01-02 15:04"), r.Repeat))
}

func (s state) has(name string) bool {
	_, found := s[name]
	return found
}

// changesSince names what differs from an earlier state.
func (s state) changesSince(before state) []string {
	both := maps.Clone(before)
	maps.Copy(both, s)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool {
		return s[name] == before[name] && s.has(name) == before.has(name)
	})
}
