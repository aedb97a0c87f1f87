package preview

import (
	"context"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

// sampleBytes is how much of a table is shown, and decides what separates its cells.
const sampleBytes = 256 << 10

var amount = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+(]?\p{Sc}?\d[\d.,]*\)?( ?[%\p{Sc}])?$`) })

func isTable(file File) bool { return named(file, ".csv") || named(file, ".tsv") }

// A record is a row of a table's text, with where in that text each of its cells starts.
type record struct {
	cells  []string
	starts []int
}

// An opening is the start of a table.
type opening struct {
	separator rune
	// header is nil unless the first record is as wide as any, which a title is not.
	header  []string
	records []record // after it
	whole   bool
}

func openingOf(file File) (opening, error) {
	decoded, err := textedit.NewReader(io.NewSectionReader(file.File, 0, file.Size))
	if err != nil {
		return opening{}, err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, sampleBytes))
	s := opening{separator: separatorOf(string(text)), whole: len(text) < sampleBytes}
	if s.records = readRecords(string(text), s.separator); !s.whole && len(s.records) > 0 {
		s.records = s.records[:len(s.records)-1]
	}
	if len(s.records) > 1 && !slices.ContainsFunc(s.records, func(r record) bool { return len(r.cells) > len(s.records[0].cells) }) {
		s.header, s.records = s.records[0].cells, s.records[1:]
	}
	return s, err
}

// showTable gives the cells as they are written, since another program will read them.
func showTable(_ context.Context, file File) (*protocol.Preview, error) {
	s, err := openingOf(file)
	if err != nil || len(s.records) == 0 {
		return nil, err
	}
	p := &protocol.Preview{Kind: protocol.PreviewTable, Summary: phrase.Count(len(s.records), "row")}
	grid := tableOf(s.header, s.records, quoted(protocol.Sheet{}))
	if !s.whole {
		p.Summary, grid.Rows, grid.Notes = "", grid.Rows[:min(len(grid.Rows), maxRows)], []string{restLeftOut()}
	}
	p.Grids = []protocol.Grid{grid}
	return p, nil
}

// tablePage lays out one page of a table's text, under the table's header. A very wide table stays text.
func tablePage(file File, sheet protocol.Sheet) (*protocol.Grid, error) {
	s, err := openingOf(file)
	records := readRecords(sheet.Before+sheet.Quote+sheet.After, s.separator)
	if sheet.Page == 1 && s.header != nil && len(records) > 0 {
		records = records[1:]
	}
	grid := tableOf(s.header, records, quoted(sheet))
	if err != nil || len(grid.Columns) > maxPageColumns {
		return nil, err
	}
	return &grid, nil
}

// tableOf marks the cells for whose bytes marked is true.
func tableOf(header []string, records []record, marked func(start, end int) bool) protocol.Grid {
	grid := protocol.Grid{Columns: append([]string{}, header...), Rows: []protocol.GridRow{}}
	for _, r := range records {
		var row protocol.GridRow
		for i, text := range r.cells {
			row.Cells = append(row.Cells, protocol.Cell{Text: text, Numeric: amount().MatchString(text), Marked: marked(r.starts[i], r.starts[i]+len(text))})
			if i == len(grid.Columns) {
				grid.Columns = append(grid.Columns, "")
			}
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// separatorOf picks the one that gives the most lines the same number of cells.
func separatorOf(text string) rune {
	const sniffed = 8 << 10
	best, most := ',', 0
	for _, separator := range "\t;," {
		lines := map[int]int{}
		for _, r := range readRecords(text[:min(len(text), sniffed)], separator) {
			if lines[len(r.cells)]++; len(r.cells) > 1 && lines[len(r.cells)] > most {
				best, most = separator, lines[len(r.cells)]
			}
		}
	}
	return best
}

func readRecords(text string, separator rune) (records []record) {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
	for {
		cells, err := reader.Read()
		if err != nil { // the end, since a lazy reader takes any text
			return records
		}
		r := record{cells: cells}
		for i := range cells {
			line, column := reader.FieldPos(i)
			r.starts = append(r.starts, lineStarts[line-1]+column-1)
		}
		records = append(records, r)
	}
}
