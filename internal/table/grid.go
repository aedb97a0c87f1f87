package table

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/workbook/formula"
)

// A grid holds the rows of a file that are not blank, with the text of all cells in one string.
type grid struct {
	text  strings.Builder
	ends  []uint32 // of each cell in text, with typedBit
	rows  []row
	width int // up to the last column that has a value
	room  room

	delimiter   byte // 0 for a sheet
	sheet       string
	otherSheets []string
	signs       map[int][]string // of currencies, by column
	merged      []formula.Area
	// owners has, by column and row, the row from 1 whose cell is merged over this one.
	owners [][]int32
	notes  []Note
}

// typedBit marks a number or date of a workbook, which is spelt in Go's way whatever the file's language.
const typedBit = 1 << 31

type row struct {
	end      uint32 // of its cells in ends
	line     int32
	afterGap bool // a blank row comes before it
}

type room struct{ bytes, cells int }

func (g *grid) note(format string, args ...any) {
	g.notes = append(g.notes, warning(format, args...))
}

func (g *grid) remark(format string, args ...any) {
	g.notes = append(g.notes, remark(format, args...))
}

// add appends a cell to the open row.
func (g *grid) add(text string, typed bool) {
	g.text.WriteString(tidy(text))
	end := uint32(g.text.Len())
	if typed {
		end |= typedBit
	}
	g.ends = append(g.ends, end)
}

// endRow closes the open row, and reports whether it held anything.
func (g *grid) endRow(line int, afterGap bool) (kept bool, err error) {
	if g.text.Len() > g.room.bytes || len(g.ends) > g.room.cells {
		return false, errTooLarge
	}
	first := g.first(len(g.rows))
	extent := len(g.ends) - first
	for extent > 0 && g.at(first+extent-1) == "" {
		extent--
	}
	switch {
	case extent == 0:
		g.ends = g.ends[:first]
		return false, nil
	case extent > maxColumns:
		return false, i18n.Errorf("its row %d has more than %d columns, which is the limit", line, maxColumns)
	}
	g.width = max(g.width, extent)
	if (len(g.rows)+1)*g.width > g.room.cells { // empty cells take time too
		return false, errTooLarge
	}
	g.rows = append(g.rows, row{uint32(len(g.ends)), int32(line), afterGap})
	return true, nil
}

// first returns the index in ends of row r's first cell.
func (g *grid) first(r int) int {
	if r == 0 {
		return 0
	}
	return int(g.rows[r-1].end)
}

// fields counts the cells of a row, empty ones too.
func (g *grid) fields(r int) int { return int(g.rows[r].end) - g.first(r) }

func (g *grid) at(i int) string {
	var start uint32
	if i > 0 {
		start = g.ends[i-1] &^ typedBit
	}
	return g.text.String()[start : g.ends[i]&^typedBit]
}

// typedCell is like cell, and also says whether the workbook gave the cell a type.
func (g *grid) typedCell(r, column int) (text string, typed bool) {
	if column < len(g.owners) && g.owners[column] != nil && g.owners[column][r] > 0 {
		r = int(g.owners[column][r]) - 1
	}
	i := g.first(r) + column
	if i >= int(g.rows[r].end) {
		return "", false
	}
	return g.at(i), g.ends[i]&typedBit != 0
}

func (g *grid) cell(r, column int) string {
	text, _ := g.typedCell(r, column)
	return text
}

// filled returns the cells of a row that are not empty.
func (g *grid) filled(r int) (cells []string) {
	for i := g.first(r); i < int(g.rows[r].end); i++ {
		if text := g.at(i); text != "" {
			cells = append(cells, text)
		}
	}
	return cells
}

// tidy drops the differences between texts that nobody can see.
func tidy(text string) string {
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = ' ' <= text[i] && text[i] < utf8.RuneSelf
	}
	if !plain {
		text = norm.NFC.String(strings.Map(visible, strings.ReplaceAll(text, "\r\n", "\n")))
	}
	return strings.TrimSpace(text)
}

func visible(r rune) rune {
	switch r {
	case '\r':
		return '\n'
	case '\u00a0', '\u2007', '\u2009', '\u202f':
		return ' '
	case 0, '\x1a', '\u200b', '\u200e', '\u200f', '\u202a', '\u202c', '\u202d', '\ufeff':
		return -1
	}
	return r
}

// A tally counts places of one kind, and remembers the first few.
type tally struct {
	count  int
	places []place
}

type place struct {
	line int32
	text string
}

func (t *tally) add(line int32, text string) {
	const most = 3
	if t.count++; t.count <= most {
		t.places = append(t.places, place{line, text})
	}
}

// addRow is add for a whole row of a grid.
func (t *tally) addRow(g *grid, r int) { t.add(g.rows[r].line, strings.Join(g.filled(r), " | ")) }

// In lists the places.
func (t tally) In(l i18n.Language) string {
	var places []string
	for _, p := range t.places {
		places = append(places, l.Sprintf("%s in row %d", strconv.Quote(phrase.Clip(p.text, 60)), p.line))
	}
	if more := t.count - len(places); more > 0 {
		places = append(places, l.Sprintf("%d more", more))
	}
	return phrase.Listed(places).In(l)
}

func isDigit[T byte | rune](c T) bool { return '0' <= c && c <= '9' }

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

func allLetters(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
