package engine

import (
	"log/slog"
	"time"

	"steward/internal/recurrence"
	"steward/internal/schedule"
	"steward/internal/wallclock"
	"steward/protocol"
)

// FireReminders fires reminders, the overdue ones first, until the engine closes.
// Unless rang is nil, it is told of each.
func (e *Engine) FireReminders(rang func(protocol.Alarm)) {
	bell := schedule.Bell{Announce: e.announceAlarm, Elsewhere: e.ledger.Glances(e.ctx, wallclock.Glance)}
	bell.Rang = func(id string, alarm protocol.Alarm) error {
		if rang != nil {
			rang(alarm)
		}
		if id == "" {
			return nil
		}
		t, err := e.ledger.Find(id)
		if err != nil {
			return err
		}
		return t.Emit(protocol.ReminderFired{Alarm: alarm})
	}
	e.background.Go(func() {
		e.services.Reminders.Run(e.ctx, bell, func(err error) { slog.Error("cannot fire a reminder", "cause", err) })
	})
}

// FollowReminders has changed called when reminders or alarms change, in any process, while the engine fires them.
func (e *Engine) FollowReminders(changed func()) { e.services.Reminders.Follow(changed) }

// DismissAlarm takes a fired reminder off the desk: it is done.
func (e *Engine) DismissAlarm(id string) error { return e.services.Reminders.Dismiss(id) }

// SnoozeAlarm takes a fired reminder off the desk, and has it fire again after so many minutes. Its series stays as it is.
func (e *Engine) SnoozeAlarm(id string, minutes int) error {
	const tooMany = int(schedule.LongestSnooze/time.Minute) + 1 // and no overflow
	return e.services.Reminders.Snooze(id, time.Duration(min(max(minutes, 0), tooMany))*time.Minute)
}

// PendingReminders returns those of a task's reminders that have yet to fire.
func (e *Engine) PendingReminders(task string) ([]protocol.Reminder, error) {
	return e.services.Reminders.Pending(task)
}

// Reminders returns what will fire, and what has lately ended.
func (e *Engine) Reminders() (protocol.Reminders, error) {
	listings, err := e.services.Reminders.List()
	all := protocol.Reminders{
		Upcoming: []protocol.StoredReminder{}, Past: []protocol.StoredReminder{}, Zone: recurrence.ZoneName(wallclock.Zone()),
	}
	for _, listing := range listings {
		if listing.Next.IsZero() {
			all.Past = append(all.Past, listing.StoredReminder)
		} else {
			all.Upcoming = append(all.Upcoming, listing.StoredReminder)
		}
	}
	return all, err
}

// Reminder returns one reminder as it stands.
func (e *Engine) Reminder(id string) (protocol.StoredReminder, error) {
	found, err := e.services.Reminders.Find(id)
	return found.StoredReminder, err
}

// SaveReminder adds or changes a reminder that the user has typed.
func (e *Engine) SaveReminder(draft protocol.ReminderDraft) (protocol.StoredReminder, error) {
	id, err := e.services.Reminders.Save(draft)
	if err != nil {
		return protocol.StoredReminder{}, asSentence(protocol.CodeInvalid, err)
	}
	return e.Reminder(id)
}

// CancelReminder cancels a reminder, with all its times to come.
func (e *Engine) CancelReminder(id string) error {
	found, err := e.Reminder(id)
	if err != nil {
		return err
	}
	entry, err := schedule.Cancellation(found)
	if entry == nil {
		return err
	}
	return e.services.Reminders.Apply(e.ctx, "", *entry)
}

// RestoreReminder takes back the cancelling of a reminder.
func (e *Engine) RestoreReminder(id string) error {
	found, err := e.Reminder(id)
	if err != nil || found.Cancelled.IsZero() {
		return err
	}
	return e.services.Reminders.Apply(e.ctx, "", found.Entry(protocol.EntryAdd))
}

// sealReminders is for a conversation that is about to be deleted, and with it the record that it never leaves this PC.
func (e *Engine) sealReminders(conversation string) error {
	settings, err := e.markedSettings()
	if err != nil {
		return e.services.Reminders.Seal(conversation) // one that cannot be judged must stay
	}
	k := &keeper{engine: e}
	k.settings.Store(&settings)
	if folder, err := k.Held(conversation); folder == "" {
		return err
	}
	return e.services.Reminders.Seal(conversation)
}
