package workbook

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/expect"
)

const ledger = `<dimension ref="A1:D4"/><cols><col min="6" max="6" style="2"/></cols><sheetData>` +
	`<row r="1"><c r="A1" s="3" t="s"><v>0</v></c><c r="D1"><f>BESSELJ(C4,1)</f><v>9</v></c></row>` +
	`<row r="2"><c r="A2" s="4"/><c r="B2" s="2"><v>1</v></c><c r="C2" s="2"><f t="shared" ref="C2:C3" si="0">B2*2</f><v>2</v></c></row>` +
	`<row r="3" ht="30"><c r="B3" s="2"><v>5</v></c><c r="C3" s="2"><f t="shared" si="0"/><v>10</v></c></row>` +
	`<row r="4"><c r="A4" s="3" t="s"><v>1</v></c><c r="C4" s="2"><f ca="1">SUM(C2:C3)</f><v>12</v></c></row><row r="6"/></sheetData>` +
	`<mergeCells><mergeCell ref="A4:B4"/></mergeCells><conditionalFormatting sqref="B2:B3 D9"/><extLst><ext uri="unknown"/></extLst>`

// assign takes pairs of a range and what [inputs] takes.
func assign(pairs ...any) (cells []Assignment) {
	for pair := range slices.Chunk(pairs, 2) {
		cells = append(cells, Assignment{pair[0].(string), inputs(pair[1])[0]})
	}
	return cells
}

