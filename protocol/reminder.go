package protocol

import "time"

// A Reminder is a message that is due at a time.
type Reminder struct {
	Message string `json:"message"`
	// At is the first time, if it repeats.
	At time.Time `json:"at"`
	// Repeat is an RFC 5545 recurrence rule.
	Repeat string `json:"repeat,omitempty"`
	// Zone is the IANA name of the zone whose clocks it follows. Without one, that is the PC's.
	Zone string `json:"zone,omitempty"`
	// Words are the host's for Repeat and Zone, such as "every day at 09:00".
	Words string `json:"words,omitempty"`
}

// Same reports whether two reminders say the same at the same times.
func (r Reminder) Same(other Reminder) bool { return r.Message == other.Message && r.SameTimes(other) }

// SameTimes reports whether two reminders come due at the same times.
func (r Reminder) SameTimes(other Reminder) bool {
	return r.At.Equal(other.At) && r.Repeat == other.Repeat && r.Zone == other.Zone
}

// An Alarm is a reminder that has come due.
type Alarm struct {
	ID string `json:"id"`
	// Conversation is empty for a reminder that the user added by hand.
	Conversation string `json:"conversation"`
	// Reminder has the time that came due as its At: the first, if several were missed.
	Reminder Reminder `json:"reminder"`
	// Late is true when Steward was not running at the reminder's time, or the PC was asleep.
	Late bool `json:"late"`
	// Missed counts the times that it stands for, if there are several.
	Missed int `json:"missed,omitempty"`
	// Snoozed is true when it is back from a snooze.
	Snoozed bool `json:"snoozed,omitempty"`
	// Problem says why the desktop showed no notification.
	Problem string `json:"problem,omitempty"`
}

// A StoredReminder is a reminder as it stands by now.
type StoredReminder struct {
	ID           string   `json:"id"`
	Conversation string   `json:"conversation,omitempty"`
	Reminder     Reminder `json:"reminder"`
	// Next is when it fires next, which is the earlier of Due and Snoozed.
	Next time.Time `json:"next,omitzero"`
	// Due is its own next time, and Snoozed the end of a snooze.
	Due     time.Time `json:"due,omitzero"`
	Snoozed time.Time `json:"snoozed,omitzero"`
	// Last is the latest of its times that has fired.
	Last time.Time `json:"last,omitzero"`
	// Cancelled is when it was cancelled.
	Cancelled time.Time `json:"cancelled,omitzero"`
	// Alarm is the id of its alarm, while that waits for the user.
	Alarm string `json:"alarm,omitempty"`
}

// Entry returns the entry that cancels or restores the reminder.
func (s StoredReminder) Entry(action EntryAction) ShelfEntry {
	return ShelfEntry{Shelf: ShelfReminders, Action: action, ID: s.ID, Title: s.Reminder.Message, Reminder: &s.Reminder}
}

// Reminders are all that will fire, the soonest first, and the latest that have ended or were cancelled.
type Reminders struct {
	Upcoming []StoredReminder `json:"upcoming"`
	Past     []StoredReminder `json:"past"`
	// Zone is the PC's, if it has an IANA name.
	Zone string `json:"zone,omitempty"`
}

// RepeatNone is the Repeat of a [ReminderDraft] that ends a reminder's repeating.
const RepeatNone = "none"

// A ReminderDraft is a reminder as someone typed it. With an ID it changes that one, and what is empty stays as it is.
type ReminderDraft struct {
	ID      string `json:"id,omitempty"`
	Message string `json:"message,omitempty"`
	// At is a time on the clocks of Zone, such as 2030-01-31T17:00, or RFC 3339.
	At     string `json:"at,omitempty"`
	Repeat string `json:"repeat,omitempty"`
	Zone   string `json:"zone,omitempty"`
}
