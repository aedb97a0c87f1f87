package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"
)

// The orders of a date's numbers, as [ways].
const (
	dayFirst ways = 1 << iota
	monthFirst
	yearFirst
)

// A date is a cell that reads as one, in one order or in several.
type date struct {
	ways      ways
	parts     [3]int
	shortYear bool
	clock     string // HH:MM:SS, or "" at midnight
	zone      string // as it is written
}

func parseDate(text string) (d date, ok bool) {
	if len(text) < 6 || len(text) > 64 {
		return d, false
	}
	if looksISO(text) {
		for i, digits := range [3]string{text[:4], text[5:7], text[8:]} {
			d.parts[i], _ = strconv.Atoi(digits) // they are digits
		}
		d.findOrders([3]int{4, 2, 2}, -1, false, '-')
		return d, d.ways != 0
	}
	if !isASCII(text) {
		text = strings.Map(plainSign, text)
	}
	if colon := strings.IndexByte(text, ':'); colon > 0 {
		start := len(strings.TrimRightFunc(text[:colon], isDigit))
		if d.clock, d.zone, ok = parseClock(text[start:]); !ok {
			return d, false
		}
		if text = strings.TrimSuffix(text[:start], "T"); d.clock == "00:00:00" {
			d.clock = ""
		}
	}
	var lengths [3]int
	var mark byte // between the first two parts
	count, named, spelt := 0, -1, false
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		value, length := 0, 0
		switch {
		case isDigit(r):
			for size = 0; size < len(text) && isDigit(text[size]); size++ {
				value = value*10 + int(text[size]-'0')
			}
			length = size
		case strings.ContainsRune("-/., '", r):
			if count == 1 && mark == 0 {
				mark = byte(r)
			}
		case strings.ContainsRune("年月日号년월일", r):
			spelt = true
		case unicode.IsLetter(r):
			size = len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
			month, known := dateWords()[strings.ToLower(text[:size])]
			if !known {
				return d, false
			}
			if month > 0 && named < 0 {
				named, value, length = count, month, 1
			} else if month > 0 {
				return d, false
			}
		default:
			return d, false
		}
		if text = text[size:]; length > 0 {
			if count == 3 || length > 4 {
				return d, false
			}
			d.parts[count], lengths[count] = value, length
			count++
		}
	}
	if count < 3 || named < 0 && !spelt && mark != '-' && mark != '/' && mark != '.' {
		return d, false
	}
	d.findOrders(lengths, named, spelt, mark)
	return d, d.ways != 0
}

// looksISO spots the commonest spelling, which has a quicker path.
func looksISO(text string) bool {
	return len(text) == len(time.DateOnly) && text[4] == '-' && text[7] == '-' && allDigits(text[:4]) && allDigits(text[5:7]) && allDigits(text[8:])
}

// findOrders sets the orders that the spelling allows, and that give a day of the calendar.
func (d *date) findOrders(lengths [3]int, named int, spelt bool, mark byte) {
	switch {
	case lengths[0] == 4, spelt:
		d.ways = yearFirst
	case named == 0:
		d.ways = monthFirst
	case named == 1:
		d.ways = dayFirst
	case named < 0 && lengths[0] == 2 && lengths[2] <= 2:
		d.ways = dayFirst | monthFirst | yearFirst
	case named < 0:
		d.ways = dayFirst | monthFirst
	}
	d.shortYear = lengths[0] != 4 && lengths[2] != 4
	for _, order := range []ways{dayFirst, monthFirst, yearFirst} {
		if d.ways&order == 0 {
			continue
		}
		y, m, day := arrange(d.parts, order)
		ly, lm, ld := arrange(lengths, order)
		if ly != 2 && (ly != 4 || y < 1000) || lm > 2 || ld > 2 || m < 1 || m > 12 || day < 1 ||
			day > 28 && time.Date(d.year(y), time.Month(m), day, 0, 0, 0, 0, time.UTC).Day() != day {
			d.ways &^= order
		}
	}
	if mark == '.' && d.ways&dayFirst != 0 { // no country writes the month first with dots
		d.ways &^= monthFirst
	}
}

func arrange(parts [3]int, order ways) (year, month, day int) {
	switch order {
	case dayFirst:
		return parts[2], parts[1], parts[0]
	case monthFirst:
		return parts[2], parts[0], parts[1]
	}
	return parts[0], parts[1], parts[2]
}

// year puts one of two digits between 1950 and 2049, as Windows does.
func (d date) year(written int) int {
	if d.shortYear {
		return 1950 + (written+50)%100
	}
	return written
}

