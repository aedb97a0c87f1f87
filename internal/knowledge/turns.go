package knowledge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/index"
	"steward/internal/store"
	"steward/internal/wallclock"
	"steward/protocol"
)

// The indexers of all processes take turns, by three files in the library's folder.
const (
	// turnLock is held by the one at work.
	turnLock = "indexer.lock"
	// wantedLock is shared by those that someone is waiting for. The window's lets them go first.
	wantedLock = "wanted.lock"
	// bellName is rewritten when there is new work. That wakes the window's indexer, and has the one at work start afresh.
	bellName = "bell"
)

// glance is how often an indexer looks at the bell while it works, and at the locks while it waits.
const glance = 100 * time.Millisecond

var errInterrupted = errors.New("the pass made way for another")

func (l *Library) path(name string) string { return filepath.Join(l.Folder, name) }

// Wake has the indexer look at every collection again, as it must after a change of model.
func (l *Library) Wake() {
	if used, _ := l.Used(); used { // whatever is wrong, Collections reports
		l.ring()
	}
}

func (l *Library) ring() {
	defer l.Changed()
	if err := errors.Join(os.MkdirAll(l.Folder, 0o700), os.WriteFile(l.path(bellName), []byte(store.NewID()), 0o600)); err != nil {
		slog.Error("cannot wake the indexer", "cause", err)
	}
}

// bell returns what tells one ring from the next.
func (l *Library) bell() string {
	rung, _ := os.ReadFile(l.path(bellName)) // it may never have rung
	return string(rung)
}

// await takes a lock, and calls waiting at each glance until it can.
func await(ctx context.Context, try func() (bool, error), waiting func()) error {
	for {
		if got, err := try(); got || err != nil {
			return err
		}
		waiting()
		if wallclock.Sleep(ctx, glance) != nil {
			return ctx.Err()
		}
	}
}

// inTurn runs a pass while no other does. It fails with errInterrupted if the bell rings after it was heard.
func (l *Library) inTurn(ctx context.Context, heard string, p *pass, waiting func()) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for wallclock.Sleep(ctx, glance) == nil {
			if l.bell() != heard {
				stop(errInterrupted)
			}
		}
	}()
	turn := flock.New(l.path(turnLock))
	defer turn.Close()
	err := await(ctx, turn.TryLock, waiting)
	if err == nil {
		err = p.run(ctx)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err == nil && l.bell() != heard {
		return errInterrupted
	}
	return err
}

// atWork reports whether any process has an indexer at work.
func (l *Library) atWork() bool {
	turn := flock.New(l.path(turnLock))
	defer turn.Close()
	free, err := turn.TryRLock()
	return err == nil && !free
}

// Update brings a collection up to date in this process, ahead of the window's indexer. While it
// waits for another, it shows [protocol.ActivityIdle]. Trouble with the models is no error, but the collection's problem.
func (l *Library) Update(ctx context.Context, name string, show Show) error {
	return l.now(ctx, name, pass{show: show})
}

// Read is like [Library.Update], but ends as soon as the collection's words can be searched.
func (l *Library) Read(ctx context.Context, name string) error {
	return l.now(ctx, name, pass{wordsOnly: true, show: func(protocol.Activity, protocol.Progress) {}})
}

// ask has the indexer at work make way, and the window's stand back until wanted is closed.
func (l *Library) ask(ctx context.Context, wanted *flock.Flock) error {
	if err := os.MkdirAll(l.Folder, 0o700); err != nil {
		return err
	}
	defer l.ring()
	return await(ctx, wanted.TryRLock, func() {})
}

// Vacate empties an index that the library has left, once no indexer is writing to it.
func (l *Library) Vacate(ctx context.Context, former index.Store) error {
	wanted, turn := flock.New(l.path(wantedLock)), flock.New(l.path(turnLock))
	defer wanted.Close()
	defer turn.Close()
	if err := cmp.Or(l.ask(ctx, wanted), await(ctx, turn.TryLock, func() {})); err != nil {
		return err
	}
	tallies, err := former.Tallies(ctx, "")
	var all []int64
	for i := 0; i < len(tallies) && err == nil; i++ {
		var docs []index.Document
		docs, err = former.Documents(ctx, tallies[i].Collection, "")
		for _, doc := range docs {
			all = append(all, doc.ID)
		}
	}
	return cmp.Or(err, view{Store: former}.remove(ctx, all))
}

func (l *Library) now(ctx context.Context, name string, plan pass) error {
	plan.Library, plan.wanted = l, named(name)
	wanted := flock.New(l.path(wantedLock))
	defer wanted.Close()
	if err := l.ask(ctx, wanted); err != nil {
		return err
	}
	for {
		heard := l.bell()
		if c, err := l.collection(name); err != nil {
			return err
		} else if c.paused {
			return protocol.Errorf(protocol.CodeConflict, "“%s” is paused, and is indexed only once it is resumed.", c.name)
		}
		p := plan
		err := l.inTurn(ctx, heard, &p, func() { p.show(protocol.ActivityIdle, protocol.Progress{}) })
		if !errors.Is(err, errInterrupted) {
			return err
		}
		_ = wallclock.Sleep(ctx, 3*glance) // for whoever rang to take the turn
	}
}
