package webpage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// maxCells limits a table once its spans are filled in, and maxSpan is the most that HTML lets a cell span.
const maxCells, maxSpan = 500_000, 1000

var errCells = i18n.Errorf("the table has more than the limit of %d cells", maxCells)

// A Table is a rectangle of text. A cell that spans several places is repeated in each.
type Table struct {
	// Columns are the headings, those of several rows joined. They are empty if the table has none.
	Columns []string
	Rows    [][]string
}

func isTable(e *Element) bool {
	role := e.declaredRole()
	return (role == "table" || role == "grid" || role == "treegrid") && e.Attr("role") != "presentation"
}

func isCell(e *Element) bool {
	return e.Tag == "td" || e.Tag == "th" || slices.Contains([]string{"cell", "gridcell", "columnheader", "rowheader"}, e.Attr("role"))
}

func isRow(e *Element) bool { return e.declaredRole() == "row" }

// Tables returns those that are shown in e, also the ones that are made of other elements and given the role.
func (e *Element) Tables() []*Element { return e.all(isTable) }

// all returns those of e and its descendants that are shown and wanted.
func (e *Element) all(wanted func(*Element) bool) (found []*Element) {
	for _, inner := range e.snapshot.elements[e.index:e.end] {
		if inner.shown && wanted(inner) {
			found = append(found, inner)
		}
	}
	return found
}

// parts returns the outermost elements in e that are shown and wanted, and not in a table of their own.
func (e *Element) parts(wanted func(*Element) bool) (found []*Element) {
	for _, child := range e.Children {
		switch {
		case !child.shown || isTable(child) && e.Tag != "div":
		case wanted(child):
			found = append(found, child)
		default:
			found = append(found, child.parts(wanted)...)
		}
	}
	return found
}

// Table reads one of the elements that [Element.Tables] returns.
func (e *Element) Table() (Table, error) {
	rows := e.parts(isRow)
	grid, width := make([][]*string, len(rows)), 0
	for y, row := range rows {
		x := 0
		for _, cell := range row.parts(isCell) {
			for x < len(grid[y]) && grid[y][x] != nil {
				x++
			}
			text, end := cell.cellText(), x+max(cell.span("colspan"), 1)
			if width = max(width, end); width*len(rows) > maxCells {
				return Table{}, errCells
			}
			// No cell spans beyond its group of rows, and a span of 0 is all of that.
			last := min(y+cmp.Or(cell.span("rowspan"), len(rows)), len(rows))
			for below := y; below < last && (cell.Tag == "div" || rows[below].Parent == row.Parent); below++ {
				grid[below] = append(grid[below], make([]*string, max(end-len(grid[below]), 0))...)
				for column := x; column < end; column++ {
					grid[below][column] = &text
				}
			}
			x = end
		}
	}
	return tableOf(grid, width, headRows(rows)), nil
}

func (e *Element) span(name string) int {
	n, err := strconv.Atoi(strings.TrimSpace(cmp.Or(e.Attr(name), e.Attr("aria-"+name))))
	if err != nil || n < 0 {
		return 1
	}
	return min(n, maxSpan)
}

func (e *Element) cellText() string {
	parts := []string{e.Text()}
	for _, field := range e.all((*Element).nativeField) {
		parts = append(parts, field.asText())
	}
	if text := phrase.OneLine(strings.Join(parts, " ")); text != "" {
		return text
	}
	return e.Name()
}

// headRows counts the rows at the top that hold only headings.
func headRows(rows []*Element) int {
	isData := func(cell *Element) bool {
		return cell.Tag != "th" && cell.Attr("role") != "columnheader" && cell.Parent.Parent.Tag != "thead" && cell.shownText() != ""
	}
	return max(slices.IndexFunc(rows, func(row *Element) bool { return slices.ContainsFunc(row.parts(isCell), isData) }), 0)
}

func tableOf(grid [][]*string, width, head int) Table {
	t := Table{Columns: make([]string, width)}
	for y, places := range grid {
		row := make([]string, width)
		for x, text := range places {
			if text == nil {
				continue
			}
			row[x] = *text
			if y < head && (y == 0 || x >= len(grid[y-1]) || grid[y-1][x] != text) {
				t.Columns[x] = strings.TrimSpace(t.Columns[x] + " " + *text)
			}
		}
		if y >= head {
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}
