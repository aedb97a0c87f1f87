package workbook

import (
	"math"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
	"steward/internal/workbook/numfmt"
)

const textFormat = "@"

// An Input is what is asked for in a cell.
type Input struct {
	// Value is nil, a string, a float64 or a bool. A string is text, unless it is a date or time in ISO 8601,
	// or a plain number where the cell's format is for numbers.
	Value any
	// Formula is the only way to a formula.
	Formula string
	// Format is a number format, or one of "text", "date", "percent", "integer" and "money".
	Format string
}

// formatNamed returns the code of a format that was asked for.
func formatNamed(format string) (string, error) {
	switch strings.ToLower(strings.TrimSpace(format)) {
	case "text", "string":
		return textFormat, nil
	case "date":
		return "yyyy-mm-dd", nil
	case "time":
		return "h:mm", nil
	case "percent", "percentage":
		return "0.0%", nil
	case "integer":
		return "#,##0", nil
	case "money", "currency", "number", "decimal":
		return "#,##0.00", nil
	}
	if !numfmt.Valid(format) {
		return "", i18n.Errorf(`%.60q is not a number format; use one such as #,##0.00 or 0.0%% or yyyy-mm-dd, with any words in quotes: 0.00 "EUR"`, format)
	}
	return format, nil
}

// cell returns the input's value for a cell that has, or is to have, the given format.
func (in Input) cell(format *numberFormat, epoch numfmt.Epoch, at formula.Address) (Cell, error) {
	cell := Cell{Formula: in.Formula, epoch: epoch}
	if in.Formula != "" {
		return cell, nil
	}
	switch value := in.Value.(type) {
	case bool:
		if cell.Kind = Bool; value {
			cell.Number = 1
		}
	case float64:
		if math.Abs(value) >= 1e15 && math.Abs(value) < 1e21 {
			return cell, i18n.Errorf("the number for cell %s has more than the 15 digits that a cell keeps; give it as text, in quotes", at)
		}
		if cell.Kind, cell.Number = Number, value; format.code == textFormat {
			cell.Kind, cell.Number, cell.Text = Text, 0, numfmt.Plain(value)
		}
	case string:
		if value != "" {
			cell = typed(value, format)
			cell.epoch = epoch
		}
	}
	return cell.storable(), checkLength(cell.Text, at)
}

func typed(text string, format *numberFormat) Cell {
	if format.code == textFormat {
		return Cell{Kind: Text, Text: text}
	}
	if moment, ok := parseMoment(text); ok && (moment.Kind == Date || format.isClock) {
		return moment
	}
	if moment, ok := parseMoment(text + ":00"); ok && format.isClock {
		return moment
	}
	if x, ok := plainNumber(text); ok && format.code != "" && !format.isDate && !format.isClock {
		return Cell{Kind: Number, Number: x}
	}
	return Cell{Kind: Text, Text: text}
}

// plainNumber reads a number that loses nothing by being one: no leading zero, plus sign or sixteenth digit.
func plainNumber(text string) (float64, bool) {
	digits := strings.TrimPrefix(text, "-")
	x, err := strconv.ParseFloat(text, 64)
	padded := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'
	return x, err == nil && !padded && strings.Trim(digits, "0123456789.") == "" && !strings.ContainsAny(digits, "eExX_") &&
		len(strings.Replace(digits, ".", "", 1)) <= 15
}

// inherited returns the format that a formula's result takes from its operands, much as Excel chooses one.
func inherited(s *formula.Shape, formatAt func(formula.Place) string) string {
	if s == nil {
		return ""
	}
	if s.Sheet != nil {
		below := formula.Address{Row: min(s.Area.First.Row+1, s.Area.Last.Row), Column: s.Area.First.Column} // a header, perhaps
		if format := formatAt(formula.Place{Sheet: s.Sheet, Address: s.Area.First}); format != "" {
			return format
		}
		return formatAt(formula.Place{Sheet: s.Sheet, Address: below})
	}
	of := func(i int) string {
		if i >= len(s.Operands) {
			return ""
		}
		return inherited(s.Operands[i], formatAt)
	}
	switch s.Operator {
	case "DATE", "TODAY", "EDATE", "EOMONTH", "WORKDAY":
		return "yyyy-mm-dd"
	case "NOW":
		return "yyyy-mm-dd hh:mm"
	case "TIME":
		return "h:mm"
	case "SUM", "AVERAGE", "MIN", "MAX", "MEDIAN", "ROUND", "ROUNDUP", "ROUNDDOWN", "ABS", "IFERROR", "INDEX", "LARGE", "SMALL",
		"SUMIFS", "AVERAGEIFS", "MINIFS", "MAXIFS": //nolint:misspell // Excel's names
		return of(0)
	case "SUMIF", "AVERAGEIF", "SUBTOTAL":
		return of(max(0, len(s.Operands)-1))
	case "XLOOKUP":
		return of(2)
	case "IF":
		return combined("+", of(1), of(2))
	case "+", "-", "*", "/":
		return combined(s.Operator, of(0), of(1))
	}
	return ""
}

func combined(sign, left, right string) string {
	l, r := newNumberFormat(left), newNumberFormat(right)
	scales := sign == "*" || sign == "/"
	switch {
	case sign == "-" && l.isDate && r.isDate, scales && (l.isDate || l.isClock || r.isDate || r.isClock), sign == "/" && right != "":
		return ""
	case left == "" || left == textFormat || r.isDate || scales && (strings.Contains(left, "%") || !strings.Contains(left, ".") && right != ""):
		return ifSet(right != textFormat && (!scales || !strings.Contains(right, "%")), right)
	}
	return left
}

// isCount reports whether a formula counts, and so is not in the unit of its column.
func isCount(s *formula.Shape) bool { return s != nil && strings.HasPrefix(s.Operator, "COUNT") }
