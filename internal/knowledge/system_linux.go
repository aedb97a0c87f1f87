package knowledge

import (
	"fmt"
	"io/fs"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// stampOf has the time of the last change of status too, which no program can set back.
func stampOf(info fs.FileInfo) string {
	var changed int64
	if status, ok := info.Sys().(*syscall.Stat_t); ok {
		changed = status.Ctim.Nano()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), changed)
}

// A watcher reports changes to the entries of the folders that it is given, or the path "" if it has lost some.
type watcher struct {
	changed func(path string, written bool)
	inotify *fsnotify.Watcher
}

func (w *watcher) add(folder string) (err error) {
	if w.inotify == nil {
		if w.inotify, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go follow(w.inotify, w.changed)
	}
	return w.inotify.Add(folder)
}

func (w *watcher) close() {
	if w.inotify != nil {
		_ = w.inotify.Close() // nothing was written
	}
}
