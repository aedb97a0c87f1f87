package workbook

import (
	"bytes"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func rowsOf(rows ...[]Cell) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func open(t testing.TB, file []byte) *Book {
	t.Helper()
	book, err := Open(t.Context(), bytes.NewReader(file), int64(len(file)), "")
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// shown returns each row of a sheet as its cells are shown, with bars between.
func shown(t testing.TB, sheet *Sheet) (rows []string) {
	t.Helper()
	for row, err := range sheet.Rows(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Shown())
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func TestWrittenCellsReadBack(t *testing.T) {
	var file bytes.Buffer
	err := Write(t.Context(), &file, NewSheet{Name: "Q1 & 'more", Header: []string{"Text", "Value"}, Rows: rowsOf(
		[]Cell{{Kind: Text, Text: "007"}, {Kind: Number, Number: -1234.5, Format: "#,##0.00"}},
		[]Cell{{Kind: Text, Text: "=1+1"}, {Kind: Date, Time: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)}},
		[]Cell{{Kind: Text, Text: " <a>&\x01_x0041_\n发票😀"}, {Kind: Date, Time: time.Date(1850, 1, 2, 0, 0, 0, 0, time.UTC)}},
		[]Cell{{Kind: Bool, Number: 1}, {Kind: Clock, Number: 1.5}},
	)})
	if err != nil {
		t.Fatal(err)
	}
	sheet := open(t, file.Bytes()).Sheets[0]
	want := []string{"Text|Value", "007|-1,234.50", "=1+1|2026-03-04", " <a>&\x01_x0041_\n发票😀|1850-01-02", "TRUE|36:00:00"}
	if diff := cmp.Diff(want, shown(t, sheet)); diff != "" || sheet.Name != "Q1 & 'more" {
		t.Errorf("sheet %q: %s", sheet.Name, diff)
	}
}
