package workbook

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"math"
	"strconv"
	"time"

	"steward/internal/archive"
	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// A storedRow is a row as its sheet's XML has it.
type storedRow struct {
	number int
	hidden bool
	style  int // of the cells that it does not list
	cells  []storedCell
	// The row's element is from start to end, and its first tag ends at body.
	start, body, end int
}

// A storedCell is a cell as its sheet's XML has it, which may be no more than a style.
type storedCell struct {
	Cell
	style int
	// group numbers the shared formula that the cell takes part in, from 1. Its first cell leads it, and alone holds its text.
	group int
	leads bool
	// fills is the area that an array formula or a data table fills.
	fills formula.Area
	// The cell's element is from start to end, and that of its formula from formulaStart to formulaEnd.
	start, formulaStart, formulaEnd, end int
}

func (c storedCell) isFilled() bool {
	return c.Formula != "" || c.Kind != Empty && (c.Kind != Text || c.Text != "")
}

const maxRowBytes = 8 << 20

var errStopped = errors.New("the caller wants no more rows")

// Rows returns the rows that are not empty, from the top. An error is the last thing that it yields.
// A row's cells are overwritten by those of the next.
func (sh *Sheet) Rows(ctx context.Context) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := sh.rows(ctx, func(row Row) bool { return yield(row, nil) }, nil); err != nil {
			yield(Row{}, err)
		}
	}
}

// RowsAndMerges is like Rows. Once the last row is read, merged holds the areas of merged cells.
func (sh *Sheet) RowsAndMerges(ctx context.Context, merged *[]formula.Area) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		err := sh.rows(ctx, func(row Row) bool { return yield(row, nil) }, func(s *scanner) {
			if s.at("mergeCell") && len(*merged) < maxListed {
				if area, ok := formula.ParseArea(s.attribute("ref")); ok {
					*merged = append(*merged, area)
				}
			}
		})
		if err != nil {
			yield(Row{}, err)
		}
	}
}

