package table

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"steward/internal/workbook"
)

func (g *grid) readSheet(ctx context.Context, file *io.SectionReader, name, password string) error {
	book, err := workbook.Open(ctx, file, file.Size(), password)
	if err != nil {
		return err
	}
	sheet, err := book.Sheet(name)
	if err != nil {
		return err
	}
	g.sheet = sheet.Name
	for _, other := range book.Sheets {
		if other != sheet {
			g.otherSheets = append(g.otherSheets, other.Name)
		}
	}
	var hidden tally
	last := 0
	g.signs = map[int][]string{}
	for row, err := range sheet.RowsAndMerges(ctx, &g.merged) {
		if err != nil {
			return err
		}
		column := 1
		for _, cell := range row.Cells {
			for ; column < cell.Column; column++ {
				g.add("", false)
			}
			g.add(spell(cell))
			g.seeSign(cell)
			column++
			if g.text.Len() > g.room.bytes {
				return errTooLarge
			}
		}
		kept, err := g.endRow(row.Number, row.Number > last+1)
		if err != nil {
			return err
		}
		if kept {
			if last = row.Number; row.Hidden {
				hidden.addRow(g, len(g.rows)-1)
			}
		}
	}
	if hidden.count > 0 {
		g.note("rows that are hidden or filtered out in the sheet are included: %s.", hidden)
	}
	return nil
}

// seeSign remembers two of the currency signs that the formats of each column show.
func (g *grid) seeSign(cell workbook.Cell) {
	format := strings.ReplaceAll(cell.Format, "[$", "") // which opens a currency or a language
	at := strings.IndexFunc(format, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	if at < 0 || cell.Kind != workbook.Number {
		return
	}
	sign, _ := utf8.DecodeRuneInString(format[at:])
	if seen := g.signs[cell.Column-1]; len(seen) < 2 && !slices.Contains(seen, string(sign)) {
		g.signs[cell.Column-1] = append(seen, string(sign))
	}
}

// fillMerged gives a text or date that is merged downwards to each of its rows. A number stays in one, or sums would count it twice.
func (t *table) fillMerged() {
	owners := make([][]int32, t.width)
	below := func(line int) int {
		r, _ := slices.BinarySearchFunc(t.rows, line, func(r row, line int) int { return int(r.line) - line })
		return r
	}
	for _, area := range t.merged {
		top, column := below(area.First.Row), area.First.Column-1
		if top <= t.head || top == len(t.rows) || int(t.rows[top].line) != area.First.Row || column >= t.width {
			continue
		}
		if found := sortOf(t.cell(top, column)); found != word && found != day {
			continue
		}
		if owners[column] == nil {
			owners[column] = make([]int32, len(t.rows))
		}
		for r, end := top+1, below(area.Last.Row+1); r < end && owners[column][r] == 0; r++ {
			owners[column][r] = int32(top + 1)
		}
	}
	t.owners = owners
}

// spell gives a number or a date by its value, and anything else as it is shown.
func spell(cell workbook.Cell) (text string, typed bool) {
	switch {
	case cell.Kind == workbook.Text:
		return cell.Text, false
	case cell.Kind == workbook.Date:
		return strings.TrimSuffix(cell.Time.Round(time.Second).Format(time.DateTime), " 00:00:00"), true
	case cell.Kind != workbook.Number:
		return cell.Shown(), false
	case strings.HasPrefix(cell.Format, "00") && allDigits(cell.Format): // an id that the format pads with zeros
		return cell.Shown(), false
	}
	text = strconv.FormatFloat(significant(cell.Number), 'f', -1, 64)
	if strings.Contains(cell.Format, ".00") && !strings.Contains(text, ".") {
		text += ".00"
	}
	return text, true
}

// significant rounds to the 15 digits that a spreadsheet keeps, beyond which a float holds only noise.
func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64) // out of range gives infinity
	return rounded
}
