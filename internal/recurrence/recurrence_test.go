package recurrence

import (
	"testing"
	"time"
)

func TestRuleKeepsTheWallClock(t *testing.T) {
	zone, _ := time.LoadLocation("Europe/Berlin")
	start := time.Date(2030, 3, 30, 17, 0, 0, 0, zone) // the clocks go forward that night
	rule, err := Parse("rrule:freq=daily; count=2;", start)
	if err != nil {
		t.Fatal(err)
	}
	next := rule.After(start)
	if next.Sub(start) != 23*time.Hour || !rule.After(next).IsZero() || rule.String() != "FREQ=DAILY;COUNT=2" {
		t.Errorf("%v gives %v, then %v", rule, next, rule.After(next))
	}
}

func TestLastDayIsIncluded(t *testing.T) {
	start := time.Date(2030, 1, 5, 17, 0, 0, 0, time.FixedZone("west", -5*3600))
	rule, err := Parse("FREQ=DAILY;UNTIL=20300106", start)
	if err != nil {
		t.Fatal(err)
	}
	if last := rule.After(start); last.Day() != 6 || !rule.After(last).IsZero() {
		t.Errorf("%v gives %v, then %v", rule, last, rule.After(last))
	}
}

func TestRulesWithoutEndAreRefused(t *testing.T) {
	for _, text := range []string{
		"FREQ=SECONDLY", "FREQ=HOURLY;INTERVAL=2;BYHOUR=1", "FREQ=MINUTELY;INTERVAL=2;BYMINUTE=1",
		"FREQ=MINUTELY;BYSETPOS=5", "FREQ=DAILY;INTERVAL=999999999999", "FREQ=DAILY;INTERVAL=-1", "weekly",
		"FREQ=DAILY;COUNT=0",
	} {
		if _, err := Parse(text, time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
