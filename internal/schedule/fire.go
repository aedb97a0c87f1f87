package schedule

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/internal/store"
	"steward/protocol"
)

const (
	// pollEvery bounds how long it takes to notice another process's reminder,
	// or that the machine slept, which timers do not count.
	pollEvery = 5 * time.Second
	lateAfter = 2 * time.Minute
)

// A Bell is how a reminder reaches the user.
type Bell struct {
	// Notify shows a notification on the desktop.
	Notify func(ctx context.Context, title, message string) error
	// Rang is told of each alarm, also when Notify failed.
	Rang func(task string, alarm protocol.Alarm) error
}

type entry struct {
	n                  int64
	task, conversation string
	reminder           protocol.Reminder
	due                time.Time
}

// Run fires reminders until ctx ends. It passes its errors to report, and goes on.
func (b *Book) Run(ctx context.Context, bell Bell, report func(error)) {
	started := time.Now()
	for {
		wait, err := b.fireDue(ctx, bell, started)
		if err != nil {
			report(err)
		}
		select {
		case <-ctx.Done():
			return
		case <-b.changed:
		case <-time.After(wait):
		}
	}
}

// fireDue returns how long to wait before looking again.
func (b *Book) fireDue(ctx context.Context, bell Bell, started time.Time) (time.Duration, error) {
	entries, err := store.All(b.db,
		func(e *entry) []any {
			return []any{&e.n, &e.task, &e.conversation, store.JSON{V: &e.reminder}, store.Time{T: &e.due}}
		},
		`SELECT n, task, conversation, reminder, due FROM reminders
		 WHERE due IS NOT NULL AND NOT cancelled AND due <= ? ORDER BY due`, time.Now().Add(pollEvery).UnixMilli())
	for _, e := range entries {
		if wait := time.Until(e.due); wait > 0 {
			return wait, err
		}
		// A reminder that is claimed must be seen through, even while Steward closes.
		err = errors.Join(err, b.fire(context.WithoutCancel(ctx), bell, e, started))
	}
	return pollEvery, err
}

func (b *Book) fire(ctx context.Context, bell Bell, e entry, started time.Time) error {
	alarm := protocol.Alarm{ID: store.NewID(), Conversation: e.conversation, Reminder: e.reminder}
	alarm.Reminder.At = e.due
	alarm.Late = e.due.Before(started) && time.Since(started) < pollEvery || time.Since(e.due) > lateAfter
	if claimed, err := b.claim(e, alarm); !claimed {
		return err
	}
	title := i18n.Text("Reminder")
	if alarm.Late {
		title = i18n.Sprintf("Late reminder, due %s", phrase.Time(e.due))
	}
	var err error
	if problem := bell.Notify(ctx, title, e.reminder.Message); problem != nil {
		alarm.Problem = phrase.Sentence(i18n.Explain(problem))
		_, err = b.db.Exec(`UPDATE alarms SET alarm = ? WHERE id = ?`, store.JSON{V: alarm}, alarm.ID)
	}
	return errors.Join(err, bell.Rang(e.task, alarm))
}

// claim moves a reminder on to its next time and stores its alarm, unless another process just did.
func (b *Book) claim(e entry, alarm protocol.Alarm) (claimed bool, err error) {
	var next sql.NullInt64
	if e.reminder.Repeat != "" {
		// If the rule no longer parses, as after a change of time zone, this is its last time.
		if rule, err := recurrence.Parse(e.reminder.Repeat, e.reminder.At.Local()); err == nil {
			at := rule.After(time.Now())
			next = sql.NullInt64{Int64: at.UnixMilli(), Valid: !at.IsZero()}
		}
	}
	err = b.db.WriteSynced(func(tx *sql.Tx) error {
		err := tx.QueryRow(`UPDATE reminders SET due = ? WHERE n = ? AND due = ? AND NOT cancelled RETURNING n`,
			next, e.n, e.due.UnixMilli()).Scan(&e.n)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT OR REPLACE INTO alarms (id, reminder, alarm) VALUES (?, ?, ?)`,
			alarm.ID, e.n, store.JSON{V: alarm})
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}