func (sh *Sheet) rows(ctx context.Context, yield func(Row) bool, other func(*scanner)) error {
	var cells []Cell
	err := sh.walk(ctx, other, func(stored *storedRow) error {
		cells = cells[:0]
		for i := range stored.cells {
			cell := &stored.cells[i]
			if cell.Kind == Empty && cell.Formula != "" {
				if err := sh.fillIn(ctx, cell, stored.number); err != nil {
					return err
				}
			}
			if cell.isFilled() {
				cells = append(cells, cell.Cell)
			}
		}
		if len(cells) > 0 && !yield(Row{stored.number, stored.hidden, cells}) {
			return errStopped
		}
		return nil
	})
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

// walk calls visit with each stored row, and other, if it is set, at the start of each element outside them.
func (sh *Sheet) walk(ctx context.Context, other func(*scanner), visit func(*storedRow) error) error {
	if sh.path == "" { // as a module of old macros has it
		return nil
	}
	r := rowReader{book: sh.book, shared: map[int]sharedFormula{}}
	return sh.book.scan(ctx, sh.path, maxPartBytes, func(s *scanner) {
		if !s.at("row") {
			if other != nil {
				other(s)
			}
			return
		}
		if r.read(s); s.err == nil {
			s.err = visit(&r.row)
		}
	})
}

type rowReader struct {
	book   *Book
	row    storedRow
	shared map[int]sharedFormula
	// expanded counts the bytes of text and formulas so far, of which cells that share them make many out of few.
	expanded int
}

type sharedFormula struct {
	text string
	at   formula.Address
}

func (r *rowReader) read(s *scanner) {
	row := &r.row
	number := s.integer("r")
	if number == 0 {
		number = row.number + 1
	}
	if number < row.number || number > formula.MaxRows {
		s.err = archive.ErrDamaged
	}
	*row = storedRow{number: number, hidden: s.flag("hidden"), cells: row.cells[:0], start: s.start, body: s.end}
	if s.flag("customFormat") {
		row.style = s.integer("s")
	}
	column, limit := 0, min(r.expanded+maxRowBytes, maxPartBytes)
	for e := s.inside(); e.next(); {
		if !s.at("c") {
			continue
		}
		row.cells = append(row.cells, storedCell{})
		cell := &row.cells[len(row.cells)-1]
		column = r.readCell(s, cell, column)
		if r.expanded += len(cell.Text) + len(cell.Formula); r.expanded > limit {
			s.err = i18n.Errorf("its text is longer than the limit of %d MB in a row or %d MB in a sheet; split it into smaller files", maxRowBytes>>20, maxPartBytes>>20)
		}
	}
	row.end = s.end
}

// readCell reads the cell that follows the one in the previous column, and returns its own.
func (r *rowReader) readCell(s *scanner, cell *storedCell, previous int) int {
	cell.Column, cell.start, cell.epoch = previous+1, s.start, r.book.epoch
	var kind byte
	for rest := s.attributes; len(rest) > 0; {
		var key, value []byte
		switch key, value, rest = nextAttribute(rest); string(key) {
		case "r":
			at, _ := formula.ParseAddress(string(value))
			cell.Column = at.Column
		case "s":
			cell.style = integer(value)
		case "cm":
			cell.metadata = integer(value)
		case "t":
			kind = storedKind(value)
		}
	}
	if cell.Column <= previous || cell.Column > formula.MaxColumns {
		s.err = archive.ErrDamaged
	}
	style := r.book.style(cell.style)
	cell.Format, cell.format, cell.Bold = style.format.code, style.format.parsed, style.bold
	for e := s.inside(); e.next(); {
		switch {
		case s.at("v"):
			if !r.readValue(&cell.Cell, kind, s.content(), style.format) && s.err == nil {
				s.err = archive.ErrDamaged
			}
		case s.at("is"):
			cell.Kind, cell.Text = Text, s.richText()
		case s.at("f"):
			r.readFormula(s, cell)
		}
	}
	if r.book.placeholders && cell.Formula != "" && cell.Kind != Text && cell.Kind != Error && cell.Number == 0 {
		cell.Kind = Empty
	}
	cell.end = s.end
	return cell.Column
}

// storedKind returns a cell's type as one letter: that of the file, or t for text that is not shared.
func storedKind(name []byte) byte {
	if len(name) == 1 {
		return name[0]
	}
	if string(name) == "str" || string(name) == "inlineStr" {
		return 't'
	}
	return 'n'
}

// readValue reports false for a text that the workbook does not have.
func (r *rowReader) readValue(cell *Cell, kind byte, value []byte, format *numberFormat) bool {
	if kind != 't' {
		if value = bytes.TrimSpace(value); len(value) == 0 {
			return true
		}
	}
	switch kind {
	case 's':
		index := integer(value)
		if index < 0 || index >= len(r.book.strings) {
			return false
		}
		cell.Kind, cell.Text = Text, r.book.strings[index]
	case 't':
		cell.Kind, cell.Text = Text, unescape(value)
	case 'e':
		cell.Kind, cell.Text = Error, unescape(value)
	case 'b':
		if cell.Kind = Bool; string(value) == "1" || string(value) == "true" {
			cell.Number = 1
		}
	case 'd':
		cell.Kind, cell.Text = Text, unescape(value)
		if parsed, ok := parseMoment(cell.Text); ok {
			cell.Kind, cell.Text, cell.Time, cell.Number = parsed.Kind, "", parsed.Time, parsed.Number
			if !format.isDate && !format.isClock {
				cell.Format, cell.format = "", nil
			}
		}
	default:
		if x, err := strconv.ParseFloat(string(value), 64); err == nil && !math.IsInf(x, 0) && !math.IsNaN(x) {
			cell.setNumber(x, format)
		} else {
			cell.Kind, cell.Text = Text, unescape(value)
		}
	}
	return true
}

// parseMoment reads a date, a time or both in ISO 8601.
func parseMoment(text string) (Cell, bool) {
	for _, layout := range [...]string{time.DateOnly, "2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return Cell{Kind: Date, Time: t}, true
		}
	}
	if t, err := time.Parse(time.TimeOnly, text); err == nil {
		return Cell{Kind: Clock, Number: float64(t.Hour()*3600+t.Minute()*60+t.Second()) / 86400}, true
	}
	return Cell{}, false
}

func (r *rowReader) readFormula(s *scanner, cell *storedCell) {
	at := formula.Address{Row: r.row.number, Column: cell.Column}
	cell.formulaStart = s.start
	switch string(s.raw("t")) {
	case "shared":
		cell.group = s.integer("si") + 1
	case "array", "dataTable":
		cell.fills = formula.Area{First: at, Last: at}
		if area, ok := formula.ParseArea(s.attribute("ref")); ok {
			cell.fills = area
		}
	}
	cell.Formula, cell.formulaEnd = unescape(s.content()), s.end
	if cell.group == 0 {
		return
	}
	if first, known := r.shared[cell.group]; cell.Formula == "" {
		cell.Formula = formula.Move(first.text, at.Row-first.at.Row, at.Column-first.at.Column)
	} else if cell.leads = !known; cell.leads {
		r.shared[cell.group] = sharedFormula{cell.Formula, at}
	}
}
