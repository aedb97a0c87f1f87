package phrase

import (
	"steward/internal/i18n"
	"steward/internal/wallclock"
	"steward/protocol"
)

// Reminder returns "for Mon 2 Jan 2006, 15:04: “message”".
func Reminder(r protocol.Reminder) string { return forUser().Reminder(r) }

// Reminder is like the function [Reminder].
func (v Voice) Reminder(r protocol.Reminder) string {
	at, words := v.time(r.At.In(wallclock.Zone())), v.Repeat(r.At, r.Repeat, r.Zone)
	switch {
	case r.Repeat != "":
		return v.Sprintf("for %s (repeating: %s): “%s”", at, words, r.Message)
	case words != "":
		return v.Sprintf("for %s (%s): “%s”", at, words, r.Message)
	}
	return v.Sprintf("for %s: “%s”", at, r.Message)
}

// Worded returns a reminder with its Words, for a front end.
func Worded(r protocol.Reminder) protocol.Reminder {
	r.Words = Repeat(r.At, r.Repeat, r.Zone)
	return r
}

// AlarmTitle returns the heading of an alarm's notification.
func AlarmTitle(alarm protocol.Alarm) string {
	switch {
	case alarm.Missed > 1:
		return i18n.Sprintf("Late reminder, due %s and missed %d times", Time(alarm.Reminder.At), alarm.Missed)
	case alarm.Late:
		return i18n.Sprintf("Late reminder, due %s", Time(alarm.Reminder.At))
	}
	return i18n.Text("Reminder")
}

var reminderVerbs = map[protocol.EntryAction][2]i18n.Message{
	protocol.EntryAdd:    {"reinstate", "reinstated"},
	protocol.EntryChange: {"update", "updated"},
	protocol.EntryRemove: {"cancel", "cancelled"},
}

func (v Voice) reminderEntry(e protocol.ShelfEntry, did string) string {
	if e.Before != nil {
		return v.Sprintf("%s the reminder %s to one %s", did, v.Reminder(*e.Before), v.Reminder(*e.Reminder))
	}
	return v.Sprintf("%s the reminder %s", did, v.Reminder(*e.Reminder))
}
