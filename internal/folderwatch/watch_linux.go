package folderwatch

import (
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

type system struct{ inotify *fsnotify.Watcher }

func (w *Watcher) add(folder string) (err error) {
	if w.inotify == nil {
		if w.inotify, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go Follow(w.inotify, w.changed)
	}
	return w.inotify.Add(folder)
}

// addParents goes from the top down, so that a folder which is made meanwhile is either heard of or found.
func (w *Watcher) addParents(folder string) {
	if parent := filepath.Dir(folder); parent != folder {
		w.addParents(parent)
		_ = w.add(parent) // it may be missing, or another user's
	}
}

func (w *Watcher) close() {
	if w.inotify != nil {
		_ = w.inotify.Close() // nothing was written
	}
}
