package numfmt

import (
	"math"
	"time"
)

// An Epoch is the day from which a workbook counts its dates.
type Epoch uint8

const (
	// From1900 takes 1 January 1900 as day 1, and counts a 29 February in that year.
	From1900 Epoch = iota
	// From1904 takes 1 January 1904 as day 0, as Excel for the Macintosh did.
	From1904
)

const (
	// LastDay is 31 December 9999, counted from 1900.
	LastDay = 2958465

	daySeconds = 24 * 60 * 60
	leapDay    = 60 // the 29 February that 1900 did not have
)

// Offset returns how much larger a date's number would be if it were counted from 1900.
func (e Epoch) Offset() float64 {
	if e == From1904 {
		return 1462
	}
	return 0
}

// unixDay is the number of 1 January 1970.
func (e Epoch) unixDay() float64 { return 25569 - e.Offset() }

// Time returns the moment that a cell's number stands for, in UTC and to the millisecond.
func (e Epoch) Time(days float64) (t time.Time, ok bool) {
	if days < 0 || days >= LastDay+1 {
		return time.Time{}, false
	}
	if e == From1900 && days < leapDay {
		days++
	}
	return time.UnixMilli(int64(math.Round((days - e.unixDay()) * daySeconds * 1000))).UTC(), true
}

// Days returns the number for what t's own clock shows, unless that is outside the calendar.
func (e Epoch) Days(t time.Time) (days float64, ok bool) {
	_, offset := t.Zone()
	days = (float64(t.UnixMilli())/1000+float64(offset))/daySeconds + e.unixDay()
	if e == From1900 && days < leapDay+1 {
		days--
	}
	return days, days >= 0 && days < LastDay+1
}
