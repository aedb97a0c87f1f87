package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/phrase"
	"steward/internal/webpage"
	"steward/protocol"
)

type pageDataArgs struct {
	Kind string `json:"kind" jsonschema:"enum=tables,enum=links,enum=forms,enum=images,enum=metadata"`
	partArgs
	frameArgs
}

func init() {
	register(capability.Spec[pageDataArgs]{
		Descriptor: pageReader("extract_data", "List the page's data of one kind.",
			"Extract data from the page", "Take the tables, links, forms, images or metadata out of the browser's page."),
		Prepare: preparePageRead[pageDataArgs],
		Run:     onPage(extractData),
	})
}

func extractData(ctx context.Context, tab *browser.Page, handles capability.Handles, args pageDataArgs) (capability.Result, error) {
	e, err := args.read(ctx, tab, args.Frame)
	if err != nil {
		return capability.Result{}, err
	}
	page := newPage(handles, "extract_data", args.Offset)
	var lines []string
	switch args.Kind {
	case "tables":
		return extractTables(e, page)
	case "links":
		for _, link := range e.Links() {
			lines = append(lines, fmt.Sprintf("[%s] %q %s", link.Ref(), link.Name(), link.Link()))
		}
	case "forms":
		lines = e.Forms()
	case "images":
		lines = e.Images()
	case "metadata":
		lines = e.Frame.Metadata()
	}
	return fromPage(e, page.fill(lines).text(fmt.Sprintf("It shows no %s.", args.Kind))), nil
}

// extractTables counts its offset in the rows of all tables, and gives each table's head wherever a page takes it up.
func extractTables(e *webpage.Element, page *page) (capability.Result, error) {
	preview := &protocol.Preview{Kind: protocol.PreviewTable}
	room, skip := page.room/2, page.offset
	for _, element := range e.Tables() {
		table, err := element.Table()
		if err != nil {
			return capability.Result{}, err
		}
		rows := table.Rows[min(skip, len(table.Rows)):]
		skip -= len(table.Rows) - len(rows)
		head := fmt.Sprintf("\n[%s] %s, %s\n", element.Ref(), element, phrase.English.Count(len(table.Rows), "row"))
		if strings.Join(table.Columns, "") != "" {
			head += showRow(table.Columns, room) + "\n"
		}
		grid := protocol.Grid{Name: element.Name(), Columns: table.Columns}
		for _, row := range rows {
			if !page.add(head + showRow(row, room)) {
				break
			}
			head, grid.Rows = "", append(grid.Rows, gridRow(row))
		}
		if len(grid.Rows) > 0 {
			preview.Grids = append(preview.Grids, grid)
		}
		if page.full {
			break
		}
	}
	text := page.text("It shows no tables. For its text, call page_content.")
	result := citable(fromPage(e, text), e, strings.Join(page.rows, "\n"))
	if len(preview.Grids) > 0 {
		preview.Summary, result.Preview = phrase.Count(len(page.rows), "row"), preview
	}
	return result, nil
}

func gridRow(texts []string) (row protocol.GridRow) {
	for _, text := range texts {
		row.Cells = append(row.Cells, protocol.Cell{Text: text})
	}
	return row
}
