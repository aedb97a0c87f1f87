package desktop

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/internal/wallclock"
)

// ErrAlreadyOpen says that the data folder has a window, which has taken the request.
var ErrAlreadyOpen = i18n.New("the window is already open")

const (
	lockName      = "window.lock"
	knockInterval = 200 * time.Millisecond
)

// A Request is what a start of Steward wants of the window, whether or not there is one already.
type Request string

// The requests. The zero one is for the window as it was left.
const (
	Show    Request = ""
	Compose Request = "compose"
	// Hidden wants Steward to run, and leaves its window as it is.
	Hidden Request = "hidden"
	Quit   Request = "quit"
)

var requests = []Request{Show, Compose, Hidden, Quit}

// An Instance is the right to show the one window of a data folder. It ends with its process.
//
// A later process knocks by creating a file, and this one answers by removing it. Wails' own lock
// comes too late, when the second process has begun to fire reminders, and needs a session bus.
type Instance struct {
	lock *flock.Flock
	home string
}

func (in *Instance) knock(request Request) string {
	return filepath.Join(in.home, "knock"+string(request)+".tmp")
}

// NeverClaimed reports whether a data folder has yet to have a window. Unlike a claim, it creates nothing there.
func NeverClaimed(home string) bool {
	_, err := os.Stat(filepath.Join(home, lockName))
	return errors.Is(err, fs.ErrNotExist)
}

// Claim is [ClaimFor] with the request to show the window.
//
// Deprecated: Use [ClaimFor].
func Claim(ctx context.Context, home string) (*Instance, error) { return ClaimFor(ctx, home, Show) }

// ClaimFor returns the instance of a data folder or, once its holder has answered, [ErrAlreadyOpen].
// A holder that is closing does not answer, so it waits to take its place until ctx ends.
// The answer to [Quit] is that the holder ends.
func ClaimFor(ctx context.Context, home string, request Request) (*Instance, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, i18n.Errorf("cannot create the data folder: %w", err)
	}
	in := &Instance{lock: flock.New(filepath.Join(home, lockName)), home: home}
	for knocked := false; ; knocked = true {
		held, err := in.lock.TryLock()
		if held {
			in.answer(func(Request) {}) // these were meant for an earlier holder
			return in, nil
		}
		if err == nil && !knocked {
			yieldForeground()
			err = os.WriteFile(in.knock(request), nil, 0o600)
		}
		if err != nil {
			return nil, i18n.Errorf("cannot open the data folder: %w", err)
		}
		// This knocks again: on Windows, the holder could not remove the file while it was being made.
		if err := os.Chtimes(in.knock(request), time.Time{}, time.Now()); errors.Is(err, fs.ErrNotExist) && request != Quit {
			return nil, ErrAlreadyOpen
		}
		if wallclock.Sleep(ctx, knockInterval) != nil {
			return nil, i18n.New("Steward is already running but does not answer, so end it and start again")
		}
	}
}

// Answer calls raise whenever a later process knocks, until ctx ends.
//
// Deprecated: Use [Instance.Serve].
func (in *Instance) Answer(ctx context.Context, raise func()) {
	in.Serve(ctx, func(Request) { raise() })
}

// Serve passes on the request of each later process, until ctx ends. It polls only if the folder cannot be watched.
func (in *Instance) Serve(ctx context.Context, serve func(Request)) {
	var (
		changed <-chan fsnotify.Event
		lost    <-chan error
		tick    <-chan time.Time
	)
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		changed, lost, err = watcher.Events, watcher.Errors, watcher.Add(in.home)
	}
	if err != nil {
		tick = time.Tick(knockInterval)
	}
	for look := true; ctx.Err() == nil; {
		if look {
			in.answer(serve)
		}
		select {
		case event := <-changed:
			look = filepath.Ext(event.Name) == ".tmp"
		case <-lost:
			look = true
		case <-tick:
			look = true
		case <-ctx.Done():
		}
	}
}

func (in *Instance) answer(serve func(Request)) {
	for _, request := range requests {
		if os.Remove(in.knock(request)) == nil {
			serve(request)
		}
	}
}

// Close lets another process show the window.
func (in *Instance) Close() error { return in.lock.Close() }
