package plugins

import (
	"testing"
	"time"

	"steward/internal/capability"
)

type clock struct {
	capability.View
	now time.Time
}

func (c clock) Now() time.Time { return c.now }

func TestReminderTimes(t *testing.T) {
	zone, _ := time.LoadLocation("Europe/Berlin")
	view := clock{now: time.Date(2030, 3, 29, 12, 0, 0, 0, zone)}
	for args, want := range map[reminderArgs]string{
		{At: "2030-03-29T17:00"}:                                 "2030-03-29T16:00:00Z",
		{At: " 2030-03-29 17:00:30 "}:                            "2030-03-29T16:00:30Z",
		{At: "2030-03-29t17:00:00.5z"}:                           "2030-03-29T17:00:00Z",
		{At: "2030-03-29T17:00-0500"}:                            "2030-03-29T22:00:00Z",
		{At: "2030-04-01T17:00"}:                                 "2030-04-01T15:00:00Z",
		{At: "2030-03-29T09:00", Repeat: "FREQ=DAILY"}:           "2030-03-30T08:00:00Z",
		{At: "2030-03-29T17:00", Repeat: "FREQ=WEEKLY;BYDAY=MO"}: "2030-04-01T15:00:00Z",
		{At: "2030-03-29T09:00"}:                                 "refused",
		{At: "2030-03-31T02:30"}:                                 "refused", // the clocks skip it
		{At: "2030-03-30"}:                                       "refused",
		{At: "03/04/2030 17:00"}:                                 "refused",
		{At: "2030-03-28T09:00", Repeat: "FREQ=DAILY;COUNT=1"}:   "refused",
	} {
		args.Message = "Tea"
		got := "refused"
		if effects, err := prepareReminder(view, args); err == nil {
			got = effects[0].Reminder.At.UTC().Format(time.RFC3339)
		}
		if got != want {
			t.Errorf("%+v gives %s, want %s", args, got, want)
		}
	}
}
