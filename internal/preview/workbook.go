package preview

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/workbook"
	"steward/protocol"
)

// countedRows is how far a sheet is read to say how long it is.
const countedRows = 20_000

// An address names a cell of a workbook.
type address struct {
	sheet       string
	row, column int
}

func showWorkbook(ctx context.Context, file File) (*protocol.Preview, error) {
	book, err := workbook.Open(ctx, file.File, file.Size, "")
	if err != nil {
		return nil, err
	}
	return sheetsOf(ctx, book, nil)
}

func sheetsOf(ctx context.Context, book *workbook.Book, marked map[address]bool) (*protocol.Preview, error) {
	p := &protocol.Preview{Kind: protocol.PreviewWorkbook, Summary: phrase.Count(len(book.Sheets), "sheet")}
	shown := book.Sheets[:min(len(book.Sheets), maxSheets)]
	if len(shown) < len(book.Sheets) {
		p.Notes = []string{moreSheets(len(book.Sheets) - len(shown))}
	}
	for _, sheet := range shown {
		var rows []workbook.Row
		cells, more := 0, 0
		for row, err := range sheet.Rows(ctx) {
			if err != nil {
				return nil, err
			}
			if len(rows) < maxRows && cells < maxCells/len(shown) {
				row.Cells = slices.Clone(row.Cells)
				rows, cells = append(rows, row), cells+min(len(row.Cells), maxColumns)
			} else if more++; more > countedRows {
				break
			}
		}
		grid := gridOf(ctx, sheet, rows, maxColumns, maxRows, marked)
		if more > countedRows {
			grid.Notes = append(grid.Notes, leftOut(i18n.Sprintf("over %s", phrase.Count(countedRows, "more row"))))
		} else if more > 0 {
			grid.Notes = append(grid.Notes, moreRows(more))
		}
		p.Grids = append(p.Grids, grid)
	}
	return p, nil
}

// gridOf lays out some rows of a sheet.
func gridOf(ctx context.Context, sheet *workbook.Sheet, rows []workbook.Row, width, height int, marked map[address]bool) protocol.Grid {
	grid := protocol.Grid{Name: sheet.Name, Charts: chartsOf(ctx, sheet), Rows: []protocol.GridRow{}, Columns: []string{}}
	if sheet.Hidden {
		grid.Notes = append(grid.Notes, i18n.Text("This sheet is hidden."))
	}
	columns := columnsOf(rows, width)
	if len(columns) > width {
		columns, grid.Notes = columns[:width], append(grid.Notes, moreColumns(len(columns)-width))
	}
	for _, column := range columns {
		grid.Columns = append(grid.Columns, workbook.ColumnName(column))
	}
	uncomputed := false
	for _, row := range withGaps(rows, height) {
		cells := make([]protocol.Cell, len(columns))
		for _, cell := range row.Cells {
			if at, ok := slices.BinarySearch(columns, cell.Column); ok {
				cells[at] = cellOf(cell)
				uncomputed = uncomputed || cell.Kind == workbook.Empty && cell.Formula != ""
			}
		}
		for at, column := range columns {
			cells[at].Marked = marked[address{sheet.Name, row.Number, column}]
		}
		grid.Rows = append(grid.Rows, protocol.GridRow{Number: row.Number, Cells: cells})
	}
	if uncomputed {
		grid.Notes = append(grid.Notes, i18n.Text("A formula without a value is computed when the file is opened."))
	}
	return grid
}

// withGaps adds the empty rows of short gaps, while there are fewer than most.
func withGaps(rows []workbook.Row, most int) (all []workbook.Row) {
	const longestGap = 3
	last, spare := 0, most-len(rows)
	for _, row := range rows {
		if gap := row.Number - last - 1; gap > 0 && gap <= min(longestGap, spare) {
			for spare -= gap; last+1 < row.Number; last++ {
				all = append(all, workbook.Row{Number: last + 1})
			}
		}
		all, last = append(all, row), row.Number
	}
	return all
}

// columnsOf returns all columns from A to the last one in use or, if those are more than width, only the ones in use.
func columnsOf(rows []workbook.Row, width int) (columns []int) {
	for _, row := range rows {
		for _, cell := range row.Cells {
			columns = append(columns, cell.Column)
		}
	}
	if len(columns) > 0 && slices.Max(columns) <= width {
		for column := range slices.Max(columns) {
			columns = append(columns, column+1)
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

func cellOf(cell workbook.Cell) protocol.Cell {
	shown := protocol.Cell{Bold: cell.Bold, Numeric: cell.Kind == workbook.Number || cell.Kind == workbook.Date || cell.Kind == workbook.Clock}
	if cell.Kind != workbook.Empty {
		shown.Text = cell.Shown()
	}
	if cell.Formula != "" {
		shown.Formula = "=" + cell.Formula
	}
	return shown
}

var chartKinds = map[string]i18n.Message{"column": "Column chart", "bar": "Bar chart", "line": "Line chart", "pie": "Pie chart"}

func chartsOf(ctx context.Context, sheet *workbook.Sheet) (names []string) {
	charts, _ := sheet.Charts(ctx) // a damaged drawing does not make the cells wrong
	for _, chart := range charts {
		name := cmp.Or(chartKinds[chart.Kind].String(), i18n.Text("Chart"))
		if chart.Title != "" {
			name = i18n.Sprintf("%s “%s”", name, chart.Title)
		}
		names = append(names, name)
	}
	return names
}
