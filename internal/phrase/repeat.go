package phrase

import (
	"fmt"
	"slices"
	"time"

	"github.com/teambition/rrule-go"

	"steward/internal/i18n"
	"steward/internal/recurrence"
	"steward/internal/wallclock"
)

// timesInWords is how many times of day are spelled out.
const timesInWords = 12

var (
	// steps are a frequency's words for one step, and for several.
	steps = map[rrule.Frequency][2]i18n.Message{
		rrule.MINUTELY: {"every minute", "every %d minutes"},
		rrule.HOURLY:   {"every hour", "every %d hours"},
		rrule.DAILY:    {"every day", "every %d days"},
		rrule.WEEKLY:   {"every week", "every %d weeks"},
		rrule.MONTHLY:  {"every month", "every %d months"},
		rrule.YEARLY:   {"every year", "every %d years"},
	}
	weekdays = []i18n.Message{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
	months   = []i18n.Message{
		"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
	}
	places = map[int]i18n.Message{
		1: "the first %s", 2: "the second %s", 3: "the third %s", 4: "the fourth %s", 5: "the fifth %s",
		-1: "the last %s", -2: "the last %s but one",
	}
	workdays = []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR}
)

// Repeat says how something repeats from its first time on, as in "every week on Friday at 17:00", and names
// its zone if that is not the PC's. Of a single time, it says only what the clocks show in such a zone.
// A rule that words would leave any part out of is given as it is.
func Repeat(first time.Time, rule, zone string) string { return forUser().Repeat(first, rule, zone) }

// Repeat is like the function [Repeat].
func (v Voice) Repeat(first time.Time, rule, zone string) string {
	series, err := recurrence.NewSeries(first, rule, zone)
	if err != nil {
		return rule
	}
	words, said := v.series(series)
	if !said {
		words = rule
	}
	switch {
	case zone == "" || zone == wallclock.Zone().String():
		return words
	case rule == "":
		words = v.time(series.First())
	}
	return v.Sprintf("%s, %s time", words, zone)
}

func (v Voice) series(s recurrence.Series) (words string, said bool) {
	o, repeats := s.Parts()
	if !repeats || len(o.Byyearday)+len(o.Byweekno)+len(o.Byeaster) > 0 {
		return "", false
	}
	if words = v.Text(steps[o.Freq][0]); o.Interval > 1 {
		words = fmt.Sprintf(v.Text(steps[o.Freq][1]), o.Interval)
	}
	days, daysSaid := v.days(o, s.First())
	times, timesSaid := v.timesOfDay(o, s.First())
	if days != "" {
		words = words + v.on + days
	}
	if times != "" {
		words = words + v.at + times
	}
	if inYear := monthsOf(o, s.First()); lacks(inYear, s.LateDay()) {
		words = v.Sprintf("%s (on the last day of a month that is shorter)", words)
	}
	if o.Count > 0 {
		words = v.Sprintf("%s, %s in all", words, v.Count(o.Count, "time"))
	}
	if until := o.Until.In(s.First().Location()); until.Format("15:04") == "23:59" {
		words = v.Sprintf("%s, up to and including %s", words, v.day(until))
	} else if !o.Until.IsZero() {
		words = v.Sprintf("%s, until %s", words, v.time(until))
	}
	return words, daysSaid && timesSaid
}

// days names the days within one step, or nothing if a rule takes them all.
func (v Voice) days(o rrule.ROption, first time.Time) (words string, said bool) {
	dates, inYear := o.Bymonthday, monthsOf(o, first)
	switch {
	case len(o.Byweekday) > 0:
		words, said = v.weekdays(o)
		said = said && len(dates) == 0 && (o.Freq != rrule.YEARLY || inYear != nil)
	case len(o.Bysetpos) > 0:
		return "", false
	case len(dates) > 0:
		words, said = v.dates(dates)
	case o.Freq == rrule.WEEKLY:
		words, said = v.Text(weekdays[(first.Weekday()+6)%7]), true
	case o.Freq < rrule.WEEKLY:
		words, said = v.dates([]int{first.Day()})
	default:
		return "", inYear == nil
	}
	var names []string
	for _, month := range inYear {
		names = append(names, v.Text(months[month-1]))
	}
	if names != nil {
		return v.inMonths(words, v.List(names)), said
	}
	return words, said && o.Freq != rrule.YEARLY
}

func (v Voice) weekdays(o rrule.ROption) (words string, said bool) {
	isWorkweek := slices.Equal(o.Byweekday, workdays)
	if len(o.Bysetpos) > 0 {
		name, place := v.Text(weekdays[o.Byweekday[0].Day()]), places[o.Bysetpos[0]]
		if isWorkweek {
			name = v.Text("weekday")
		}
		simple := o.Freq == rrule.MONTHLY && len(o.Bysetpos) == 1 && len(o.Byhour) <= 1 && len(o.Byminute) <= 1
		return fmt.Sprintf(v.Text(place), name), simple && place != "" && (isWorkweek || len(o.Byweekday) == 1 && o.Byweekday[0].N() == 0)
	}
	if isWorkweek {
		return v.Text("weekdays"), true
	}
	var names []string
	for _, weekday := range o.Byweekday {
		name := v.Text(weekdays[weekday.Day()])
		switch place, known := places[weekday.N()]; {
		case o.Freq >= rrule.WEEKLY: // which takes no notice of a place
		case known:
			name = fmt.Sprintf(v.Text(place), name)
		case weekday.N() != 0:
			return "", false
		default:
			name = v.Sprintf("each %s", name)
		}
		names = append(names, name)
	}
	return v.List(names), true
}

func (v Voice) dates(dates []int) (words string, said bool) {
	var names []string
	for _, date := range dates {
		switch {
		case date == -1:
			names = append(names, v.Text("the last day"))
		case date < 0:
			return "", false
		default:
			names = append(names, v.date(date))
		}
	}
	return v.List(names), true
}

func (v Voice) timesOfDay(o rrule.ROption, first time.Time) (words string, said bool) {
	hours, minutes := o.Byhour, o.Byminute
	if o.Freq >= rrule.HOURLY {
		return "", len(hours)+len(minutes) == 0
	}
	if len(hours) == 0 {
		hours = []int{first.Hour()}
	}
	if len(minutes) == 0 {
		minutes = []int{first.Minute()}
	}
	var times []string
	for _, hour := range hours {
		for _, minute := range minutes {
			times = append(times, fmt.Sprintf("%02d:%02d", hour, minute))
		}
	}
	slices.Sort(times)
	return v.List(slices.Compact(times)), len(times) <= timesInWords
}

// monthsOf returns the months that a rule keeps to, or nil if it takes any.
func monthsOf(o rrule.ROption, first time.Time) []int {
	if o.Freq == rrule.YEARLY && len(o.Bymonth)+len(o.Bymonthday)+len(o.Byweekday) == 0 {
		return []int{int(first.Month())}
	}
	return o.Bymonth
}

// lacks reports whether one of the months, or with none any month, can be too short for a date.
func lacks(inYear []int, date int) bool {
	const commonYear = 2001
	return date > 0 && (inYear == nil || slices.ContainsFunc(inYear, func(month int) bool {
		return time.Date(commonYear, time.Month(month), date, 0, 0, 0, 0, time.UTC).Day() != date
	}))
}
