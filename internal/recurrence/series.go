package recurrence

import (
	"iter"
	"slices"
	"time"

	"github.com/teambition/rrule-go"

	"steward/internal/wallclock"
)

const (
	day = 24 * time.Hour
	// shortestMonth is the last day that every month has.
	shortestMonth = 28
)

// A Series is the times of a reminder or a routine, by the clocks of one zone.
//
// A time that the clocks skip comes as much later as they went forward, and one that they
// repeat comes the first time. A day that a month lacks is its last day.
type Series struct {
	first time.Time
	// rule is nil if there is only the first time.
	rule *rrule.RRule
}

// NewSeries returns the times from first on. Without a rule that is the only one, and without a zone they keep to the PC's.
func NewSeries(first time.Time, repeat, zone string) (Series, error) {
	location, err := LoadZone(zone, wallclock.Zone())
	if err != nil {
		return Series{}, err
	}
	return newSeries(first.In(location), repeat)
}

func newSeries(first time.Time, repeat string) (Series, error) {
	if repeat == "" {
		return Series{first: first}, nil
	}
	rule, err := Parse(repeat, first)
	return Series{first, rule.rule}, err
}

// First returns the time that the series begins at, in its zone.
func (s Series) First() time.Time { return s.first }

// Parts returns the rule as it was written, and false if there is none.
func (s Series) Parts() (rrule.ROption, bool) {
	if s.rule == nil {
		return rrule.ROption{}, false
	}
	return s.rule.OrigOptions, true
}

// After returns the first time after t, or the zero time if the series has ended.
func (s Series) After(t time.Time) time.Time {
	for at := range s.From(t) {
		return at
	}
	return time.Time{}
}

// From returns the times after t, in order.
func (s Series) From(t time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		for at := range s.near(t).all() {
			if at.After(t) && !yield(at) {
				return
			}
		}
	}
}

// near leaves out most of the times before t where that takes no counting: a year has half a million minutes.
func (s Series) near(t time.Time) Series {
	if parts, repeats := s.Parts(); repeats && isStopwatch(parts) && parts.Count == 0 && t.After(s.first) {
		step := time.Hour
		if parts.Freq == rrule.MINUTELY {
			step = time.Duration(max(parts.Interval, 1)) * time.Minute
		}
		s.first = s.first.Add(t.Sub(s.first).Truncate(step))
	}
	return s
}

func (s Series) all() iter.Seq[time.Time] {
	if s.rule == nil {
		return slices.Values([]time.Time{s.first})
	}
	return func(yield func(time.Time) bool) {
		parts, zone := s.rule.OrigOptions, s.first.Location()
		if isStopwatch(parts) {
			zone = time.FixedZone(s.first.Zone())
		}
		start, count := s.start(zone), 0
		var last time.Time
		for wall := range s.walls(start) {
			at := instant(wall, zone).In(s.first.Location())
			if wall.Equal(start) {
				at = s.first // which may be in the second run of an hour
			}
			if !parts.Until.IsZero() && at.After(parts.Until) {
				return
			}
			if !at.After(last) {
				continue // a skipped time has been put off to this one, or beyond
			}
			if last, count = at, count+1; !yield(at) || count == parts.Count {
				return
			}
		}
	}
}

// isStopwatch reports whether a rule only counts off short steps, and so should go on through an hour that is repeated.
func isStopwatch(o rrule.ROption) bool {
	short := o.Freq == rrule.HOURLY && o.Interval <= 1 || o.Freq == rrule.MINUTELY && o.Interval <= 60
	return short && !namesDays(o) && len(o.Bymonth)+len(o.Byhour)+len(o.Byminute) == 0
}

func namesDays(o rrule.ROption) bool {
	return len(o.Byweekday)+len(o.Bymonthday)+len(o.Byyearday)+len(o.Byweekno)+len(o.Byeaster) > 0
}

// start returns the first time as the clocks show it or, if it stands for one that they skipped, as that.
func (s Series) start(zone *time.Location) time.Time {
	skipped := wallOf(s.first.In(time.FixedZone(s.first.Add(-day).Zone())))
	if slices.Contains(s.rule.OrigOptions.Byhour, skipped.Hour()) && instant(skipped, zone).Equal(s.first) {
		return skipped
	}
	return wallOf(s.first)
}

// walls returns what the clocks show at each time, without end. The library works
// in UTC here, since it leaves a skipped or repeated time to chance.
func (s Series) walls(start time.Time) iter.Seq[time.Time] {
	parts := s.rule.OrigOptions
	parts.Dtstart, parts.Count, parts.Until = start, 0, time.Time{}
	days, latest := s.rule.Options.Bymonthday, s.LateDay()
	if latest > 0 {
		parts.Bymonth, parts.Bymonthday = s.rule.Options.Bymonth, append(slices.Clone(days), -1)
	}
	return func(yield func(time.Time) bool) {
		rule, err := rrule.NewRRule(parts)
		if err != nil {
			return // Parse has passed these parts
		}
		next := rule.Iterator()
		for wall, more := next(); more; wall, more = next() {
			wanted := latest == 0 || wall.Day() < latest || slices.Contains(days, wall.Day()) || slices.Contains(days, -1)
			if wanted && !yield(wall) {
				return
			}
		}
	}
}

// LateDay returns the rule's latest day of the month if some months lack it, and their last day stands in. Otherwise it is 0.
func (s Series) LateDay() int {
	if s.rule == nil {
		return 0
	}
	o := s.rule.Options
	if len(o.Bymonthday) == 0 || len(o.Byweekday)+len(o.Bysetpos) > 0 || slices.Max(o.Bymonthday) <= shortestMonth {
		return 0
	}
	return slices.Max(o.Bymonthday)
}

// ruleFrom spells the rule for the same series, begun at one of its later times and with count
// times to go. What the rule took from the first time is written out if at would not give it.
func (s Series) ruleFrom(at time.Time, count int) string {
	parts := s.rule.OrigOptions
	parts.Count = count
	if s.LateDay() > 0 && at.Day() != s.first.Day() {
		parts.Bymonth, parts.Bymonthday = s.rule.Options.Bymonth, s.rule.Options.Bymonthday
	}
	if parts.Freq < rrule.HOURLY && len(parts.Byhour) == 0 && at.Hour() != s.first.Hour() {
		parts.Byhour = []int{s.first.Hour()}
	}
	return parts.RRuleString()
}

// wallOf returns what t's clocks show, as a time in UTC.
func wallOf(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// instant returns when the clocks of a zone show wall, as RFC 5545 reads a local time:
// by the offset before a change, if they show it twice or never.
func instant(wall time.Time, zone *time.Location) time.Time {
	byOffsetAt := func(t time.Time) time.Time {
		_, offset := t.In(zone).Zone()
		return wall.Add(-time.Duration(offset) * time.Second).In(zone)
	}
	before, after := byOffsetAt(wall.Add(-day)), byOffsetAt(wall.Add(day))
	if !wallOf(before).Equal(wall) && wallOf(after).Equal(wall) {
		return after
	}
	return before
}
