package formula

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"steward/internal/workbook/numfmt"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds. Those from Number to Bool are in the order in which Excel sorts them.
const (
	Blank Kind = iota
	Number
	Text
	Bool
	Error
	// Unknown is the value of a formula that could not be computed.
	Unknown
)

// A Value is what a cell holds or a formula gives. A Bool is the Number 1 or 0, and an Error is its Text.
type Value struct {
	Kind   Kind
	Number float64
	Text   string

	grid *grid // makes it a range or an array, which only a part of a formula can be
}

var (
	errValue     = Value{Kind: Error, Text: "#VALUE!"}
	errDivision  = Value{Kind: Error, Text: "#DIV/0!"}
	errNumber    = Value{Kind: Error, Text: "#NUM!"}
	errReference = Value{Kind: Error, Text: "#REF!"}
	errMissing   = Value{Kind: Error, Text: "#N/A"}
)

const maxTextLength = 32767

func number(x float64) Value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return errNumber
	}
	return Value{Kind: Number, Number: x + 0} // adding turns -0 into 0
}

func integer(n int) Value { return number(float64(n)) }

func text(s string) Value {
	if len(s) > maxTextLength && utf8.RuneCountInString(s) > maxTextLength {
		return errValue
	}
	return Value{Kind: Text, Text: s}
}

func truth(holds bool) Value {
	if holds {
		return Value{Kind: Bool, Number: 1}
	}
	return Value{Kind: Bool}
}

func (v Value) failed() bool { return v.Kind >= Error }

// whole returns the number without its fraction, within what any count or position can be.
func (v Value) whole() int { return int(max(-1e9, min(v.Number, 1e9))) }

// asNumber returns a Number or a failure.
func (e *evaluator) asNumber(v Value) Value {
	switch v.Kind {
	case Blank, Bool:
		return number(v.Number)
	case Text:
		if x, ok := e.readNumber(v.Text); ok {
			return number(x)
		}
		if looksLocal(v.Text) {
			return e.giveUp()
		}
		return errValue
	}
	return v
}

// readNumber reads what is the same number in every country's Excel, given a decimal point.
func (e *evaluator) readNumber(s string) (float64, bool) {
	s = strings.TrimSpace(s)
	if !startsWithAny(s, "0123456789+-.") {
		return 0, false
	}
	if digits, percent := strings.CutSuffix(s, "%"); strings.Trim(digits, "0123456789+-.eE") == "" {
		if x, err := strconv.ParseFloat(digits, 64); err == nil && percent {
			return x / 100, true
		} else if err == nil {
			return x, true
		}
	}
	if t, err := time.Parse(time.DateOnly, s); err == nil {
		return e.Epoch.Days(t)
	}
	return 0, false
}

// looksLocal reports whether text may be a number or a date by the reader's regional settings.
func looksLocal(s string) bool { return strings.ContainsAny(s, "0123456789") }

// asText returns a Text or a failure.
func asText(v Value) Value {
	switch {
	case v.Kind == Blank:
		return text("")
	case v.Kind == Number:
		return text(numfmt.Plain(v.Number))
	case v.Kind == Bool && v.Number != 0:
		return text("TRUE")
	case v.Kind == Bool:
		return text("FALSE")
	}
	return v
}

// asTruth returns a Bool or a failure.
func asTruth(v Value) Value {
	switch {
	case v.failed():
		return v
	case v.Kind != Text:
		return truth(v.Number != 0)
	case strings.EqualFold(v.Text, "TRUE") || strings.EqualFold(v.Text, "FALSE"):
		return truth(len(v.Text) == len("TRUE"))
	}
	return errValue
}

// compare orders two values that have not failed. A blank is as the other's "", 0 or FALSE.
func compare(a, b Value) int {
	switch {
	case a.Kind != b.Kind && a.Kind != Blank && b.Kind != Blank:
		return cmp.Compare(a.Kind, b.Kind)
	case a.Kind == Text || b.Kind == Text:
		return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
	case nearlyEqual(a.Number, b.Number):
		return 0
	}
	return cmp.Compare(a.Number, b.Number)
}

// Same reports whether two values differ by no more than rounding.
func Same(a, b Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && nearlyEqual(a.Number, b.Number)
}

// nearlyEqual reports whether two numbers differ only past the digits that a spreadsheet keeps.
func nearlyEqual(a, b float64) bool {
	return a == b || math.Abs(a-b) < 9e-16*max(math.Abs(a), math.Abs(b))
}

// holds reports whether a comparison's result satisfies a sign such as "<=".
func holds(sign string, order int) bool {
	return strings.IndexByte(sign, "<=>"[cmp.Compare(order, 0)+1]) >= 0
}

// A grid is a range of a sheet, or an array. Its values are found when they are asked for.
type grid struct {
	rows, columns int
	// Beyond usedRows and usedColumns all is blank, so that A:A costs what the column holds.
	usedRows, usedColumns int
	at                    func(row, column int) Value // from 0

	sheet *Sheet // with area, for a range
	area  Area
}

func array(rows, columns int, at func(row, column int) Value) Value {
	return Value{grid: &grid{rows: rows, columns: columns, usedRows: rows, usedColumns: columns, at: at}}
}

// cells returns any value as a grid.
func (v Value) cells() *grid {
	if v.grid != nil {
		return v.grid
	}
	return array(1, 1, func(int, int) Value { return v }).grid
}

// several reports whether the value is more than one.
func (v Value) several() bool { return v.grid != nil && (v.grid.rows > 1 || v.grid.columns > 1) }

// first returns the value itself, or the one at its top left.
func (v Value) first() Value {
	if v.grid != nil {
		return v.grid.at(0, 0)
	}
	return v
}
