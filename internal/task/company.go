package task

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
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
			select {
			case <-ctx.Done():
				return
			case <-time.After(every):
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
func (l *Ledger) Doze() error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	if err := watcher.Add(l.owners); err != nil {
		_ = watcher.Close()
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.watcher, l.door = watcher, make(chan struct{})
	go func() {
		for open := true; open; {
			select {
			case _, open = <-watcher.Events:
			case _, open = <-watcher.Errors: // events were lost
			}
			l.doorOpened()
		}
	}()
	return nil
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
	watcher := l.watcher
	l.mu.Unlock()
	if watcher != nil {
		_ = watcher.Close() // it held nothing to save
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
