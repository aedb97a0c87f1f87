package workbook

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
	"steward/internal/workbook/numfmt"
)

// A Draft describes a new sheet. It names columns by their titles, or else by their letters.
type Draft struct {
	Name   string
	Header []string
	Rows   [][]Input
	// Formats are by column.
	Formats map[string]string
	// Totals are the columns to sum up in a last row.
	Totals []string
	Chart  *ChartDraft
}

// A grid is a draft on its way to a sheet.
type grid struct {
	*builder
	Draft
	sheet   *formula.Sheet
	formats map[int]string // by column
	cells   [][]Cell       // without the header
	records int            // how many rows come before the totals
}

// top returns the number of the row after the header.
func (g *grid) top() int { return 1 + min(len(g.Header), 1) }

func (g *grid) place(row, column int) formula.Place {
	return formula.Place{Sheet: g.sheet, Address: formula.Address{Row: g.top() + row, Column: column + 1}}
}

// column returns the index of a column from 0.
func (g *grid) column(name string) (int, error) {
	same := func(title string) bool { return strings.EqualFold(strings.TrimSpace(title), strings.TrimSpace(name)) }
	if i := slices.IndexFunc(g.Header, same); i >= 0 {
		return i, nil
	}
	width := len(g.Header)
	for _, row := range g.Rows {
		width = max(width, len(row))
	}
	if at, ok := formula.ParseAddress(name + "1"); ok && at.Row == 1 && at.Column <= width {
		return at.Column - 1, nil
	}
	return 0, i18n.Errorf("sheet %q has no column %q; its columns are %q", g.sheet.Name, name, g.Header)
}

// fill turns the inputs into cells, and puts them in the model.
func (g *grid) fill() error {
	for i, title := range g.Header {
		g.sheet.Set(&formula.Cell{Address: formula.Address{Row: 1, Column: i + 1}, Value: formula.Value{Kind: formula.Text, Text: title}})
	}
	g.formats = map[int]string{}
	for _, name := range slices.Sorted(maps.Keys(g.Formats)) {
		column, err := g.column(name)
		if err == nil {
			g.formats[column], err = formatNamed(g.Formats[name])
		}
		if err != nil {
			return err
		}
	}
	summed, err := g.columns(g.Totals)
	if err != nil {
		return err
	}
	for _, row := range g.Rows {
		if err := g.addRow(row, summed); err != nil {
			return err
		}
	}
	g.findTotals()
	if len(summed) > 0 && g.records > 0 {
		return g.addTotals(summed)
	}
	return nil
}

func (g *grid) columns(names []string) (indexes []int, err error) {
	indexes = make([]int, len(names))
	for i := 0; err == nil && i < len(names); i++ {
		indexes[i], err = g.column(names[i])
	}
	return indexes, err
}

func (g *grid) addRow(inputs []Input, summed []int) error {
	if len(g.Header) > 0 && len(inputs) > len(g.Header) {
		return i18n.Errorf("row %d of sheet %q has %d cells under %d columns; give each column a title",
			g.top()+len(g.cells), g.sheet.Name, len(inputs), len(g.Header))
	}
	row := make([]Cell, max(len(inputs), len(g.Header)))
	for i, in := range inputs {
		at := g.place(len(g.cells), i)
		own, err := formatNamed(in.Format)
		if err != nil {
			return err
		}
		format := cmp.Or(own, g.formats[i], ifSet(slices.Contains(summed, i), "0"))
		if row[i], err = in.cell(newNumberFormat(format), g.model.Epoch, at.Address); err != nil {
			return err
		}
		if row[i].Format = own; in.Formula != "" {
			if row[i].Formula, err = g.report.vet(g.model, in.Formula, at); err != nil {
				return err
			}
		}
		g.report.constant(at, row[i], format)
		g.sheet.Set(&formula.Cell{Address: at.Address, Value: row[i].value(), Formula: row[i].Formula, New: true})
	}
	g.cells = append(g.cells, row)
	return nil
}

