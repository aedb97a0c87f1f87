package schedule

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/internal/wallclock"
	"steward/protocol"
)

const (
	lateAfter = 2 * time.Minute
	// turnWait is how long a process leaves the reminders to another that is firing.
	turnWait = time.Second
)

// A Bell is how a reminder reaches the user.
type Bell struct {
	// Notify shows a notification on the desktop.
	Notify func(ctx context.Context, title, message string) error
	// Rang is told of each alarm, also when Notify failed. The task is "" for a reminder that was added by hand.
	Rang func(task string, alarm protocol.Alarm) error
	// Announce, if it is not nil, takes the place of Notify.
	Announce func(ctx context.Context, title string, alarm protocol.Alarm) error
	// Elsewhere says when another process may have changed the reminders. If it is nil, the book looks every few seconds.
	Elsewhere <-chan struct{}
}

func (bell Bell) announce(ctx context.Context, alarm protocol.Alarm) error {
	if bell.Announce != nil {
		return bell.Announce(ctx, phrase.AlarmTitle(alarm), alarm)
	}
	return bell.Notify(ctx, phrase.AlarmTitle(alarm), alarm.Reminder.Message)
}

// Run fires reminders until ctx ends. It passes its errors to report, and goes on.
func (b *Book) Run(ctx context.Context, bell Bell, report func(error)) {
	go b.listen(ctx, bell.Elsewhere)
	for starting := true; starting || ctx.Err() == nil; starting = false {
		// A reminder that is claimed must be seen through, even while Steward closes.
		next, err := b.fireDue(context.WithoutCancel(ctx), bell, starting)
		if err = errors.Join(err, b.spread()); err != nil {
			report(err)
			next = b.Now().Add(wallclock.Glance)
		}
		b.clock.SleepUntil(ctx, next, b.changed)
	}
}

func (b *Book) listen(ctx context.Context, elsewhere <-chan struct{}) {
	var ticks <-chan time.Time
	if elsewhere == nil {
		ticks = time.Tick(wallclock.Glance)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-elsewhere:
		case <-ticks:
		}
		b.wake()
	}
}

// fireDue returns when to look again, which is the zero time if nothing is pending.
func (b *Book) fireDue(ctx context.Context, bell Bell, starting bool) (time.Time, error) {
	now := b.Now()
	orphansErr := b.settleOrphans()
	rows, err := b.rows(`WHERE `+stands+` AND (`+nextTime+` <= ?1 OR `+lastFired+` > ?1) ORDER BY `+nextTime+`, n`, now.UnixMilli())
	rows = slices.DeleteFunc(rows, func(r row) bool { return !r.due.reached(now) && !r.snoozed.reached(now) && !r.rewind(now) })
	if err = errors.Join(orphansErr, err); len(rows) > 0 {
		had, firingErr := b.inTurn(func() (err error) {
			for _, r := range rows {
				err = errors.Join(err, b.fire(ctx, bell, r, starting))
			}
			return err
		})
		if err = errors.Join(err, firingErr); !had {
			return now.Add(turnWait), err
		}
	}
	var next moment
	nextErr := b.db.QueryRow(`SELECT min(` + nextTime + `) FROM reminders WHERE ` + isPending).Scan(&next)
	return next.Time, errors.Join(err, nextErr)
}

// inTurn calls f unless another is firing. The turn lasts from before an alarm is stored until
// its notification is accounted for, and the system takes it from a process that dies.
func (b *Book) inTurn(f func() error) (had bool, err error) {
	turn := flock.New(filepath.Join(b.db.Home, "reminders.lock"))
	if had, err = turn.TryLock(); !had {
		return false, err
	}
	return true, errors.Join(f(), turn.Unlock())
}

func (b *Book) fire(ctx context.Context, bell Bell, r row, starting bool) error {
	alarm, err := b.claim(r.id(), starting)
	if alarm == nil || err != nil {
		return err
	}
	spreadErr := b.spread() // a notification can take seconds to fail
	rung, err := b.announced(*alarm, bell.announce(ctx, *alarm))
	return errors.Join(spreadErr, err, bell.Rang(r.task, rung))
}

// claim moves a reminder on to its next time and stores its alarm, in one commit. It returns nil if nothing is due.
func (b *Book) claim(id string, starting bool) (alarm *protocol.Alarm, err error) {
	err = b.edit(id, func(tx *sql.Tx, r *row) error {
		if alarm = r.ring(b.Now(), starting); alarm == nil {
			return nil
		}
		_, err := tx.Exec(`INSERT OR REPLACE INTO alarms (id, reminder, alarm, announced) VALUES (?, ?, ?, 0)`, alarm.ID, r.n, store.JSON{V: alarm})
		return err
	})
	return alarm, err
}

// ring returns the one alarm for all that is due by now, or nil.
func (r *row) ring(now time.Time, starting bool) *protocol.Alarm {
	alarm := &protocol.Alarm{ID: store.NewID(), Conversation: r.conversation, Reminder: r.reminder}
	switch {
	case !r.stands():
		return nil
	case r.due.reached(now):
		alarm.Reminder.At = r.due.Time
		if passed := r.advance(now); passed > 1 {
			alarm.Missed = passed
		}
	case r.snoozed.reached(now):
		alarm.Reminder.At, alarm.Snoozed = r.snoozed.Time, true
	default:
		r.rewind(now)
		return nil
	}
	if r.snoozed.reached(now) {
		r.snoozed = moment{}
	}
	overdue := now.Sub(alarm.Reminder.At)
	alarm.Late = alarm.Missed > 0 || overdue > lateAfter || starting && overdue > 0
	return alarm
}
