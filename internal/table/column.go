package table

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"steward/internal/i18n"
)

// A kind is the type of a column.
type kind uint8

const (
	texts kind = iota
	codes      // digits that stay text
	wholes
	reals
	dates
	dayNumbers // dates that are written as 20260304 or 46085
	clocks
)

type column struct {
	survey
	name  string
	index int // in the grid
	kind  kind
	way   ways   // for cells that can be read in several
	unit  string // that all numbers share
	pad   int    // the digits that codes are brought to
	exact bool   // its codes are compared with their leading zeros
	used  bool   // by the query
	notes []Note
}

const ambiguous i18n.ForModel = "AMBIGUOUS: "

func (c *column) note(format string, args ...any) {
	c.notes = append(c.notes, warning(format, args...))
}

func (c *column) remark(format string, args ...any) {
	c.notes = append(c.notes, remark(format, args...))
}

// settle gives a surveyed column its type.
func (t *table) settle(c *column) {
	mostlyNumbers := c.numbers > c.notNumbers.count
	switch {
	case slices.ContainsFunc(t.AsText, func(name string) bool { return strings.EqualFold(strings.Trim(name, `" `), c.name) }):
		return
	case namesCodes(c.name) && (c.dates > 0 || c.mayHaveFractions()):
		return
	case c.dates > c.notDates.count:
		t.settleDates(c)
	case c.clocks > 0 && c.clocks == c.notDates.count:
		c.kind = clocks
	case c.numbers > 0 && c.notNumbers.count == 0 && namesDates(c.name) && t.allDayNumbers(c):
		c.kind = dayNumbers
		c.note("its numbers are read as dates: %s.%s", c.notDates, i18n.ForModel(" To keep them, name the column in as_text."))
	case mostlyNumbers && c.codes > 0 && !c.fractions:
		c.kind, c.exact = codes, t.zerosMatter(c)
	case mostlyNumbers && (c.fractions || c.lettered == 0) && c.hasOneMeasure():
		t.settleNumbers(c)
	case c.notNumbers.count > 0 && c.numbers*2 >= c.notNumbers.count:
		c.note("it is text, and sorts as text, because of %s.", c.notNumbers)
	}
	if c.rounded.count > 0 {
		c.note("a spreadsheet may have cut off the last digits of %s.", c.rounded)
	}
	if c.kind >= wholes && c.placeholders.count > 0 {
		c.remark("read as empty (NULL): %s.", c.placeholders)
	}
}

func (t *table) allDayNumbers(c *column) bool {
	return !slices.ContainsFunc(t.data, func(r int32) bool {
		text := t.cell(int(r), c.index)
		_, ok := parseDayNumber(text)
		return !ok && !isPlaceholder(text)
	})
}

// hasOneMeasure is false of a column such as "12 Main", "7 Oak", or "3 kg", "500 g".
func (c *column) hasOneMeasure() bool {
	for unit := range c.units {
		if len(c.units) > 1 && unit != "%" && !isCurrency(unit) && !strings.Contains(unit, " ") {
			return false
		}
	}
	return true
}

