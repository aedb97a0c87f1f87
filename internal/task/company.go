package task

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"steward/internal/wallclock"
)

// arriving is how long an owner counts as alive unasked. Its file is there a moment before its lock.
const arriving = time.Minute

// Glances returns a channel that says when to look for what other processes did, until ctx ends.
// It does so at the given interval or, in a ledger that dozes, only while another process has
// the data folder open and once after that.
func (l *Ledger) Glances(ctx context.Context, every time.Duration) <-chan struct{} {
	glances := make(chan struct{}, 1)
	go func() {
		for {
			door := l.doorway()
			if wallclock.Sleep(ctx, every) != nil {
				return
			}
			select {
			case glances <- struct{}{}:
			default:
			}
			if door != nil && l.alone() {
				select {
				case <-ctx.Done():
				case <-door:
				}
			}
		}
	}()
	return glances
}

// Doze has the system say when a process comes or goes, so that a ledger that is alone need not look.
// Call it once at most. After an error, the ledger goes on looking.
func (l *Ledger) Doze() error { return l.DozeWith(watchFolder) }

// DozeWith is like [Ledger.Doze], with a watch that calls changed whenever a file comes to a folder or goes,
// until it is stopped. The system's own would hold a test's fake clock still.
func (l *Ledger) DozeWith(watch func(folder string, changed func()) (stop func(), err error)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	stop, err := watch(l.owners, l.doorOpened)
	if err == nil {
		l.unwatch, l.door = &stop, make(chan struct{})
	}
	return err
}

func watchFolder(folder string, changed func()) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	stop = func() { _ = watcher.Close() } // it holds nothing to save
	if err := watcher.Add(folder); err != nil {
		stop()
		return nil, err
	}
	go func() {
		for open := true; open; changed() {
			select {
			case _, open = <-watcher.Events:
			case _, open = <-watcher.Errors: // events were lost
			}
		}
	}()
	return stop, nil
}

// doorway returns a channel that is closed when a process next comes or goes, or nil unless the ledger dozes.
func (l *Ledger) doorway() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.door
}

func (l *Ledger) doorOpened() {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.door)
	l.door = make(chan struct{})
}

func (l *Ledger) stopDozing() {
	l.mu.Lock()
	unwatch := l.unwatch
	l.mu.Unlock()
	if unwatch != nil {
		(*unwatch)()
	}
}

func (l *Ledger) alone() bool {
	owners, err := os.ReadDir(l.owners)
	return err == nil && !slices.ContainsFunc(owners, func(owner fs.DirEntry) bool {
		if owner.Name() == l.owner {
			return false
		}
		info, err := owner.Info()
		return err != nil || time.Since(info.ModTime()).Abs() < arriving || !l.isGone(owner.Name())
	})
}
