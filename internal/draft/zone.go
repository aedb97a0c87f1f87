package draft

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// zoneYears is how far a zone is followed. In that time each date falls on every weekday.
const zoneYears = 28

// A shift is a change of the clocks.
type shift struct {
	// wall is its time on the clocks before it.
	wall     time.Time
	from, to string // offsets
	summer   bool
}

// timeZone describes the zone of start from the year before it on. Shifts that follow a yearly
// rule are given by that rule, as calendar programs write and expect them.
func timeZone(id string, start time.Time) []string {
	first := time.Date(start.Year()-1, time.January, 1, 0, 0, 0, 0, start.Location())
	shifts, ruled := shiftsFrom(first), map[int]bool{}
	lines := []string{"BEGIN:VTIMEZONE", "TZID:" + id}
	if len(shifts) == 0 || shifts[0].wall.After(start) {
		lines = append(lines, shift{first, offset(first), offset(first), false}.observance("")...)
	}
	for i, s := range shifts {
		if ruled[i] {
			continue
		}
		var series []shift
		for j := i; j < len(shifts); j += 2 {
			series = append(series, shifts[j])
		}
		rule := yearlyRule(series, first.Year()+zoneYears-1)
		for j := i; rule != "" && j < len(shifts); j += 2 {
			ruled[j] = true
		}
		lines = append(lines, s.observance(rule)...)
	}
	return append(lines, "END:VTIMEZONE")
}

func offset(t time.Time) string { return t.Format("-0700") }

func shiftsFrom(t time.Time) (shifts []shift) {
	for last := t.AddDate(zoneYears, 0, 0); ; {
		_, end := t.ZoneBounds()
		if end.IsZero() || !end.Before(last) {
			return shifts
		}
		if !end.After(t) { // as on the last day of a leap year
			end = t.Add(24 * time.Hour)
		}
		if name, seconds := t.Zone(); offset(end) != offset(t) {
			shifts = append(shifts, shift{end.In(time.FixedZone(name, seconds)), offset(t), offset(end), end.IsDST()})
		}
		t = end
	}
}

// yearlyRule returns the rule that gives a shift in each year up to the last, or "" if there is none.
func yearlyRule(series []shift, lastYear int) string {
	const likeness = "Jan Mon 15:04"
	first, inLastWeek := series[0], true
	var days []int
	for i, s := range series {
		if s.wall.Year() != first.wall.Year()+i || s.from != first.from || s.to != first.to || s.wall.Format(likeness) != first.wall.Format(likeness) {
			return ""
		}
		days, inLastWeek = append(days, s.wall.Day()), inLastWeek && s.wall.AddDate(0, 0, 7).Month() != s.wall.Month()
	}
	rule, weekday := fmt.Sprintf("FREQ=YEARLY;BYMONTH=%d;BYDAY=", first.wall.Month()), strings.ToUpper(first.wall.Weekday().String()[:2])
	switch earliest, latest := slices.Min(days), slices.Max(days); {
	case len(series) < 7 || first.wall.Year()+len(series) <= lastYear || latest-earliest > 6:
		return ""
	case inLastWeek:
		return rule + "-1" + weekday
	case (earliest-1)/7 == (latest-1)/7:
		return fmt.Sprint(rule, (earliest-1)/7+1, weekday)
	default: // as Israel's Friday before the last Sunday
		slices.Sort(days)
		return rule + weekday + ";BYMONTHDAY=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Compact(days)), "[]"), " ", ",")
	}
}

func (s shift) observance(rule string) []string {
	kind := "STANDARD"
	if s.summer {
		kind = "DAYLIGHT"
	}
	lines := []string{"BEGIN:" + kind, "DTSTART:" + s.wall.Format(timeLayout), "TZOFFSETFROM:" + s.from, "TZOFFSETTO:" + s.to}
	if rule != "" {
		lines = append(lines, "RRULE:"+rule)
	}
	return append(lines, "END:"+kind)
}
