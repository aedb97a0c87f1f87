// Package trigger starts the runs of routines: by the clock, and when files arrive in a folder.
//
// Any number of processes may do so at once. They take turns, and each turn starts from what the last one stored.
package trigger

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/changeset"
	"steward/internal/store"
	"steward/internal/wallclock"
	"steward/protocol"
)

// ErrLater is what [Host.Start] returns if the run is still owed, as it is while another is live.
var ErrLater = errors.New("the run cannot start yet")

// A Host has the routines, and runs them.
type Host interface {
	Routines() ([]protocol.Routine, error)
	// Runs returns a routine's latest runs, the newest first.
	Runs(routine string) ([]protocol.RoutineRun, error)
	// Start starts a run. After any error but [ErrLater], the host has told the user, and the cause is spent.
	Start(routine string, cause protocol.Cause) error
	// Folder returns the real path of a routine's folder, which need not exist. Its error is for the user.
	Folder(protocol.Routine) (string, error)
	// IsRun reports whether a task was, or may have been, a run of any routine.
	IsRun(task string) bool
	// Changed is told when [Triggers.Describe] may have something else to say.
	Changed()
}

// Triggers are those of all the routines in a data folder.
type Triggers struct {
	host    Host
	db      *store.DB
	journal *changeset.Journal
	lock    string
	pace    pace
	// clock tells the time of day, and now measures the pace, which setting the clock must not upset.
	clock wallclock.Clock
	now   func() time.Time

	// stirred has a token when there is something to look at, and woken is true if that is everything.
	stirred chan struct{}
	woken   atomic.Bool
	// lookouts are by their routine's id, and belong to [Triggers.Run].
	lookouts map[string]*lookout
}

// New returns the triggers of the data folder home. None fires before [Triggers.Run].
func New(host Host, db *store.DB, journal *changeset.Journal, home string, clock wallclock.Clock) *Triggers {
	return &Triggers{
		host: host, db: db, journal: journal, lock: filepath.Join(home, "triggers.lock"), pace: usualPace, clock: clock, now: time.Now,
		stirred: make(chan struct{}, 1), lookouts: map[string]*lookout{},
	}
}

// Wake has all triggers looked at, since a routine, its run or the granted folders have changed.
func (t *Triggers) Wake() {
	t.woken.Store(true)
	t.stir()
}

func (t *Triggers) stir() {
	select {
	case t.stirred <- struct{}{}:
	default:
	}
}

// Run starts runs until ctx ends. Elsewhere ticks when another process may have changed a routine.
func (t *Triggers) Run(ctx context.Context, elsewhere <-chan struct{}) {
	defer t.dismissAllBut(nil)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-elsewhere:
				t.stir()
			}
		}
	}()
	for ctx.Err() == nil {
		t.sleep(ctx, t.round(ctx))
	}
}

// An agenda says when the next round is: at a time of the wall clock, or after a while, whichever is first. Either may be zero.
type agenda struct {
	at    time.Time
	after time.Duration
}

func (a agenda) and(b agenda) agenda {
	if a.at.IsZero() || !b.at.IsZero() && b.at.Before(a.at) {
		a.at = b.at
	}
	if a.after == 0 || b.after != 0 && b.after < a.after {
		a.after = b.after
	}
	return a
}

func (t *Triggers) sleep(ctx context.Context, next agenda) {
	if next.after != 0 {
		defer time.AfterFunc(next.after, t.stir).Stop()
	}
	t.clock.SleepUntil(ctx, next.at, t.stirred)
}

// round attends to every trigger that needs it.
func (t *Triggers) round(ctx context.Context) (next agenda) {
	woken := t.woken.Swap(false)
	routines, err := t.host.Routines()
	routines = slices.DeleteFunc(routines, func(r protocol.Routine) bool { return r.Paused })
	t.dismissAllBut(routines)
	for _, r := range routines {
		var own agenda
		var failure error
		if r.Trigger.Folder == "" {
			own, failure = t.tick(ctx, r)
		} else {
			own, failure = t.attend(ctx, r, woken)
		}
		next, err = next.and(own), errors.Join(err, failure)
	}
	if err != nil && ctx.Err() == nil {
		slog.Error("cannot attend to the routines", "cause", err)
		return next.and(agenda{after: t.pace.seldom})
	}
	return next
}

// turn calls f with a routine's state while no other process has any, and stores what becomes of it.
func (t *Triggers) turn(ctx context.Context, r protocol.Routine, f func(*state) error) error {
	lock := flock.New(t.lock)
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	s, err := t.load(r)
	if err != nil || !s.Since.Equal(r.Since) && t.outdated(r) {
		return err
	}
	s.fit(r)
	if err := t.reconcile(r, s); err != nil {
		return err
	}
	problem := s.Problem
	if err := errors.Join(f(s), t.save(r, s)); errors.Is(err, errOvertaken) {
		t.Wake()
		return nil
	} else if err != nil {
		return err
	}
	if s.Problem != problem {
		t.host.Changed()
	}
	return nil
}

// outdated reports whether a routine was resumed or given another trigger after it was read.
func (t *Triggers) outdated(r protocol.Routine) bool {
	routines, _ := t.host.Routines() // without them, the next round decides
	return !slices.ContainsFunc(routines, func(now protocol.Routine) bool { return now.ID == r.ID && now.Since.Equal(r.Since) })
}

// Describe fills in a routine's Next and Problem.
func (t *Triggers) Describe(r *protocol.Routine) error {
	if r.Paused {
		return nil
	}
	s, err := t.load(*r)
	s.fit(*r)
	if r.Problem = s.Problem; r.Trigger.Repeat != "" {
		r.Next, _ = s.due(*r) // a round stores why
	}
	return err
}
