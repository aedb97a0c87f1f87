// Package folderwatch hears of changes in folders from the system, without getting in the user's way.
package folderwatch

import "github.com/fsnotify/fsnotify"

// A Watcher reports changes to the entries of the folders that it is given, and perhaps
// to others near them. Its methods are for one goroutine.
type Watcher struct {
	changed func(path string, written bool)
	system
}

// New returns a watcher that calls changed from other goroutines, with the path "" if it has lost
// some changes. Written is true if what is at the path was changed in place.
func New(changed func(path string, written bool)) *Watcher { return &Watcher{changed: changed} }

// Add watches a folder. On Windows it fails for a memory stick or a share.
func (w *Watcher) Add(folder string) error { return w.add(folder) }

// AddWithParents also hears when a folder above this one comes or goes, even if it fails.
func (w *Watcher) AddWithParents(folder string) error {
	w.addParents(folder)
	return w.add(folder)
}

// Close lets go of all folders.
func (w *Watcher) Close() { w.close() }

// Follow reports the events of w as a [Watcher] would, until w is closed.
func Follow(w *fsnotify.Watcher, changed func(path string, written bool)) {
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			changed(event.Name, !event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename))
		case _, open := <-w.Errors:
			if !open {
				return
			}
			changed("", false)
		}
	}
}
