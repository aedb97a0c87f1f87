package preview

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"steward/internal/document"
	"steward/internal/expect"
	"steward/internal/workbook"
	"steward/protocol"
)

type cells = []workbook.Cell

func word(text string) workbook.Cell { return workbook.Cell{Kind: workbook.Text, Text: text} }

func money(x float64, formula string) workbook.Cell {
	return workbook.Cell{Kind: workbook.Number, Number: x, Format: "#,##0.00", Formula: formula}
}

func tab(name string, rows ...cells) workbook.NewSheet {
	return workbook.NewSheet{Name: name, Header: []string{"Item", "Sum"}, Rows: func(yield func(cells, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}}
}

func xlsx(t *testing.T, sheets ...workbook.NewSheet) File {
	t.Helper()
	var content bytes.Buffer
	if err := workbook.Write(t.Context(), &content, sheets...); err != nil {
		t.Fatal(err)
	}
	return FileOf("a.xlsx", content.Bytes())
}

func numbered(n int) (rows []cells) {
	for i := range n {
		rows = append(rows, cells{word(fmt.Sprintf("Invoice number %d", i+2)), money(float64(i), "")})
	}
	return rows
}

func markedIn(grid protocol.Grid) (marked []string) {
	for _, row := range grid.Rows {
		for i, cell := range row.Cells {
			if cell.Marked {
				marked = append(marked, fmt.Sprintf("%s %d %s", grid.Columns[i], row.Number, cell.Text))
			}
		}
	}
	return marked
}

func TestAWorkbookShowsValuesAsShownAndTheirFormulas(t *testing.T) {
	wantLines(t, of(t, xlsx(t,
		tab("May", cells{word("Rent"), money(1200, "")}, nil, cells{word("=text"), money(1200, "SUM(B2:B3)")}),
		tab("June", cells{{}, {Formula: "NOSUCH(1)"}}),
	)), `
(2 sheets)
[May]
   A      B
1  Item   Sum
2  Rent   1,200.00
3
4  =text  1,200.00 {=SUM(B2:B3)}
[June]
   A     B
1  Item  Sum
2        {=NOSUCH(1)}
(A formula without a value is computed when the file is opened.)`)

	long := of(t, xlsx(t, tab("All", numbered(150)...))).Grids[0]
	expect.Equal(t, []any{maxRows, []string{"Not shown: 51 more rows."}}, []any{len(long.Rows), long.Notes})
}

func TestAReplacedWorkbookShowsEachCellThatChanges(t *testing.T) {
	p := replacing(t,
		xlsx(t, tab("May",
			cells{word("Rent"), money(1.001, "")}, cells{word("7"), money(2, "B2*2")}, cells{word("Gone")}, cells{word("Same"), money(3, "")},
		), tab("Old")),
		xlsx(t, tab("May",
			cells{word("Rent"), money(1.002, "")}, cells{{Kind: workbook.Number, Number: 7}, money(2, "B2+1")}, nil, cells{word("Same"), money(3, "")}, cells{word("New")},
		)),
	)
	wantLines(t, p, `
(7 cells changed)
Old!A1: Item → (empty)
Old!B1: Sum → (empty)
May!B2: 1.001 → 1.002
May!A3: 7 (as text) → 7
May!B3: 2.00 {=B2*2} → 2.00 {=B2+1}
May!A4: Gone → (empty)
May!A6: (empty) → New
(The sheet “Old” is removed.)
(Colours, borders and pictures are not compared.)`)
	expect.Equal(t, []string{"B 2 1.00", "A 3 7", "B 3 2.00", "A 4 ", "A 6 New"}, markedIn(p.Grids[0]))

	p = replacing(t, xlsx(t, tab("All")), xlsx(t, tab("All", numbered(300)...)))
	expect.Equal(t, []any{"600 cells changed", maxEdits, "Not shown: 100 more changed cells."}, []any{p.Summary, len(p.Edits), p.Notes[0]})
}

func TestAPageOfAWorkbookMarksTheQuotedCells(t *testing.T) {
	file := xlsx(t, tab("Long", numbered(200)...), tab("Short", cells{word("Rent"), money(875, "")}))
	sheet := page(t, file, document.View{Page: 2, Quote: "number 190 | 188.00"})
	expect.Equal(t, []protocol.Tab{{Name: "Long", Page: 1}, {Name: "Short", Page: 3}}, sheet.Tabs)
	expect.Equal(t, []string{"A 190 Invoice number 190", "B 190 188.00"}, markedIn(*sheet.Grid))
	expect.Equal(t, protocol.Cell{Text: "Item", Bold: true}, sheet.Grid.Rows[0].Cells[0])

	if sheet = page(t, file, document.View{Page: 3, Quote: `Sheet "Short"`}); sheet.Grid != nil || sheet.Quote == "" {
		t.Errorf("a quote outside the cells is not shown as text: %+v", sheet)
	}
}

func TestAPageOfATableKeepsItsHeader(t *testing.T) {
	file := text("a.csv", "Item;Sum\n"+strings.Repeat("Filler;1\n", 600)+"Rent;875,00\n")
	sheet := page(t, file, document.View{Page: 1, Quote: "rent;875,00"})
	expect.Equal(t, []any{2, []string{"Item 0 Rent", "Sum 0 875,00"}}, []any{sheet.Page, markedIn(*sheet.Grid)})
}
