package workbook

import (
	"time"

	"steward/internal/workbook/formula"
	"steward/internal/workbook/numfmt"
)

// A Kind says which field of a [Cell] holds its value.
type Kind uint8

// The kinds.
const (
	Empty  Kind = iota // no value, which with a Formula means that it could not be computed
	Text               // in Text
	Number             // in Number
	Date               // in Time, with or without a time of day
	Clock              // a time of day or a duration: in Number, as days
	Bool               // in Number, as 1 or 0
	Error              // in Text, such as #DIV/0!
)

// A Cell is a typed value.
type Cell struct {
	// Column counts from 1. It is set by reading, and ignored in writing.
	Column int
	Kind   Kind
	Text   string
	Number float64
	Time   time.Time
	// Formula gave the value. It has no leading =.
	Formula string
	// Format is a number format such as "#,##0.00". Empty means General, or in writing what suits the Kind.
	Format string
	// Bold, in writing, marks the cells of a row of totals.
	Bold bool

	format *numfmt.Format // Format, parsed
	epoch  numfmt.Epoch
	// array is the cell's own address if its formula has to be stored as an array formula.
	array formula.Address
	// metadata is how Excel marks a formula as one that spills.
	metadata int
}

// A Row holds the cells of a row that are not empty, from left to right.
type Row struct {
	Number int // from 1
	Hidden bool
	Cells  []Cell
}

// ColumnName returns a column's letters: A for 1, and AA for 27.
func ColumnName(column int) string { return formula.ColumnName(column) }

// Shown returns the cell as a spreadsheet program shows it, or its formula if its value is not known.
func (c Cell) Shown() string {
	format := c.format
	if format == nil && c.Kind != Text && c.Kind != Empty {
		format = numfmt.Parse(c.formatCode())
	}
	switch c.Kind {
	case Empty:
		if c.Formula != "" {
			return "=" + c.Formula
		}
	case Number, Clock:
		return format.Number(c.Number, c.epoch)
	case Date:
		if days, ok := c.epoch.Days(c.Time); ok {
			return format.Number(days, c.epoch)
		}
		return c.Time.Format(time.DateOnly)
	case Bool:
		if c.Number != 0 {
			return "TRUE"
		}
		return "FALSE"
	}
	return c.Text
}

// formatCode returns the cell's format, or the one that its value calls for.
func (c Cell) formatCode() string {
	switch {
	case c.Format != "":
		return c.Format
	case c.Kind == Date && c.Time.Second() != 0:
		return "yyyy-mm-dd hh:mm:ss"
	case c.Kind == Date && c.Time.Hour()+c.Time.Minute() != 0:
		return "yyyy-mm-dd hh:mm"
	case c.Kind == Date:
		return "yyyy-mm-dd"
	case c.Kind == Clock:
		return "[h]:mm:ss"
	case c.Kind == Number && c.Number >= 1e11 && c.Number < 1e15 && c.Number == float64(int64(c.Number)):
		return "0" // which General would show with an exponent
	}
	return ""
}

// setNumber gives the cell a number, which its format may make a date or a time.
func (c *Cell) setNumber(x float64, format *numberFormat) {
	c.Kind, c.Number = Number, x
	if format.isClock {
		c.Kind = Clock
	} else if format.isDate {
		if t, ok := c.epoch.Time(x); ok {
			c.Kind, c.Time = Date, t
		}
	}
}

// A numberFormat is a format code with what follows from it.
type numberFormat struct {
	code            string
	parsed          *numfmt.Format
	isDate, isClock bool
}

func newNumberFormat(code string) *numberFormat {
	if code == "General" {
		code = ""
	}
	parsed := numfmt.Parse(code)
	return &numberFormat{code, parsed, parsed.IsDate(), parsed.IsClock()}
}