// ambiguous reports whether the orders among these give different days.
func (d date) ambiguous(among ways) bool {
	var first [3]int
	for _, order := range []ways{dayFirst, monthFirst, yearFirst} {
		if d.ways&among&order != 0 {
			var day [3]int
			if day[0], day[1], day[2] = arrange(d.parts, order); first[1] != 0 && day != first {
				return true
			}
			first = day
		}
	}
	return false
}

// iso reads the date in the preferred order if it can be, and spells it as SQLite's functions need.
func (d date) iso(preferred ways) string {
	order := d.ways.choose(preferred)
	y, m, day := arrange(d.parts, order)
	text := time.Date(d.year(y), time.Month(m), day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	if d.clock != "" {
		text += " " + d.clock
	}
	return text
}

// choose returns one way: the preferred one if w has it, or else the first.
func (w ways) choose(preferred ways) ways {
	if w&preferred != 0 {
		w &= preferred
	}
	return w & -w
}

// parseClock reads a time such as 9:05, 9:05:30.5 PM or 21:05:30+01:00.
func parseClock(text string) (clock, zone string, ok bool) {
	var parts [3]int
	count := 0
	for more := true; more && count < 3; count++ {
		length := 0
		for ; length < min(len(text), 3) && isDigit(text[length]); length++ {
			parts[count] = parts[count]*10 + int(text[length]-'0')
		}
		if length != 2 && (length != 1 || count > 0) {
			return "", "", false
		}
		text, more = strings.CutPrefix(text[length:], ":")
	}
	if fraction, found := strings.CutPrefix(text, "."); found && count == 3 {
		text = strings.TrimLeftFunc(fraction, isDigit)
	}
	zone = strings.ToUpper(strings.TrimSpace(strings.ReplaceAll(text, ".", "")))
	if (strings.HasPrefix(zone, "AM") || strings.HasPrefix(zone, "PM")) && parts[0] <= 12 {
		if parts[0] %= 12; zone[0] == 'P' {
			parts[0] += 12
		}
		zone = strings.TrimSpace(zone[2:])
	}
	name := strings.TrimRight(zone, "+-0123456789: ")
	isZone := name == "" && (zone == "" || zone[0] == '+' || zone[0] == '-') || name == "Z" || len(name) <= 4 && len(name) > 2 && allLetters(name)
	if count < 2 || parts[0] > 23 || parts[1] > 59 || parts[2] > 59 || !isZone {
		return "", "", false
	}
	return fmt.Sprintf("%02d:%02d:%02d", parts[0], parts[1], parts[2]), zone, true
}

// dateWords gives the month of a name in English, German, French, Spanish, Italian, Portuguese or Dutch,
// and 0 for other words that a date may have.
var dateWords = sync.OnceValue(func() map[string]int {
	words := map[string]int{}
	for month, names := range []string{
		"st nd rd th er of de at um mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday sun sunday",
		"jan january januar jän jänner janv janvier ene enero gen gennaio janeiro januari",
		"feb february februar févr fév février febrero febbraio fev fevereiro februari",
		"mar march mär mrz märz mars marzo março mrt maart",
		"apr april avr avril abr abril aprile",
		"may mai mayo mag maggio maio mei",
		"jun june juni juin junio giu giugno junho",
		"jul july juli juil juillet julio lug luglio julho",
		"aug august août ago agosto augustus",
		"sep sept september septembre septiembre set settembre setembro",
		"oct october okt oktober octobre octubre ott ottobre out outubro",
		"nov november novembre noviembre novembro",
		"dec december dez dezember déc décembre dic diciembre dicembre dezembro",
	} {
		for name := range strings.FieldsSeq(names) {
			words[name] = month
		}
	}
	return words
})

// parseDayNumber reads 20260304, or a spreadsheet's count of days between 1954 and 2119.
func parseDayNumber(text string) (iso string, ok bool) {
	if day, err := time.Parse("20060102", text); err == nil {
		return day.Format(time.DateOnly), day.Year() >= 1900 && day.Year() < 2200
	}
	n, ok := parseNumber(text)
	if !ok || n.unit != "" {
		return "", false
	}
	days, _ := n.value(decimalPoint)
	if days < 20_000 || days > 80_000 {
		return "", false
	}
	at := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(days * float64(24*time.Hour))).Round(time.Second)
	return strings.TrimSuffix(at.Format(time.DateTime), " 00:00:00"), true
}

// namesDates reports whether a column's name says that it holds dates.
func namesDates(name string) bool {
	lower := strings.ToLower(name)
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains([]string{"date", "datetime", "timestamp", "when", "fecha", "buchungstag"}, word) || strings.HasSuffix(word, "datum") {
			return true
		}
	}
	return strings.HasSuffix(name, "Date") || strings.Contains(name, "日期") || strings.Contains(name, "日付") || strings.Contains(name, "年月日")
}
