package numfmt

import (
	"fmt"
	"math"
	"strconv"
	"strings"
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
	daySeconds = 24 * 60 * 60
	lastDay    = 2958465 // 31 December 9999
	leapDay    = 60      // the 29 February that 1900 did not have
)

// unixDay is the number of 1 January 1970.
func (e Epoch) unixDay() float64 {
	if e == From1904 {
		return 24107
	}
	return 25569
}

// Time returns the moment that a cell's number stands for, in UTC and to the millisecond.
func (e Epoch) Time(days float64) (t time.Time, ok bool) {
	if !(days >= 0 && days < lastDay+1) {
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
	return days, days >= 0 && days < lastDay+1
}

// moment shows days by a section that has a date or a time in it.
func (s *section) moment(days float64, epoch Epoch) string {
	if days < 0 && !s.has(calendar) {
		return "-" + s.moment(-days, epoch)
	}
	places := min(count(s.tokens, digit), 3)
	seconds := Round(days*daySeconds, places)
	t, ok := epoch.Time(seconds / daySeconds)
	if !ok {
		return General(days) // where Excel fills the cell with #
	}
	var shown strings.Builder
	thousandths := fmt.Sprintf("%03d", t.Nanosecond()/1e6)
	for _, token := range s.tokens {
		text := token.text
		switch token.kind {
		case calendar:
			text = datePart(text, t)
		case minute:
			text = padded(t.Minute(), text)
		case clock:
			text = clockPart(text, t, s.has(meridiem))
		case elapsed:
			unit := [...]float64{3600, 60, 1}[strings.IndexByte("hms", text[0])]
			text = padded(int(seconds/unit), text)
		case meridiem:
			text = strings.Split(text, "/")[t.Hour()/12]
			if len(text) == 2 {
				text = strings.ToUpper(text)
			}
		case digit:
			text, thousandths = thousandths[:1], thousandths[1:]+"0"
		}
		shown.WriteString(text)
	}
	return shown.String()
}

func datePart(code string, t time.Time) string {
	switch code {
	case "y", "yy":
		return t.Format("06")
	case "m", "mm":
		return padded(int(t.Month()), code)
	case "mmm":
		return t.Format("Jan")
	case "mmmmm":
		return t.Month().String()[:1]
	case "d", "dd":
		return padded(t.Day(), code)
	case "ddd":
		return t.Format("Mon")
	case "aaa":
		return string([]rune("日一二三四五六")[t.Weekday()])
	case "aaaa":
		return "星期" + datePart("aaa", t)
	}
	switch code[0] {
	case 'm':
		return t.Month().String()
	case 'd':
		return t.Weekday().String()
	case 'g': // the name of an era, whose year is shown as the common one
		return ""
	}
	return t.Format("2006")
}

func clockPart(code string, t time.Time, twelveHours bool) string {
	switch {
	case code[0] == 's':
		return padded(t.Second(), code)
	case twelveHours:
		return padded((t.Hour()+11)%12+1, code)
	}
	return padded(t.Hour(), code)
}

func padded(n int, code string) string {
	if n < 10 && len(code) > 1 {
		return "0" + strconv.Itoa(n)
	}
	return strconv.Itoa(n)
}
