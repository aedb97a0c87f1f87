package table

import (
	"context"
	"slices"
	"strings"
	"unicode"
)

// A survey is what all the cells of a column turn out to be.
type survey struct {
	numbers, dates, clocks int
	// notNumbers and notDates are the cells that would be lost if the column had that type.
	notNumbers, notDates tally
	placeholders         tally

	codes      int  // digits that a number would not keep
	codeWidth  int  // the length of all cells, if they are digits and have the same; else -1
	lettered   int  // such as A17
	fractions  bool // some number has a decimal mark for certain
	exponents  bool
	rounded    tally // such as 1.23457E+15
	units      map[string]int
	mark       evidence
	order      evidence
	ends       [2]spread // of the first and last parts of dates that have no long year
	timed      bool      // some date has a time of day
	zones      []string  // two at most
	currencies []string  // two at most, of cells that name only one
	worded     bool      // some text is no currency
	beyondCase bool      // has letters whose case SQLite does not know
}

// evidence is what cells show of the way to read their column.
type evidence struct {
	excluded ways // by some cell
	// doubts are the cells that read differently in the ways of each set.
	doubts [8]tally
}

// A spread is the range of some numbers.
type spread struct{ count, least, most int }

func (s *spread) add(n int) {
	if s.count++; s.count == 1 {
		s.least = n
	}
	s.least, s.most = min(s.least, n), max(s.most, n)
}

func (s spread) width() int { return s.most - s.least }

// excludeFarYears rules out an order by which dates fall on one day of the month in years far apart,
// as 03.03.26, 04.03.26 and 17.03.26 do with the year first.
func (s *survey) excludeFarYears() {
	const fewest, far = 3, 10
	switch first, last := s.ends[0], s.ends[1]; {
	case first.count < fewest:
	case first.width() > far && last.width() <= 1 && s.order.excluded&dayFirst == 0:
		s.order.excluded |= yearFirst
	case last.width() > far && first.width() <= 1 && first.least > 12 && s.order.excluded&yearFirst == 0:
		s.order.excluded |= dayFirst
	}
}

func (t *table) number(r, column int) (number, bool) {
	text, typed := t.typedCell(r, column)
	n, ok := parseNumber(text)
	if typed {
		n.ways = decimalPoint
	}
	return n, ok
}

func (t *table) survey(ctx context.Context, c *column) error {
	for i, r := range t.data {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if text, typed := t.typedCell(int(r), c.index); text != "" {
			c.see(t.rows[r].line, text, typed)
		}
	}
	c.excludeFarYears()
	return nil
}

func (s *survey) see(line int32, text string, typed bool) {
	if n, ok := parseNumber(text); ok {
		s.notDates.add(line, text)
		s.seeNumber(line, text, n, typed)
		return
	}
	if isPlaceholder(text) {
		s.placeholders.add(line, text)
		return
	}
	s.notNumbers.add(line, text)
	s.codeWidth = -1
	hasDigit := strings.ContainsFunc(text, isDigit)
	if hasDigit {
		if d, ok := parseDate(text); ok {
			s.seeDate(line, text, d, typed)
			return
		}
		if _, zone, ok := parseClock(text); ok && zone == "" {
			s.clocks++
		}
	}
	s.notDates.add(line, text)
	if s.worded = s.worded || !isCurrency(text); !s.worded && len(s.currencies) < 2 && !slices.Contains(s.currencies, text) {
		s.currencies = append(s.currencies, text)
	}
	if hasDigit && len(text) <= 20 && !strings.ContainsAny(text, " #") {
		s.lettered++
	}
	s.beyondCase = s.beyondCase || !isASCII(text) && strings.ContainsFunc(text, hasCaseBeyondASCII)
}

func hasCaseBeyondASCII(r rune) bool { return r > unicode.MaxASCII && unicode.SimpleFold(r) != r }

func (s *survey) seeNumber(line int32, text string, n number, typed bool) {
	s.numbers++
	if n.unit != "" && (len(s.units) < 10 || s.units[n.unit] > 0) {
		if s.units == nil {
			s.units = map[string]int{}
		}
		s.units[n.unit]++
	}
	if s.codeWidth == 0 && allDigits(text) {
		s.codeWidth = len(text)
	} else if s.codeWidth != len(text) || !allDigits(text) {
		s.codeWidth = -1
	}
	switch {
	case n.exponent > 10 && strings.Contains(text, "E+"):
		s.rounded.add(line, text)
	case n.isCode(text):
		s.codes++
	}
	s.exponents = s.exponents || n.exponent != 0
	s.fractions = s.fractions || n.ways != decimalPoint|decimalComma
	switch {
	case typed:
	case n.ambiguous():
		s.mark.doubts[n.ways].add(line, text)
	default:
		s.mark.excluded |= ^n.ways
	}
}

func (s *survey) seeDate(line int32, text string, d date, typed bool) {
	s.dates++
	s.timed = s.timed || d.clock != ""
	if d.zone != "" && len(s.zones) < 2 && !slices.Contains(s.zones, d.zone) {
		s.zones = append(s.zones, d.zone)
	}
	// A year in front, or a month's name, says nothing of how the other cells are meant.
	if typed || d.ways == yearFirst && !d.shortYear || strings.ContainsFunc(text[:min(len(text), 6)], unicode.IsLetter) {
		return
	}
	s.order.excluded |= ^d.ways
	if d.shortYear {
		s.ends[0].add(d.parts[0])
		s.ends[1].add(d.parts[2])
	}
	if d.ways&(d.ways-1) == 0 {
		return
	}
	for _, among := range []ways{dayFirst | monthFirst, dayFirst | yearFirst, monthFirst | yearFirst, anyOrder} {
		if d.ambiguous(among) {
			s.order.doubts[among].add(line, text)
		}
	}
}

const (
	anyMark  = decimalPoint | decimalComma
	anyOrder = dayFirst | monthFirst | yearFirst
)

// open returns the ways that the cells leave, or all of them if the cells contradict each other.
func (e *evidence) open(all ways) (open ways, mixed bool) {
	if open = all &^ e.excluded; open == 0 {
		return all, true
	}
	return open, false
}
