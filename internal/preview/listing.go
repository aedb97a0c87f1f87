package preview

import (
	"context"

	"steward/internal/archive"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

func listing(_ context.Context, file File) (*protocol.Preview, error) {
	opened, err := archive.Open(file.File, file.Size)
	if err != nil {
		return nil, err
	}
	grid := protocol.Grid{Columns: []string{i18n.Text("Name"), i18n.Text("Size")}}
	var bytes int64
	entries, _ := archive.Entries(opened)
	for _, entry := range entries {
		if !entry.Folder {
			bytes += entry.Size
			grid.Rows = append(grid.Rows, protocol.GridRow{Cells: []protocol.Cell{{Text: entry.Name}, {Text: phrase.Bytes(entry.Size), Numeric: true}}})
		}
	}
	return &protocol.Preview{
		Kind: protocol.PreviewArchive, Grids: []protocol.Grid{grid},
		Summary: i18n.Sprintf("%s, %s unpacked", phrase.Count(len(grid.Rows), "file"), phrase.Bytes(bytes)),
	}, nil
}
