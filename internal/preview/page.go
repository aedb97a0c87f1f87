package preview

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/internal/document"
	"steward/internal/workbook"
	"steward/internal/workbook/formula"
	"steward/protocol"
)

// maxPageColumns is how wide a grid in the side panel can be.
const maxPageColumns = 200

// Page is [document.Reader.View], with a grid for the page of a table or a workbook, and the events of a short calendar.
func Page(ctx context.Context, documents *document.Reader, file File, view document.View) (protocol.Sheet, error) {
	format, _ := documents.Format(file) // View says why it has none
	table := format == document.Text && isTable(file)
	if table {
		view.Page = max(view.Page, 1) // a grid of the whole would be slow to draw
	}
	sheet, err := documents.View(ctx, file, view)
	switch {
	case err != nil:
	case table:
		sheet.Grid, err = tablePage(file, sheet)
	case format == document.Text && named(file, ".ics") && sheet.PageCount == 1 && view.Quote == "":
		asIs := Maker{Documents: documents, Redact: func(text string) string { return text }}
		if p, _ := asIs.Of(ctx, file); p != nil && p.Notes == nil { // else only its text is the whole of it
			sheet.Entries = p.Entries
		}
	case format == document.XLSX:
		sheet.Grid, sheet.Tabs, err = workbookPage(ctx, file, sheet)
	}
	// Its text shows a quote that lies outside the cells.
	if sheet.Grid != nil && sheet.Quote != "" && !slices.ContainsFunc(sheet.Grid.Rows, isMarked) {
		sheet.Grid = nil
	}
	return sheet, err
}

func isMarked(row protocol.GridRow) bool {
	return slices.ContainsFunc(row.Cells, func(cell protocol.Cell) bool { return cell.Marked })
}

// workbookPage lays out the rows that a page's text has, and finds the page on which each sheet starts.
func workbookPage(ctx context.Context, file File, shown protocol.Sheet) (*protocol.Grid, []protocol.Tab, error) {
	book, err := workbook.Open(ctx, file.File, file.Size, file.Password)
	if err != nil {
		return nil, nil, err
	}
	pages, err := book.Pages(ctx, func(int, int) bool { return false })
	if err != nil || shown.Page > len(pages) {
		return nil, nil, err
	}
	var tabs []protocol.Tab
	for i, page := range pages {
		if i == 0 || page.Sheet != pages[i-1].Sheet {
			tabs = append(tabs, protocol.Tab{Name: page.Sheet.Name, Page: i + 1})
		}
	}
	page := pages[shown.Page-1]
	outline := outlineOf(page.Sheet.Name, shown)
	var rows []workbook.Row
	for row, err := range page.Sheet.Rows(ctx) {
		if err != nil {
			return nil, nil, err
		}
		if row.Number > page.Last {
			break
		}
		if slices.Contains(outline.rows, row.Number) {
			row.Cells = slices.Clone(row.Cells)
			rows = append(rows, row)
		}
	}
	grid := gridOf(ctx, page.Sheet, rows, maxPageColumns, len(rows)+maxRows, outline.quoted)
	grid.Notes = append(grid.Notes, outline.comments...)
	return &grid, tabs, nil
}

// An outline is what the text of a workbook's page tells that its rows do not.
type outline struct {
	rows     []int // with the header that later pages repeat
	quoted   map[address]bool
	comments []string
}

// outlineOf reads lines such as "[row] | A | C |" and "[7] | Rent | 875 |".
func outlineOf(name string, sheet protocol.Sheet) outline {
	o := outline{quoted: map[address]bool{}}
	var letters []string
	at := 0
	for line := range strings.Lines(sheet.Before + sheet.Quote + sheet.After) {
		cells := strings.Split(line, "|")
		var row int
		if _, err := fmt.Sscanf(line, "[%d", &row); err == nil {
			o.rows = append(o.rows, row)
			start := at
			for i, cell := range cells[:min(len(cells), len(letters))] {
				if i > 0 && strings.TrimSpace(cell) != "" && quoted(sheet)(start, start+len(cell)) {
					first, _, _ := strings.Cut(strings.TrimSpace(letters[i]), " ")
					area, _ := formula.ParseArea(first + strconv.Itoa(row))
					o.quoted[address{name, row, area.First.Column}] = true
				}
				start += len(cell) + len("|")
			}
		} else if strings.HasPrefix(line, "[row]") {
			letters = cells
		} else if strings.HasPrefix(line, "[Comment") {
			o.comments = append(o.comments, strings.TrimSpace(line))
		}
		at += len(line)
	}
	return o
}

// quoted returns whether the bytes of a sheet's text from start to end hold any of its quote.
func quoted(sheet protocol.Sheet) func(start, end int) bool {
	return func(start, end int) bool {
		return max(start, len(sheet.Before)) < min(end, len(sheet.Before)+len(sheet.Quote))
	}
}