func apply(t testing.TB, file []byte, edit Edit) (Result, parts) {
	t.Helper()
	result, err := edit.Apply(t.Context(), bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	wellFormed(t, result.File)
	return result, unzipped(t, result.File)
}

func TestAnEditChangesOnlyItsCellsAndWhatDependsOnThem(t *testing.T) {
	before := minimal(ledger).with("xl/vbaProject.bin", "\x00macros").with("xl/pivotTables/p.xml", "<p/>")
	result, after := apply(t, before.zipped(), Edit{Cells: assign("B3", "7.5")})
	want := maps.Clone(before).
		replace("xl/data.xml", "<v>5</v>", "<v>7.5</v>").replace("xl/data.xml", "<v>10</v>", "<v>15</v>").
		replace("xl/data.xml", "<v>12</v>", "<v>17</v>").replace("xl/data.xml", "<v>9</v>", "").
		replace("xl/workbook.xml", "</sheets>", `</sheets><calcPr fullCalcOnLoad="1"/>`)
	if diff := cmp.Diff(want, after); diff != "" {
		t.Error(diff)
	}
	expect.Contains(t, result.said(), "C3 = 15.00; C4 = 17.00", "D1 have no value until")
}

func TestAnEditThatNoFormulaUsesTouchesOnePart(t *testing.T) {
	before := minimal(ledger)
	_, after := apply(t, before.zipped(), Edit{Cells: assign("A1", "Coffee")})
	want := maps.Clone(before).replace("xl/data.xml", `t="s"><v>0</v>`, `t="inlineStr"><is><t>Coffee</t></is>`)
	if diff := cmp.Diff(want, after); diff != "" {
		t.Error(diff)
	}
}

func TestAnEditedSheetGetsTheValuesThatItLacked(t *testing.T) {
	_, after := apply(t, minimal(`<sheetData><row><c><f>2*3</f></c></row></sheetData>`).zipped(), Edit{Cells: assign("B1", 1)})
	expect.Contains(t, after["xl/data.xml"], "<f>2*3</f><v>6</v>")
}

func TestASharedFormulaOutlivesItsFirstCell(t *testing.T) {
	result, after := apply(t, minimal(ledger).zipped(), Edit{Cells: assign("C2", nil)})
	expect.Contains(t, after["xl/data.xml"], `<c r="C2" s="2"></c>`, `<f>B3*2</f><v>10</v>`, `SUM(C2:C3)</f><v>10</v>`)
	expect.Contains(t, result.said(), "formulas that were in C2 are removed")
	if all := strings.Join(slices.Collect(maps.Values(after)), ""); strings.Contains(all, "calcChain") {
		t.Error("the calculation order still lists the cell")
	}
}

func TestNewCellsGoInOrderWithFittingStyles(t *testing.T) {
	cells := assign("F6", 3, "A2", "2026-03-04", "A3", "2026-03-04", "D2:D3", "f:C2/2", "B1", "=x", "A5", true, "A9", "end")
	cells = append(cells, Assignment{"B2", Input{Format: "0%"}})
	for _, prefix := range []string{"", "x:"} {
		file := minimal("").with("xl/data.xml", qualify(prefix, "<worksheet>"+ledger+"</worksheet>"))
		result, after := apply(t, file.zipped(), Edit{Cells: cells})
		expect.Contains(t, textOf(t, result.File), "[2] | 2026-03-04 | 100% | 2.00 | 1.00 |\n[3] | 2026-03-04 | 5.00 | 10.00 | 5.00 |",
			"[5] | TRUE |\n[6] | | | | | 3.00 |\n[9] | end |")
		expect.Contains(t, after["xl/data.xml"], `ref="A1:F9"`, qualify(prefix, `<c r="A2" s="4" t="inlineStr">`), qualify(prefix, `<v>46085</v>`))
		expect.Contains(t, after["xl/styles.xml"], `<xf quotePrefix="1"/>`, `<numFmts count="1">`)
	}
}

func TestAnEmptySheetWithoutStylesTakesAnEdit(t *testing.T) {
	file := minimal(`<sheetData/>`).replace("xl/_rels/workbook.xml.rels", "/styles", "/other")
	delete(file, "xl/styles.xml")
	result, _ := apply(t, file.zipped(), Edit{Append: [][]Input{inputs("2026-03-04", 2)}})
	expect.Contains(t, textOf(t, result.File), "[1] | 2026-03-04 | 2 |")
}

func TestAppendedRowsGoAboveTheTotals(t *testing.T) {
	result, after := apply(t, minimal(ledger).zipped(), Edit{Append: [][]Input{inputs(nil, 4), inputs(nil, "10")}})
	expect.Contains(t, textOf(t, result.File), "[4] | | 4.00 | 8.00 |\n[5] | | 10.00 | 20.00 |\n[6] | 東京 | | 40.00 |", "D1 =BESSELJ(C6,1)", "C6 =SUM(C2:C5)", "A6:B6")
	expect.Contains(t, after["xl/data.xml"], `sqref="B2:B5 D9"`)
}

func TestAppendedRowsFindTheEndOfTheRecords(t *testing.T) {
	for _, c := range []struct{ column, want, short string }{ // a dot is a blank row
		{"1 2 SUM(A1:A2) 4 5 SUM(A4:A5) A3+A6", "[6] | 7 |\n[7] | 16 |\n[8] | 19 |", ""},
		{"1 2 SUM(A1:A2) 4 5", "[5] | 5 |\n[6] | 7 |", "A3"},
		{"1 2 SUM(A1:A2) 4 5 SUM(A3:A5)", "[3] | 7 |\n[4] | 10 |\n[5] | 4 |\n[6] | 5 |\n[7] | 19 |", ""},
		{"1 2 . . SUM(A1:A4)", "[3] | 7 |\n[6] | 10 |", ""},
		{"1 2 A1+A2", "[3] | 7 |\n[4] | 3 |", "A3"},
	} {
		var rows strings.Builder
		for cell := range strings.FieldsSeq(c.column) {
			switch {
			case cell == ".":
				rows.WriteString("<row/>")
			case len(cell) == 1:
				rows.WriteString("<row><c><v>" + cell + "</v></c></row>")
			default:
				rows.WriteString("<row><c><f>" + cell + "</f></c></row>")
			}
		}
		result, _ := apply(t, minimal("<sheetData>"+rows.String()+"</sheetData>").zipped(), Edit{Append: [][]Input{inputs(7)}})
		expect.Contains(t, textOf(t, result.File), c.want)
		if said := result.said(); strings.Contains(said, "leaves out") != (c.short != "") || !strings.Contains(said, c.short) {
			t.Errorf("%s: got %q", c.column, said)
		}
	}
}

func TestASummaryBesideTheLastRecordIsNotCopied(t *testing.T) {
	file := minimal(`<sheetData><row><c><v>1</v></c></row><row><c><v>2</v></c></row>` +
		`<row><c><v>3</v></c><c><f>A3*2</f></c><c r="D3"><f>SUM(A1:A3)</f></c></row></sheetData>`).zipped()
	result, _ := apply(t, file, Edit{Append: [][]Input{inputs(7)}})
	expect.Contains(t, textOf(t, result.File), "[4] | 7 | 14 |\n")
	expect.Contains(t, result.said(), "D3 end at row 3")
}

func TestAppendingGrowsChartsAndFiltersAndNamesWhatFallsShort(t *testing.T) {
	file := create(t, expenses(), Draft{Name: "Sums", Rows: [][]Input{inputs("f:Expenses!$F$4", "f:SUM(Expenses!F2:F3)")}}).File
	result, after := apply(t, file, Edit{Sheet: "expenses", Append: [][]Input{inputs("2026-03-06", "Pen", nil, 3, 2)}})
	expect.Contains(t, textOf(t, result.File), "[4] | 2026-03-06 | Pen | | 3 | $2.00 | $6.00 |\n[5] | Total | | | 6 | | $1,031.00 |", "[1] | $1,031.00 | $1,025.00 |")
	expect.Contains(t, result.said(), "Sums!B1 end at row 3", "totals move down to row 5")
	expect.Contains(t, after["xl/charts/chart1.xml"], "$F$2:$F$4", "$F$1<")
	expect.Contains(t, after["xl/drawings/drawing1.xml"], "<xdr:row>6<")
	expect.Contains(t, after["xl/worksheets/sheet1.xml"], `<autoFilter ref="A1:F4"/>`)
	expect.Contains(t, after["xl/workbook.xml"], "$A$1:$F$4")
}

func TestTablesAndNamesAreFollowed(t *testing.T) {
	file := minimal(`<sheetData><row><c t="s"><v>0</v></c><c><f>SUM(Sales[Tea])*Rate</f><v>6</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row></sheetData>`).
		replace("xl/workbook.xml", "</sheets>", `</sheets><definedNames><definedName name="Rate">Data!$C$1</definedName></definedNames>`).
		with("xl/_rels/data.xml.rels", linksXML(link{"a", "table", "t.xml"})).
		with("xl/t.xml", `<table displayName="Sales" ref="A1:A2"><autoFilter ref="A1:A2"/><tableColumn name="Tea"/></table>`).zipped()
	result, _ := apply(t, file, Edit{Cells: assign("C1", 10)})
	expect.Contains(t, result.said(), "B1 = 30")
	result, after := apply(t, file, Edit{Append: [][]Input{inputs(4)}})
	expect.Contains(t, result.said(), "B1 = 14")
	expect.Contains(t, after["xl/t.xml"], `ref="A1:A3"><autoFilter ref="A1:A3"/>`)
	_, err := Edit{Cells: assign("A1", "x")}.Apply(t.Context(), bytes.NewReader(file), int64(len(file)))
	expect.Error(t, err, "title in the table Sales")
}

func TestAnArrayFormulaLosesAllItsValuesTogether(t *testing.T) {
	file := minimal(`<sheetData><row><c><v>1</v></c><c cm="1"><f t="array" ref="B1:B2">A1:A2*2</f><v>2</v></c><c><f>B2</f><v>4</v></c></row>` +
		`<row><c><v>2</v></c><c><v>4</v></c></row></sheetData>`).zipped()
	result, after := apply(t, file, Edit{Cells: assign("A2", 5)})
	expect.Contains(t, textOf(t, result.File), "[1] | 1 | =A1:A2*2 | =B2 |\n[2] | 5 |\n")
	expect.Contains(t, after["xl/data.xml"], `cm="1"><f t="array" ref="B1:B2">`)
	_, err := Edit{Cells: assign("B2", 0)}.Apply(t.Context(), bytes.NewReader(file), int64(len(file)))
	expect.Error(t, err, "array formula in B1:B2")
}

func TestWrongEditsSayHowToMendThem(t *testing.T) {
	file := minimal(ledger).zipped()
	for cause, edit := range map[string]Edit{
		"set A4 instead":          {Cells: assign("B4", 1)},
		"name one as B7":          {Cells: assign("Data!B4", 1)},
		"from 1 to 100000":        {Cells: assign("A:A", 1)},
		`its sheets are ["Data"]`: {Sheet: "Date", Cells: assign("A1", 1)},
		"its own result":          {Cells: assign("B2", "f:C4")},
		"in a later call":         {Cells: assign("A4", 1), Append: [][]Input{inputs(1)}},
	} {
		_, err := edit.Apply(t.Context(), bytes.NewReader(file), int64(len(file)))
		expect.Error(t, err, cause)
	}
}

func TestAddedSheetsLeaveTheOthersAlone(t *testing.T) {
	before := create(t, expenses()).File
	draft := Draft{Name: "By item", Header: []string{"Item", "Cost"}, Rows: [][]Input{inputs("All", "f:SUM(Expenses!F2:F3)")}, Chart: &ChartDraft{}}
	result, err := AddSheets(t.Context(), bytes.NewReader(before), int64(len(before)), time.Time{}, draft)
	if err != nil {
		t.Fatal(err)
	}
	wellFormed(t, result.File)
	expect.Contains(t, textOf(t, result.File), textOf(t, before)+`[Sheet "By item"]`, "[2] | All | $1,025.00 |", "[Chart, column: Cost]")
	if name := "xl/worksheets/sheet1.xml"; unzipped(t, before)[name] != unzipped(t, result.File)[name] {
		t.Error("the first sheet changed")
	}
	_, err = AddSheets(t.Context(), bytes.NewReader(before), int64(len(before)), time.Time{}, expenses())
	expect.Error(t, err, `two sheets would be named "Expenses"`)
}
