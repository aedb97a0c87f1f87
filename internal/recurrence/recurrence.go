// Package recurrence reads the RFC 5545 rules by which events, reminders and routines repeat.
//
// A [Rule] goes by the letter of the standard, as other calendars will. A [Series] is
// for what Steward itself fires, and loses no time to a short month or a change of the clocks.
package recurrence

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"steward/internal/i18n"
)

const (
	maxRuleBytes = 200
	maxInterval  = 1000
)

// The library takes COUNT=0 for no end, and a last day for its first second.
var (
	countsNone = regexp.MustCompile(`COUNT=[+-]?0+\b`)
	untilDate  = regexp.MustCompile(`UNTIL=\d{8}\b`)
)

// A Rule gives a series of times. They keep the wall-clock time of the start's zone.
type Rule struct{ rule *rrule.RRule }

// Parse reads a rule such as "FREQ=WEEKLY;BYDAY=MO" that begins at start.
func Parse(text string, start time.Time) (Rule, error) {
	rule, err := parse(text, start)
	if err != nil {
		return Rule{}, i18n.Errorf("cannot repeat by %.100q (%w); write an RRULE such as FREQ=WEEKLY;BYDAY=MO", text, err)
	}
	return Rule{rule}, nil
}

func parse(text string, start time.Time) (*rrule.RRule, error) {
	if len(text) > maxRuleBytes {
		return nil, i18n.New("it is too long")
	}
	text = strings.TrimSuffix(strings.ToUpper(strings.Join(strings.Fields(text), "")), ";")
	if countsNone.MatchString(text) {
		return nil, i18n.New("COUNT must be 1 or more")
	}
	text = untilDate.ReplaceAllString(text, "${0}T235959")
	options, err := rrule.StrToROptionInLocation(text, start.Location())
	if err != nil {
		return nil, err
	}
	options.Dtstart = start
	if err := checkEnds(options); err != nil {
		return nil, err
	}
	return rrule.NewRRule(*options)
}

// checkEnds refuses the rules for which the library would search without end, or nearly so.
func checkEnds(o *rrule.ROption) error {
	excludes := func(values []int, value int) bool { return len(values) > 0 && !slices.Contains(values, value) }
	switch {
	case o.Freq == rrule.SECONDLY || len(o.Bysecond) > 0:
		return i18n.New("a reminder repeats once a minute at most")
	case o.Interval > maxInterval || o.Count < 0:
		return i18n.New("INTERVAL or COUNT is out of range")
	case o.Freq > rrule.WEEKLY && len(o.Bysetpos) > 0:
		return i18n.New("BYSETPOS needs a weekly, monthly or yearly rule")
	case o.Freq > rrule.DAILY && excludes(o.Byhour, o.Dtstart.Hour()),
		o.Freq > rrule.HOURLY && excludes(o.Byminute, o.Dtstart.Minute()):
		return i18n.New("the first time must fit BYHOUR and BYMINUTE")
	}
	return nil
}

// After returns the first time after t, or the zero time if the series has ended.
func (r Rule) After(t time.Time) time.Time { return r.rule.After(t, false) }

// String returns the rule in its standard spelling, without its start.
func (r Rule) String() string { return r.rule.OrigOptions.RRuleString() }
