package plugins

import (
	"context"
	"io"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/table"
	"steward/protocol"
)

type queryArgs struct {
	tableArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[queryArgs]{
		Descriptor: capability.Descriptor{
			Name: "table_query",
			Description: "Run a SQLite SELECT on CSV, TSV or XLSX files. Use it for every total, count or match; never add up yourself. " +
				"To see the columns, start with SELECT * FROM t1 LIMIT 5. Leave out the other arguments unless a result asks for them.",
			Title:   "Query a table",
			About:   "Work out totals, filter rows and match files, in CSV files and Excel workbooks.",
			Manual:  "tables.md",
			Group:   capability.Core,
			Shelf:   capability.Sheets,
			Effects: kinds{protocol.EffectRead},
		},
		Prepare: func(_ capability.View, args queryArgs) (reads effects, _ error) {
			for _, path := range args.distinctFiles() {
				reads = append(reads, capability.Read(path))
			}
			return reads, nil
		},
		Run: queryTables,
	})
}

func (a queryArgs) distinctFiles() (paths []string) {
	for _, path := range a.Files {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func queryTables(ctx context.Context, handles capability.Handles, args queryArgs) (capability.Result, error) {
	var opened []capability.File
	defer func() {
		for _, file := range opened {
			_ = file.Close() // it was only read
		}
	}()
	query, err := args.query(func(path string) (*io.SectionReader, error) {
		file, err := handles.Open(path)
		if err != nil {
			return nil, err
		}
		opened = append(opened, file)
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		return io.NewSectionReader(file, 0, info.Size()), nil
	})
	if err != nil {
		return capability.Result{}, err
	}
	var result capability.Result
	err = query.Run(ctx, func(found *table.Result) (err error) {
		result, err = showRows(newPage(handles, "table_query", args.Offset), found)
		return err
	})
	if err != nil {
		return capability.Result{}, err
	}
	result.Summary = i18n.Sprintf("queried %s: %s", phrase.Examples(namesOf(args.distinctFiles()...)), result.Preview.Summary)
	// The readings have no pages: a query can give any text at all, so its result is no evidence for a quotation.
	for range args.distinctFiles()[1:] {
		result.Read.Others = append(result.Read.Others, &capability.Reading{})
	}
	return result, nil
}

func showRows(page *page, found *table.Result) (capability.Result, error) {
	grid := protocol.Grid{Columns: found.Columns, Rows: []protocol.GridRow{}}
	var notes, tables string
	reading := &capability.Reading{}
	for _, note := range found.Notes {
		notes += "[" + note.English() + "]\n"
		grid.Notes = append(grid.Notes, note.String())
		if !note.Mild {
			reading.Doubts = append(reading.Doubts, note.String())
		}
	}
	for _, description := range found.Tables {
		tables += "\n[" + description + "]"
	}
	head := notes + showRow(found.Columns, page.room/4) + "\n"
	page.room = max(page.room-len(head)-len(tables), page.room/4)
	room, count := page.room, 0
	for row, err := range found.Rows {
		if err != nil {
			return capability.Result{}, err
		}
		if count++; count <= page.offset {
			continue
		}
		texts, cells := make([]string, len(row)), make([]protocol.Cell, len(row))
		for i, value := range row {
			_, isText := value.(string)
			cells[i] = protocol.Cell{Text: table.Show(value), Numeric: !isText && value != nil}
			if texts[i] = cells[i].Text; value == nil {
				texts[i] = "NULL"
			}
		}
		if !page.add(showRow(texts, room)) {
			break
		}
		grid.Rows = append(grid.Rows, protocol.GridRow{Cells: cells})
	}
	preview := &protocol.Preview{Kind: protocol.PreviewTable, Summary: phrase.Count(len(grid.Rows), "row"), Grids: []protocol.Grid{grid}}
	if page.full {
		preview.Summary = i18n.Sprintf("rows %d to %d, and there are more", page.offset+1, page.offset+len(grid.Rows))
	}
	return capability.Result{Text: head + page.text("[No rows.]") + tables, Preview: preview, Read: reading}, nil
}

// showRow puts cells on one line. If that is longer than room, long ones are cut.
func showRow(cells []string, room int) string {
	shown, size := make([]string, len(cells)), 0
	for _, cell := range cells {
		size += len(cell)
	}
	for i, cell := range cells {
		if size > room {
			cell = phrase.Clip(cell, max(room/len(cells)/3, 20))
		}
		shown[i] = strings.ReplaceAll(strings.ReplaceAll(cell, "\n", `\n`), "|", "｜")
	}
	return strings.Join(shown, " | ")
}