func (t *table) settleNumbers(c *column) {
	usual := decimalPoint
	if t.delimiter == ';' {
		usual = decimalComma
	}
	option := map[string]ways{"point": decimalPoint, "comma": decimalComma}[t.Decimal]
	if option == 0 && t.delimiter != ';' && strings.ContainsFunc(c.name, isEastAsian) {
		option = decimalPoint
	}
	doubts, model := t.choose(c, anyMark, option, usual, func(c *column) *evidence {
		if c.numbers > c.notNumbers.count {
			return &c.mark
		}
		return &evidence{}
	})
	switch mark := map[ways]i18n.Message{decimalPoint: "decimal point", decimalComma: "decimal comma"}[c.way]; {
	case model != nil:
		c.remark("read with a %s, as column %q is: %s.%s", mark, model.name, doubts, i18n.ForModel(" If that is wrong, set decimal."))
	case doubts.count > 0:
		c.note("%sthe mark in %s may set off decimals or thousands. It is read with a %s.%s", ambiguous, doubts, mark,
			i18n.ForModel(` To choose, set decimal to "point" or "comma"; ask the user if nothing tells.`))
	}

	c.kind = wholes
	if c.mayHaveFractions() && slices.ContainsFunc(t.data, func(r int32) bool {
		n, ok := t.number(int(r), c.index)
		x, places := n.value(c.way)
		return ok && (places > 0 || math.Abs(x) >= 1e15)
	}) {
		c.kind = reals
	}
	units := slices.Sorted(maps.Keys(c.units))
	if signs := t.signs[c.index]; len(signs) > 1 {
		c.note("its amounts are formatted in several currencies, such as %s, and are not converted.", strings.Join(signs, " / "))
	}
	if len(units) == 1 && (c.units[units[0]] == c.numbers || isCurrency(units[0])) {
		c.unit = units[0]
	} else if len(units) > 0 {
		c.note("not all its numbers have the same unit: some have %s.%s", strings.Join(units, " / "), i18n.ForModel(" To see each, name the column in as_text."))
	}
	if c.notNumbers.count > 0 {
		c.note("no number, so empty (NULL) and in no sum: %s.%s", c.notNumbers, i18n.ForModel(" To see them, name the column in as_text."))
	}
}

// isEastAsian is true of the scripts whose countries have no decimal comma.
func isEastAsian(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func (c *column) mayHaveFractions() bool {
	return c.fractions || c.mark.doubts[anyMark].count > 0 || c.exponents
}

func (t *table) settleDates(c *column) {
	c.kind = dates
	option := map[string]ways{"dmy": dayFirst, "mdy": monthFirst, "ymd": yearFirst}[t.Dates]
	doubts, model := t.choose(c, anyOrder, option, dayFirst, func(c *column) *evidence {
		if c.dates > c.notDates.count {
			return &c.order
		}
		return &evidence{}
	})
	switch order := map[ways]string{dayFirst: "dmy", monthFirst: "mdy", yearFirst: "ymd"}[c.way]; {
	case model != nil:
		c.remark("read in the same order as column %q is: %s.%s", model.name, doubts,
			i18n.ForModel(` That is dates "`+order+`". If that is wrong, set dates.`))
	case doubts.count > 0:
		d, _ := parseDate(doubts.places[0].text)
		c.note("%sthe order of day, month and year is open in %s. The first is read as %s.%s", ambiguous, doubts, d.iso(c.way),
			i18n.ForModel(` That is dates "`+order+`". To choose, set dates to "dmy", "mdy" or "ymd"; ask the user if nothing tells.`))
	}
	if len(c.zones) > 1 {
		c.note("its times are as written, though their zones differ: %s.", strings.Join(c.zones, " / "))
	}
	if c.notDates.count > 0 {
		c.note("no date, so empty (NULL): %s.%s", c.notDates, i18n.ForModel(" To see them, name the column in as_text."))
	}
}

// choose sets the way to read a column: by its own cells, or else the option, another column, or what is usual.
// For the last two, it returns the cells that are in doubt. The model is that other column.
func (t *table) choose(c *column, all, option, usual ways, of func(*column) *evidence) (doubts tally, model *column) {
	open, mixed := of(c).open(all)
	c.way = open.choose(cmp.Or(open&option, usual))
	if doubts = of(c).doubts[open]; doubts.count == 0 || open&option != 0 {
		return tally{}, nil
	}
	for _, other := range t.columns {
		if theirs, _ := of(other).open(all); theirs&(theirs-1) == 0 && open&theirs != 0 && !mixed {
			open, model = theirs, cmp.Or(model, other)
		} else if theirs&open == 0 && model != nil {
			return doubts, nil // the other columns disagree
		}
	}
	if model != nil {
		c.way = open
	}
	return doubts, model
}

func (c *column) describe() string {
	name := [...]string{"text", "text (digits; zeros kept)", "integer", "real", "date", "date", "time"}[c.kind]
	switch c.unit {
	case "":
		return name
	case "%":
		return name + " (5% is 0.05)"
	}
	return name + " (" + c.unit + ")"
}
