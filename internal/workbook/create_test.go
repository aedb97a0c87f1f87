package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"steward/internal/expect"
)

func expenses() Draft {
	return Draft{
		Name: "Expenses", Header: []string{"Date", "Item", "Code", "Qty", "Price", "Cost"},
		Rows: [][]Input{
			inputs("2026-03-04", "=cmd|' /c calc'!A1", "007", 2, 12.5, "f:=d2*E2"),
			inputs("2026-03-05", "-出租车", "12", 1, "1000", "f:D3*E3"),
		},
		Formats: map[string]string{"price": "$#,##0.00"}, Totals: []string{"D", "Cost"},
		Chart: &ChartDraft{Chart: Chart{Kind: "bar"}, Labels: "Item", Values: []string{"Cost"}},
	}
}

func create(t testing.TB, drafts ...Draft) Result {
	t.Helper()
	result, err := Create(t.Context(), time.Date(2026, 3, 31, 18, 0, 0, 0, time.UTC), drafts...)
	if err != nil {
		t.Fatal(err)
	}
	wellFormed(t, result.File)
	return result
}

func wellFormed(t testing.TB, file []byte) {
	t.Helper()
	for name, content := range unzipped(t, file) {
		var err error
		for decoder := xml.NewDecoder(strings.NewReader(content)); err == nil && !strings.HasSuffix(name, ".bin"); {
			if _, err = decoder.Token(); err != nil && !errors.Is(err, io.EOF) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestCreateComputesFormatsAndCharts(t *testing.T) {
	summary := Draft{Name: "Q1", Rows: [][]Input{inputs("f:expenses!F4/2", "f:TODAY()", "f:MAX(IF(Expenses!D2:D3>1,Expenses!E2:E3))", "f:ifs(TRUE,1/0)", "f:RAND()")}}
	result := create(t, expenses(), summary)
	expect.Contains(t, textOf(t, result.File),
		"[2] | 2026-03-04 | =cmd｜' /c calc'!A1 | 007 | 2 | $12.50 | $25.00 |\n[3] | 2026-03-05 | -出租车 | 12 | 1 | $1,000.00 | $1,000.00 |\n"+
			"[4] | Total | | | 3 | | $1,025.00 |", "[Chart, bar: Cost]", "[1] | $512.50 | 2026-03-31 |")
	expect.Contains(t, result.said(), "Expenses!F4 = $1,025.00", "errors: Q1!D1 = #DIV/0!", "Q1!E1 have no value until")
	written := unzipped(t, result.File)
	expect.Contains(t, written["xl/worksheets/sheet1.xml"], `<f>SUM(F2:F3)</f><v>1025</v>`, `<autoFilter ref="A1:F3"/>`, `state="frozen"`)
	expect.Contains(t, written["xl/worksheets/sheet2.xml"], `<f t="array" ref="C1">`, `_xlfn.IFS(`)
	expect.Contains(t, written["xl/charts/chart1.xml"], `!$F$2:$F$3</c:f>`)
	if !bytes.Equal(result.File, create(t, expenses(), summary).File) {
		t.Error("the same drafts gave other bytes")
	}
}

func TestTextStaysTextWhenItIsEdited(t *testing.T) {
	result := create(t, Draft{Rows: [][]Input{inputs("=SUM(B1:C1)", "+1", "-x", "@x", "007", "$1,200.50", "plain")}})
	written := unzipped(t, result.File)
	expect.Contains(t, written["xl/styles.xml"], `<cellXfs count="3">`, `quotePrefix="1"`)
	if sheet := written["xl/worksheets/sheet1.xml"]; strings.Count(sheet, `s="1" t="inlineStr"`) != 6 || strings.Contains(sheet, "<f>") {
		t.Error(sheet)
	}
	expect.Contains(t, result.said(), "text in A1 starts with =", "text in F1 looks like a number")
}

func TestTotalsThatMissNumbersSaySo(t *testing.T) {
	expect.Contains(t, create(t, Draft{Rows: [][]Input{inputs("12", 3, "f:SUM(A1:B1)")}}).said(), "C1 = 3", "C1 leave out numbers")
}

func TestFormulasThatCannotBeWrittenAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`cmd|' /c calc'!A0`:                      "another file or program",
		`'C:\x\[b.xlsx]S'!A1`:                    "another file or program",
		`[1]Prices!A1`:                           "another file or program",
		`1+_xlfn.webservice("http://x.example")`: "WEBSERVICE can reach outside",
		`INDIRECT(A1)`:                           "INDIRECT can reach outside",
		`HYPERLINK("https://x.example/"&A1)`:     "built from cells",
		`HYPERLINK("file:///c:/x.exe")`:          "one to a file",
		`MyMacro(1)`:                             "not among the functions",
		`SUM(A1;A2)`:                             "semicolon",
		`SUM(A1`:                                 "parentheses",
		`IF(A1)`:                                 "cannot take 1 arguments",
		`Price*2`:                                "Price is no cell",
		`Nope!A1`:                                `no sheet named "Nope"`,
		`SUM(A1:B1)`:                             "its own result",
		`A1:A3*2`:                                "several values",
	} {
		_, err := Create(t.Context(), time.Time{}, Draft{Rows: [][]Input{inputs(1, "f:"+text)}})
		expect.Error(t, err, cause)
	}
	expect.Contains(t, create(t, Draft{Rows: [][]Input{inputs(`f:HYPERLINK("https://x.example/a","See")`)}}).said(), "It links to https://x.example/a.")
}

func TestWrongDraftsSayHowToMendThem(t *testing.T) {
	for cause, change := range map[string]func(*Draft){
		`such as "a-b"`:       func(d *Draft) { d.Name = "a/b" },
		`no column "Sum"`:     func(d *Draft) { d.Totals = []string{"Sum"} },
		"not a number format": func(d *Draft) { d.Formats["E"] = "0.00 USD" },
		"7 cells under 6":     func(d *Draft) { d.Rows[0] = append(d.Rows[0], Input{}) },
		"15 digits":           func(d *Draft) { d.Rows[0][3].Value = 4111111111111111.0 },
		"counted twice":       func(d *Draft) { d.Rows = append(d.Rows, inputs("TOTAL:", nil, nil, 3)) },
		"columns of numbers":  func(d *Draft) { d.Chart.Values = []string{"Code"} },
		"pie chart shows one": func(d *Draft) { d.Chart = &ChartDraft{Chart: Chart{Kind: "pie"}} },
		"32767 characters":    func(d *Draft) { d.Rows[0][1].Value = strings.Repeat("x", 32768) },
	} {
		draft := expenses()
		change(&draft)
		_, err := Create(t.Context(), time.Time{}, draft)
		expect.Error(t, err, cause)
	}
}
