package snapshot

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/pathguard"
)

const (
	// heartbeat is how often a watch shows that its process lives.
	heartbeat = time.Second
	// grace allows for a process that was starved before it ended. What changes later than that is not its command's work.
	grace = 5 * time.Second
)

// A Watch has a folder to itself, from before a command until what that did is journalled.
type Watch struct {
	Claim
	store *Store
	shelf shelf
	lock  *flock.Flock
	guard *pathguard.Guard
	// before is nil without a snapshot.
	before *manifest
	// secrets number the copies of key files.
	secrets []int
	// lastAlive is zero unless the watch was interrupted.
	lastAlive time.Time
	stop      func()
}

// Interrupted reports whether the watch is that of a process which ended during the command.
func (w *Watch) Interrupted() bool { return !w.lastAlive.IsZero() }

// Take brings the snapshot up to date, with copies of at most room bytes.
// When nothing has changed, it writes only a mark and the copies of key files, and syncs nothing.
func (w *Watch) Take(ctx context.Context, room int64) Cover {
	guard, was, err := w.store.prepare(w.Folder)
	if w.guard = guard; err != nil {
		return Cover{Blind: err}
	}
	top, err := w.store.scanner(ctx, w.guard.Closing(w.Closed)).scan(w.Folder, &was.Top)
	if err != nil {
		return Cover{Blind: err}
	}
	now := &manifest{Top: top, Copies: was.Copies}
	cover, kept := w.store.choose(w.Folder, room, was, &now.Top)
	now.Files = len(kept)
	altered, err := w.refresh(ctx, was, now, kept)
	for _, f := range kept {
		if f.Copy != 0 {
			now.bytes += f.Stat.Size
		} else if f.Failed {
			cover.Unread = append(cover.Unread, f.path())
		}
	}
	if err == nil && (altered || !was.Top.untouched(&now.Top)) {
		err = w.shelf.save(now)
		w.store.makeRoom(w.shelf, now.bytes)
	}
	if err == nil {
		err = w.beat()
	}
	if err != nil {
		return Cover{Blind: err}
	}
	w.before = now
	return cover
}

func (w *Watch) beat() error {
	running := w.shelf.path(runningName)
	if err := os.WriteFile(running, nil, 0o600); err != nil {
		return err
	}
	ticker, stopping := time.NewTicker(heartbeat), make(chan struct{})
	w.stop = func() { stopping <- struct{}{} }
	go func() {
		for {
			select {
			case now := <-ticker.C:
				_ = os.Chtimes(running, now, now) // a missed beat only makes a recovery claim less
			case <-stopping:
				return
			}
		}
	}()
	return nil
}

// Compare returns what has become of the folder since the snapshot.
// Nothing stops it, since a command that was stopped must be undoable too.
func (w *Watch) Compare() (*Difference, error) {
	d := &Difference{shelf: w.shelf, disk: w.store.disk, grants: w.Grants}
	if w.Interrupted() {
		d.until = w.lastAlive.Add(grace).UnixNano()
		if err := w.recall(); err != nil {
			return nil, err
		}
	}
	d.guard = w.guard
	if d.Unknown = w.before == nil; d.Unknown {
		return d, nil
	}
	s := w.store.scanner(context.Background(), w.guard.Closing(w.Closed))
	s.afterwards = true
	now, err := s.scan(w.Folder, &w.before.Top)
	// All that a folder held is gone with it, unless it is on a drive that was unplugged since a crash.
	if pathguard.IsAbsent(err) && now.Stat == (stat{}) && !w.Interrupted() {
		now, err = entry{Name: w.before.Top.Name, Stat: w.before.Top.Stat}, nil
	}
	if err == nil && !w.before.Top.untouched(&now) {
		d.between(w.Folder, &w.before.Top, &now)
	}
	return d, err
}

// recall reads the snapshot of an interrupted watch. A copy that is not whole counts as none.
func (w *Watch) recall() error {
	before, err := w.shelf.load()
	if err == nil {
		w.guard, err = pathguard.New(w.Folder, w.store.home)
	}
	if err != nil {
		return err
	}
	before.Top.walk("", func(_ string, e *entry) {
		if info, err := os.Lstat(w.shelf.copy(e.Copy)); err != nil || !e.isLink() && info.Size() != e.Stat.Size {
			e.Copy = 0
		} else if e.Secret {
			w.secrets = append(w.secrets, e.Copy)
		}
	})
	w.before = before
	return nil
}

// Close gives the folder free.
func (w *Watch) Close() (err error) {
	w.silence()
	for _, number := range w.secrets {
		_ = os.Remove(w.shelf.copy(number)) // unless it is in the vault by now
	}
	for _, name := range []string{runningName, claimName} {
		if failure := os.Remove(w.shelf.path(name)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return errors.Join(err, w.lock.Close())
}

// Abandon leaves the watch as a killed process would, so that it is found as interrupted.
func (w *Watch) Abandon() error {
	w.silence()
	return w.lock.Close()
}

func (w *Watch) silence() {
	if w.stop != nil {
		w.stop()
		w.stop = nil
	}
}
