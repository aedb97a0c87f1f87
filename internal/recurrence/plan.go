package recurrence

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/teambition/rrule-go"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	maxMessageLength = 2000
	// pastGrace lets "in a few seconds" through, though the model took longer than that to say it.
	pastGrace = time.Minute
	wallTime  = "2006-01-02T15:04:05"
)

// CheckMessage refuses what cannot be the message of a reminder or a notification.
func CheckMessage(message string) error {
	if strings.TrimSpace(message) == "" || utf8.RuneCountInString(message) > maxMessageLength {
		return i18n.Errorf("the message must have between 1 and %d characters", maxMessageLength)
	}
	return nil
}

// Plan returns the reminder that a draft asks for. now is in the PC's zone.
func Plan(draft protocol.ReminderDraft, now time.Time) (protocol.Reminder, error) {
	if err := CheckMessage(draft.Message); err != nil {
		return protocol.Reminder{}, err
	}
	reminder, err := Begin(draft.At, draft.Repeat, draft.Zone, now)
	reminder.Message = draft.Message
	return reminder, err
}

// Begin checks a time, a rule and a zone as they were typed, and returns them in their standard
// spelling, beginning at the first time that is still to come. What repeats is given the zone
// of now, which is the PC's, unless it names another.
func Begin(at, repeat, zone string, now time.Time) (protocol.Reminder, error) {
	location, err := LoadZone(zone, now.Location())
	if err != nil {
		return protocol.Reminder{}, err
	}
	first, err := ParseTime(at, location)
	if err != nil {
		return protocol.Reminder{}, err
	}
	if repeat = strings.TrimSpace(repeat); strings.EqualFold(repeat, protocol.RepeatNone) {
		repeat = ""
	}
	reminder := protocol.Reminder{At: first}
	if repeat != "" || strings.TrimSpace(zone) != "" {
		reminder.Zone = ZoneName(location)
	}
	earliest := now.Add(-pastGrace)
	switch {
	case repeat != "" && first.After(now.AddDate(-1, 0, 0)):
		series, err := newSeries(first.In(location).Truncate(time.Second), repeat)
		if err != nil {
			return protocol.Reminder{}, err
		}
		if reminder.At = series.After(earliest); reminder.At.IsZero() {
			return protocol.Reminder{}, i18n.New(`"repeat" gives no time in the future`)
		}
		reminder.Repeat = series.ruleFrom(reminder.At, series.rule.OrigOptions.Count)
	case first.Before(earliest):
		return protocol.Reminder{}, i18n.Errorf("%s has passed, since it is now %s; give a later time", at, now.In(location).Format(time.RFC3339))
	}
	return reminder, nil
}

// Amend returns a stored reminder with the changes of a draft. A series goes on from its next
// time, with the times that it has left. In another zone, it keeps its time of day.
func Amend(stored protocol.StoredReminder, draft protocol.ReminderDraft, now time.Time) (protocol.Reminder, error) {
	was := stored.Reminder
	draft.Message = cmp.Or(draft.Message, was.Message)
	if draft.At+draft.Repeat+draft.Zone == "" {
		was.Message, was.Words = draft.Message, ""
		return was, CheckMessage(draft.Message)
	}
	location, err := LoadZone(was.Zone, now.Location())
	if err != nil {
		return protocol.Reminder{}, err
	}
	series, err := newSeries(was.At.In(location), was.Repeat)
	if err != nil {
		return protocol.Reminder{}, err
	}
	next := cmp.Or(stored.Due, was.At).In(location)
	if draft.Repeat == "" && was.Repeat != "" {
		draft.Repeat = series.rest(next, draft.At)
	}
	draft.At, draft.Zone = cmp.Or(draft.At, next.Format(wallTime)), cmp.Or(draft.Zone, was.Zone)
	return Plan(draft, now)
}

// rest spells the rule for what is left of the series from next on, when it is to begin at the time that was typed, if any.
func (s Series) rest(next time.Time, typed string) string {
	parts := s.rule.OrigOptions
	for at := range s.all() {
		if parts.Count <= 1 || !at.Before(next) {
			break
		}
		parts.Count--
	}
	if typed == "" {
		return s.ruleFrom(next, parts.Count)
	}
	if parts.Freq < rrule.HOURLY && len(parts.Byhour) <= 1 && len(parts.Byminute) <= 1 {
		parts.Byhour, parts.Byminute = nil, nil // they would overrule the new time of day
	}
	if at, err := ParseTime(typed, next.Location()); err == nil && s.LateDay() > 0 && at.Day() == next.Day() {
		parts.Bymonth, parts.Bymonthday = s.rule.Options.Bymonth, s.rule.Options.Bymonthday // only the time of day is new
	}
	return parts.RRuleString()
}
