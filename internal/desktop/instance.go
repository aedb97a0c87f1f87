package desktop

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
)

// ErrAlreadyOpen says that the data folder has a window, which has come to the front.
var ErrAlreadyOpen = i18n.New("the window is already open")

const knockInterval = 200 * time.Millisecond

// An Instance is the right to show the one window of a data folder. It ends with its process.
//
// A later process knocks by creating a file, and this one answers by removing it. Wails' own lock
// comes too late, when the second process has begun to fire reminders, and needs a session bus.
type Instance struct {
	lock  *flock.Flock
	knock string
}

// Claim returns the instance of a data folder or, once its holder has answered, [ErrAlreadyOpen].
// A holder that is closing does not answer, so Claim waits to take its place until ctx ends.
func Claim(ctx context.Context, home string) (*Instance, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, i18n.Errorf("cannot create the data folder: %w", err)
	}
	in := &Instance{lock: flock.New(filepath.Join(home, "window.lock")), knock: filepath.Join(home, "knock.tmp")}
	for knocked := false; ; knocked = true {
		held, err := in.lock.TryLock()
		if held {
			return in, nil
		}
		if err == nil && !knocked {
			yieldForeground()
			err = os.WriteFile(in.knock, nil, 0o600)
		}
		if err != nil {
			return nil, i18n.Errorf("cannot open the data folder: %w", err)
		}
		if _, err := os.Stat(in.knock); errors.Is(err, fs.ErrNotExist) {
			return nil, ErrAlreadyOpen
		}
		select {
		case <-ctx.Done():
			return nil, i18n.New("Steward is already running but does not answer, so end it and start again")
		case <-time.After(knockInterval):
		}
	}
}

// Answer calls raise whenever a later process knocks, until ctx ends.
func (in *Instance) Answer(ctx context.Context, raise func()) {
	for tick := time.Tick(knockInterval); ctx.Err() == nil; <-tick {
		if os.Remove(in.knock) == nil {
			raise()
		}
	}
}

// Close lets another process show the window.
func (in *Instance) Close() error { return in.lock.Close() }
