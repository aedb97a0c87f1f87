package plugins

import (
	"strings"
	"time"
	"unicode/utf8"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/recurrence"
	"steward/protocol"
)

const (
	maxMessageLength = 2000
	// pastGrace lets "in a few seconds" through, though the model took longer than that to say it.
	pastGrace = time.Minute
)

type reminderArgs struct {
	Message string `json:"message"`
	At      string `json:"at" jsonschema_description:"Local time, such as 2030-01-31T17:00, or RFC 3339"`
	Repeat  string `json:"repeat,omitempty" jsonschema_description:"Empty for a single reminder, or an RRULE"`
}

func init() {
	register(capability.Spec[reminderArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scheduler_create",
			Description: "Set a reminder, which the user gets as a notification at that time.",
			Title:       "Set a reminder",
			About:       "Remind you at a time, once or repeatedly.",
			Group:       capability.Reminders,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: prepareReminder,
	})
}

func prepareReminder(view capability.View, args reminderArgs) (effects, error) {
	if err := checkMessage(args.Message); err != nil {
		return nil, err
	}
	now := view.Now()
	at, err := parseTime(args.At, now.Location())
	if err != nil {
		return nil, err
	}
	reminder := protocol.Reminder{Message: args.Message, At: at}
	earliest := now.Add(-pastGrace)
	switch {
	case args.Repeat != "" && at.After(now.AddDate(-1, 0, 0)):
		rule, err := recurrence.Parse(args.Repeat, at.In(now.Location()))
		if err != nil {
			return nil, err
		}
		if reminder.At, reminder.Repeat = rule.After(earliest), rule.String(); reminder.At.IsZero() {
			return nil, i18n.New(`"repeat" gives no time in the future`)
		}
	case at.Before(earliest):
		return nil, i18n.Errorf("%s has passed, since it is now %s; give a later time", args.At, now.Format(time.RFC3339))
	}
	return effects{capability.Remind(reminder)}, nil
}

func checkMessage(message string) error {
	if strings.TrimSpace(message) == "" || utf8.RuneCountInString(message) > maxMessageLength {
		return i18n.Errorf("the message must have between 1 and %d characters", maxMessageLength)
	}
	return nil
}

func parseTime(text string, zone *time.Location) (time.Time, error) {
	spelled := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, clock := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		for _, offset := range []string{"Z07:00", "Z0700", ""} {
			at, err := time.ParseInLocation(clock+offset, spelled, zone)
			if err != nil {
				continue
			}
			if wall, _ := time.Parse(clock+offset, spelled); at.Format(clock) != wall.Format(clock) {
				return at, i18n.Errorf("%s does not exist here, since the clocks go forward then; give another time", text)
			}
			return at, nil
		}
	}
	return time.Time{}, i18n.Errorf("%.100q is not a date with a time; write it as 2030-01-31T17:00", text)
}