// findTotals finds where the records end: before the first row that sums them up, and any gap above that.
func (g *grid) findTotals() {
	const mostTotals = 8
	g.records = len(g.cells)
	for i := max(1, len(g.cells)-mostTotals); i < len(g.cells); i++ {
		end := i
		for end > 1 && isBlank(g.cells[end-1]) {
			end--
		}
		for column, cell := range g.cells[i] {
			running := column < len(g.cells[end-1]) && cell.Formula == formula.Move(g.cells[end-1][column].Formula, i-end+1, 0)
			if cell.Formula != "" && !running && totalsAbove(g.model.Shape(cell.Formula, g.sheet), g.place(i, column), g.top()+end-1) {
				g.records = end
				return
			}
		}
	}
}

func isBlank(row []Cell) bool {
	return !slices.ContainsFunc(row, func(c Cell) bool { return c.Kind != Empty || c.Formula != "" })
}

func (g *grid) addTotals(summed []int) error {
	for _, row := range g.cells[g.records:] {
		if !isBlank(row) {
			return nil // the rows bring their own
		}
	}
	totals := make([]Input, slices.Max(summed)+1)
	totals[0].Value = "Total"
	if strings.ContainsFunc(strings.Join(g.Header, ""), func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		totals[0].Value = "合计"
	}
	if last := g.cells[g.records-1]; len(last) > 0 && strings.EqualFold(strings.Trim(last[0].Text, ": "), totals[0].Value.(string)) {
		return i18n.Errorf("the last row of sheet %q is a total already, and would be counted twice; leave it out", g.sheet.Name)
	}
	for _, column := range summed {
		area := formula.Area{First: g.place(0, column).Address, Last: g.place(g.records-1, column).Address}
		totals[column] = Input{Formula: "SUM(" + area.First.String() + ":" + area.Last.String() + ")"}
	}
	return g.addRow(totals, nil)
}

// finish gives the cells their results and formats, once the model is computed.
func (g *grid) finish() (NewSheet, error) {
	decimals := g.decimals()
	for i, row := range g.cells {
		for column := range row {
			cell, at := &row[column], g.place(i, column)
			cell.Bold = i >= g.records && !isBlank(row)
			if cell.Formula != "" {
				if err := g.finishFormula(cell, at, decimals[column]); err != nil {
					return NewSheet{}, err
				}
			} else if cell.Kind != Empty {
				cell.Format = cmp.Or(cell.Format, fitting(g.formats[column], *cell), ifSet(cell.Kind == Number, withDecimals(decimals[column])))
			}
		}
	}
	chart, err := g.plot()
	return NewSheet{Name: g.sheet.Name, Header: g.Header, chart: chart, epoch: g.model.Epoch, Rows: func(yield func([]Cell, error) bool) {
		for _, row := range g.cells {
			if !yield(row, nil) {
				return
			}
		}
	}}, err
}

// fitting returns a format, unless it would show a date as a number.
func fitting(format string, cell Cell) string {
	return ifSet(cell.Kind != Date || numfmt.Parse(format).IsDate(), format)
}

func (g *grid) finishFormula(cell *Cell, at formula.Place, decimals int) error {
	result, shape := g.sheet.Cell(at.Address), g.model.Shape(cell.Formula, g.sheet)
	if format := g.formats[at.Column-1]; !isCount(shape) {
		cell.Format = cmp.Or(cell.Format, ifSet(format != textFormat, format), inherited(shape, g.formatAt), withDecimals(decimals))
	}
	if x := result.Value.Number; cell.Format == "" && math.Abs(x) >= 1 && placesOf(x) > 0 {
		cell.Format = withDecimals(2)
	}
	if cell.Format == textFormat { // in which Excel shows a formula instead of its result
		cell.Format = ""
	}
	if cell.setValue(result.Value, newNumberFormat(cell.Format)); result.Array {
		cell.array = at.Address
	}
	return g.report.computed(at, result, *cell)
}

// decimals returns how many places each column needs so that its numbers line up and none is cut.
func (g *grid) decimals() map[int]int {
	places := map[int]int{}
	for _, row := range g.cells {
		for column, cell := range row {
			if cell.Kind == Number && cell.Format == "" {
				places[column] = max(places[column], placesOf(cell.Number))
			}
		}
	}
	return places
}

func placesOf(x float64) int {
	_, fraction, _ := strings.Cut(numfmt.Plain(x), ".")
	return len(fraction)
}

// withDecimals leaves whole numbers General, since they may be years or ids, and so too those with many places.
func withDecimals(places int) string {
	const most = 4
	return ifSet(places > 0 && places <= most, "#,##0."+strings.Repeat("0", max(places, 2)))
}
