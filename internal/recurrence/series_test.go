package recurrence

import (
	"strings"
	"testing"
	"time"

	"steward/protocol"
)

func berlin(t *testing.T, text string) time.Time {
	zone, _ := time.LoadLocation("Europe/Berlin")
	at, err := ParseTime(text, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// timesOf spells a reminder's first four times, with "end" if it has no more.
func timesOf(t *testing.T, r protocol.Reminder, layout string) string {
	series, err := NewSeries(r.At.UTC(), r.Repeat, r.Zone) // as it comes back from the database
	if err != nil {
		t.Fatal(err)
	}
	var times []string
	for at := range series.From(r.At.Add(-time.Second)) {
		if times = append(times, at.Format(layout)); len(times) == 4 {
			return strings.Join(times, ", ")
		}
	}
	return strings.Join(append(times, "end"), ", ")
}

func TestSeries(t *testing.T) {
	const clock, date = "2 15:04Z07", "2 Jan 06"
	for _, c := range []struct{ now, at, repeat, zone, layout, want string }{
		// Berlin's clocks skip 02:00 to 03:00 on 31 March 2030, and repeat 02:00 to 03:00 on 27 October.
		{"", "2030-03-30T09:00", "FREQ=DAILY", "", clock, "30 09:00+01, 31 09:00+02, 1 09:00+02, 2 09:00+02"},
		{"", "2030-10-26T09:00", "FREQ=DAILY", "", clock, "26 09:00+02, 27 09:00+01, 28 09:00+01, 29 09:00+01"},
		{"", "2030-03-30T02:30", "FREQ=DAILY", "", clock, "30 02:30+01, 31 03:30+02, 1 02:30+02, 2 02:30+02"},
		{"", "2030-10-26T02:30", "FREQ=DAILY", "", clock, "26 02:30+02, 27 02:30+02, 28 02:30+01, 29 02:30+01"},
		{"", "2030-03-30T02:30", "FREQ=DAILY;BYHOUR=2,3", "", clock, "30 02:30+01, 30 03:30+01, 31 03:30+02, 1 02:30+02"},
		{"2030-03-30T12:00", "2030-03-30T02:30", "FREQ=DAILY;COUNT=2", "", clock, "31 03:30+02, 1 02:30+02, end"},
		{"2030-03-30T12:00", "2030-03-30T02:30", "FREQ=DAILY", "", clock, "31 03:30+02, 1 02:30+02, 2 02:30+02, 3 02:30+02"},
		{"", "2030-10-27T01:30", "FREQ=HOURLY", "", clock, "27 01:30+02, 27 02:30+02, 27 02:30+01, 27 03:30+01"},
		{"", "2030-10-26T16:00", "FREQ=HOURLY;INTERVAL=8", "", clock, "26 16:00+02, 27 00:00+02, 27 08:00+01, 27 16:00+01"},
		{"", "2030-03-09T02:30", "FREQ=DAILY", "america/new york", clock, "9 02:30-05, 10 03:30-04, 11 02:30-04, 12 02:30-04"},
		{"", "2030-11-02T01:30", "FREQ=DAILY", "America/New_York", clock, "2 01:30-04, 3 01:30-04, 4 01:30-05, 5 01:30-05"},
		{"", "2030-09-07T00:00", "FREQ=DAILY", "America/Santiago", clock, "7 00:00-04, 8 01:00-03, 9 00:00-03, 10 00:00-03"},
		{"", "2030-10-27T02:30", "", "", "15:04Z07", "00:30Z, end"},

		{"", "2030-01-31T09:00", "FREQ=MONTHLY", "", date, "31 Jan 30, 28 Feb 30, 31 Mar 30, 30 Apr 30"},
		{"2030-02-01T00:00", "2030-01-31T09:00", "FREQ=MONTHLY", "", date, "28 Feb 30, 31 Mar 30, 30 Apr 30, 31 May 30"},
		{"", "2030-01-02T09:00", "FREQ=MONTHLY;BYMONTHDAY=30", "", date, "30 Jan 30, 28 Feb 30, 30 Mar 30, 30 Apr 30"},
		{"", "2030-02-02T09:00", "FREQ=MONTHLY;BYMONTHDAY=15,30,31", "", date, "15 Feb 30, 28 Feb 30, 15 Mar 30, 30 Mar 30"},
		{"", "2032-01-02T09:00", "FREQ=MONTHLY;BYMONTHDAY=-1", "", date, "31 Jan 32, 29 Feb 32, 31 Mar 32, 30 Apr 32"},
		{"", "2032-02-29T09:00", "FREQ=YEARLY;INTERVAL=2", "", date, "29 Feb 32, 28 Feb 34, 29 Feb 36, 28 Feb 38"},
		{"2032-03-01T00:00", "2032-02-29T09:00", "FREQ=YEARLY", "", date, "28 Feb 33, 28 Feb 34, 28 Feb 35, 29 Feb 36"},
		{"", "2030-01-31T09:00", "FREQ=MONTHLY;COUNT=3", "", date, "31 Jan 30, 28 Feb 30, 31 Mar 30, end"},
		{"", "2030-01-05T23:30", "FREQ=DAILY;UNTIL=20300106", "America/New_York", date, "5 Jan 30, 6 Jan 30, end"},
	} {
		if c.now == "" {
			c.now = "2030-01-01T00:00"
		}
		reminder, err := Begin(c.at, c.repeat, c.zone, berlin(t, c.now))
		if c.repeat == "" {
			reminder.Zone = "UTC"
		}
		if err != nil {
			t.Errorf("%+v: %v", c, err)
		} else if got := timesOf(t, reminder, c.layout); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestMinutesAreNotCountedFromTheStart(t *testing.T) {
	series, err := NewSeries(berlin(t, "2030-01-01T00:03"), "FREQ=MINUTELY;INTERVAL=5", "Europe/Berlin")
	if next := series.After(berlin(t, "2230-01-01T12:03")); err != nil || !next.Equal(berlin(t, "2230-01-01T12:08")) {
		t.Error(next, err)
	}
}

func TestAmend(t *testing.T) {
	stored := protocol.StoredReminder{
		Reminder: protocol.Reminder{Message: "Rent", At: berlin(t, "2030-01-31T09:00"), Repeat: "FREQ=MONTHLY;COUNT=3;BYHOUR=9", Zone: "Europe/Berlin"},
		Due:      berlin(t, "2030-02-28T09:00"),
	}
	for draft, want := range map[protocol.ReminderDraft]string{
		{Message: "Pay"}:         "31 Jan 09:00+01, 28 Feb 09:00+01, 31 Mar 09:00+02, end",
		{At: "2030-02-28T10:00"}: "28 Feb 10:00+01, 31 Mar 10:00+02, end",
		{At: "2030-02-15T10:00"}: "15 Feb 10:00+01, 15 Mar 10:00+01, end",
		{Zone: "Asia/Tokyo"}:     "28 Feb 09:00+09, 31 Mar 09:00+09, end",
		{Repeat: " None"}:        "28 Feb 09:00+01, end",
		{Zone: "CET"}:            "is not a time zone",
		{Message: " "}:           "the message must",
	} {
		var got string
		if changed, err := Amend(stored, draft, berlin(t, "2030-02-10T12:00")); err != nil {
			got = err.Error()
		} else {
			got = timesOf(t, changed, "2 Jan 15:04Z07")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v gives %s, want %s", draft, got, want)
		}
	}
}
