package formula

import (
	"strconv"
	"strings"
)

// The size of a sheet.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
)

// An Address is a cell's place in its sheet. Both numbers count from 1.
type Address struct{ Row, Column int }

// ParseAddress reads an address such as B7, b7 or $B$7.
func ParseAddress(text string) (Address, bool) {
	c, length := scanCorner(text)
	return c.Address, length == len(text) && c.Row > 0 && c.Column > 0
}

func (a Address) String() string { return ColumnName(a.Column) + strconv.Itoa(a.Row) }

// Compare orders addresses as a sheet is read.
func (a Address) Compare(b Address) int {
	if a.Row != b.Row {
		return a.Row - b.Row
	}
	return a.Column - b.Column
}

// ColumnName returns a column's letters: A for 1, and AA for 27.
func ColumnName(column int) string {
	name := ""
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// An Area is a rectangle of cells, with its corners.
type Area struct{ First, Last Address }

// ParseArea reads B7, B7:D9, B:D or 7:9.
func ParseArea(text string) (Area, bool) {
	s, length := scanSpan(text)
	return s.area(), length > 0 && length == len(text)
}

func (a Area) String() string {
	if a.First == a.Last {
		return a.First.String()
	}
	return a.First.String() + ":" + a.Last.String()
}

// Fixed returns the area as a reference from anywhere in the workbook: 'My sheet'!$B$7:$D$9.
func (a Area) Fixed(sheet string) string {
	s := span{corner{a.First, true, true}, corner{a.Last, true, true}, a.First == a.Last}
	return QuoteSheet(sheet) + "!" + s.String()
}

// QuoteSheet returns a sheet's name as any formula can hold it.
func QuoteSheet(sheet string) string { return "'" + strings.ReplaceAll(sheet, "'", "''") + "'" }

// Contains reports whether the cell is in the area.
func (a Area) Contains(cell Address) bool { return a.Overlaps(Area{cell, cell}) }

// Overlaps reports whether the areas share a cell.
func (a Area) Overlaps(b Area) bool {
	return a.First.Row <= b.Last.Row && b.First.Row <= a.Last.Row &&
		a.First.Column <= b.Last.Column && b.First.Column <= a.Last.Column
}

// Union returns the smallest area that holds both.
func (a Area) Union(b Area) Area {
	return Area{
		Address{min(a.First.Row, b.First.Row), min(a.First.Column, b.First.Column)},
		Address{max(a.Last.Row, b.Last.Row), max(a.Last.Column, b.Last.Column)},
	}
}

// Size returns how many rows and columns the area has.
func (a Area) Size() (rows, columns int) {
	return a.Last.Row - a.First.Row + 1, a.Last.Column - a.First.Column + 1
}

// A corner is one end of a reference as it is written. A whole row has no column, and a whole column no row.
type corner struct {
	Address
	fixedRow, fixedColumn bool
}

// scanCorner returns the corner at the start of text and its length, which is 0 if there is none.
func scanCorner(text string) (c corner, length int) {
	dollar := func(i int) int {
		if i < len(text) && text[i] == '$' {
			return i + 1
		}
		return i
	}
	for i := dollar(0); i < len(text) && text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z' && c.Column <= MaxColumns; i++ {
		c.Column = c.Column*26 + int(text[i]|0x20-'a') + 1
		c.fixedColumn, length = text[0] == '$', i+1
	}
	digits := length
	for i := dollar(digits); i < len(text) && text[i] >= '0' && text[i] <= '9' && c.Row <= MaxRows; i++ {
		c.Row = c.Row*10 + int(text[i]-'0')
		c.fixedRow, length = text[digits] == '$', i+1
	}
	if c.Column > MaxColumns || c.Row > MaxRows || length > digits && c.Row == 0 {
		return corner{}, 0
	}
	return c, length
}

func (c corner) String() string {
	column, row := ColumnName(c.Column), ""
	if c.Row > 0 {
		row = strconv.Itoa(c.Row)
	}
	if c.fixedColumn {
		column = "$" + column
	}
	if c.fixedRow {
		row = "$" + row
	}
	return column + row
}

// moved returns the corner of a formula that was copied, and whether it is still on the sheet.
func (c corner) moved(rows, columns int) (corner, bool) {
	onSheet := true
	if c.Row > 0 && !c.fixedRow {
		c.Row += rows
		onSheet = c.Row >= 1 && c.Row <= MaxRows
	}
	if c.Column > 0 && !c.fixedColumn {
		c.Column += columns
		onSheet = onSheet && c.Column >= 1 && c.Column <= MaxColumns
	}
	return c, onSheet
}

// A span is an area as it is written.
type span struct {
	from, to corner
	single   bool
}

func scanSpan(text string) (s span, length int) {
	from, length := scanCorner(text)
	if rest, ok := strings.CutPrefix(text[length:], ":"); ok && length > 0 {
		to, n := scanCorner(rest)
		if n > 0 && (from.Row > 0) == (to.Row > 0) && (from.Column > 0) == (to.Column > 0) {
			return span{from: from, to: to}, length + 1 + n
		}
	}
	if from.Row == 0 || from.Column == 0 {
		return span{}, 0
	}
	return span{from, from, true}, length
}

func (s span) area() Area {
	a := Area{s.from.Address, s.from.Address}.Union(Area{s.to.Address, s.to.Address})
	if a.First.Row == 0 {
		a.First.Row, a.Last.Row = 1, MaxRows
	}
	if a.First.Column == 0 {
		a.First.Column, a.Last.Column = 1, MaxColumns
	}
	return a
}

func (s span) String() string {
	if s.single {
		return s.from.String()
	}
	return s.from.String() + ":" + s.to.String()
}
