package phrase

import (
	"testing"
	"time"

	"steward/internal/i18n"
)

func TestRepeatInWords(t *testing.T) {
	t.Setenv("TZ", "Europe/Berlin")
	const shorter = " (on the last day of a month that is shorter)"
	first := time.Date(2030, 1, 31, 8, 0, 0, 0, time.UTC)
	for rule, want := range map[string]string{
		"":                                              "",
		"FREQ=MINUTELY;INTERVAL=20":                     "every 20 minutes",
		"FREQ=DAILY;BYHOUR=9,21;COUNT=6":                "every day at 09:00 and 21:00, 6 times in all",
		"FREQ=DAILY;UNTIL=20300305":                     "every day at 09:00, up to and including Tue 5 Mar 2030",
		"FREQ=DAILY;UNTIL=20300305T000000Z":             "every day at 09:00, until Tue 5 Mar 2030, 01:00",
		"FREQ=WEEKLY;INTERVAL=2":                        "every 2 weeks on Thursday at 09:00",
		"FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR":              "every week on weekdays at 09:00",
		"FREQ=MONTHLY":                                  "every month on the 31st at 09:00" + shorter,
		"FREQ=MONTHLY;BYMONTHDAY=1,-1":                  "every month on the 1st and the last day at 09:00",
		"FREQ=MONTHLY;BYDAY=2TU":                        "every month on the second Tuesday at 09:00",
		"FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1": "every month on the last weekday at 09:00",
		"FREQ=YEARLY":                                   "every year on the 31st of January at 09:00",
		"FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29":           "every year on the 29th of February at 09:00" + shorter,
		"FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13":           "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13",
		"FREQ=YEARLY;BYWEEKNO=3":                        "FREQ=YEARLY;BYWEEKNO=3",
	} {
		if got := Repeat(first, rule, "Europe/Berlin"); got != want {
			t.Errorf("%s is %q, want %q", rule, got, want)
		}
	}
	if got := Repeat(first, "", "Asia/Tokyo"); got != "Thu 31 Jan 2030, 17:00, Asia/Tokyo time" {
		t.Error(got)
	}
	i18n.Use(i18n.Chinese)
	defer i18n.Use(i18n.English)
	if got := Repeat(first, "FREQ=YEARLY;COUNT=2", "Asia/Tokyo"); got != "每年的一月 31 日 17:00，共 2 次，Asia/Tokyo 时间" {
		t.Error(got)
	}
}
