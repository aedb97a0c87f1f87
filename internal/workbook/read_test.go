package workbook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/expect"
	"steward/internal/quote"
)

const everyKind = `<cols><col min="3" max="3" hidden="1"/></cols><sheetData>
<row r="1"><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t>a|b&#10;<![CDATA[<c>]]></t></is></c></row>
<row r="3" hidden="1"><c r="A3" s="1"><v>46085</v></c><c r="B3" s='2'><v>1234.5</v></c><c r="C3" t="b"><v>1</v></c><c r="D3" t="e"><v>#N/A</v></c></row>
<!-- <row r="2"/> --><row><c r="B4" s="2"><f t="shared" ref="B4:B5" si="0">B3*2</f></c><c t="d"><v>2026-03-04T09:30:00</v></c></row>
<row><c r="B5"><f t="shared" si="0"/></c><c r="D5"><f>BESSELJ(1,2)</f><v></v></c><c r="E5" s="2"/></row>
</sheetData><mergeCells><mergeCell ref="A6:XFD1048576"/></mergeCells>`

func TestAPageShowsAllThatASheetHolds(t *testing.T) {
	file := minimal(everyKind).replace("xl/workbook.xml", `sheetId`, `state="veryHidden" sheetId`).
		with("xl/_rels/data.xml.rels", linksXML(link{"a", "comments", "notes.xml"}, link{"b", "threadedComment", "threads.xml"}, link{"c", "drawing", "d.xml"})).
		with("xl/notes.xml", `<comments><author>Ann</author><author>tc=1</author><comment ref="B3" authorId="0"><text><t>Ann:`+"\n"+`Net</t></text></comment>`+
			`<comment ref="A1" authorId="1"><text><t>Your version of Excel…</t></text></comment></comments>`).
		with("xl/threads.xml", `<all><threadedComment ref="A1"><text>Which tea?</text></threadedComment></all>`).
		with("xl/d.xml", `<wsDr><pic><cNvPr descr="Logo"/></pic><sp><txBody><p><t>Draft</t></p><p><t>only</t></p></txBody></sp></wsDr>`).zipped()
	want := `[Sheet "Data", hidden]
[row] | A | B | C (hidden) | D |
[1] | Tea | 東京 | a｜b <c> |
[3, hidden] | 2026-03-04 | 1,234.50 | TRUE | #N/A |
[4] | | 2,469.00 | 2026-03-04 09:30 |
[5] | | 4938 | | =BESSELJ(1,2) |
[Formulas: B4 =B3*2, filled down to B5; D5 =BESSELJ(1,2)]
[A cell that shows its formula has no value stored, and none could be computed.]
[Merged cells: A6:XFD1048576]
[Picture: Logo]
[Text box: Draft only]
[Comment on A1: Which tea?]
[Comment by Ann on B3: Net]
`
	got := textOf(t, file)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !quote.Fold(got).Contains(quote.Fold("2026-03-04 1,234.50 TRUE")) {
		t.Error("a row cannot be quoted")
	}
}

func TestDatesCountFromTheWorkbooksEpoch(t *testing.T) {
	file := minimal(`<sheetData><row><c s="1"><v>44623.5</v></c><c s="1"><f>EDATE(A1,1)</f></c></row></sheetData>`).
		replace("xl/workbook.xml", "<sheets>", `<workbookPr date1904="true"/><sheets>`).zipped()
	expect.Contains(t, textOf(t, file), "[1] | 2026-03-04 | 2026-04-04 |")
	for row := range open(t, file).Sheets[0].Rows(t.Context()) {
		if cell := row.Cells[0]; cell.Kind != Date || !cell.Time.Equal(time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)) {
			t.Errorf("got %+v", cell)
		}
	}
}

func TestAPlaceholderIsNotTakenForAValue(t *testing.T) {
	file := minimal(`<sheetData><row><c><v>2</v></c><c><f>A1*3</f><v>0</v></c></row></sheetData>`).
		replace("xl/workbook.xml", "</sheets>", `</sheets><calcPr calcId="124519" fullCalcOnLoad="1"/>`).zipped()
	expect.Contains(t, textOf(t, file), "[1] | 2 | 6 |")
}

func TestALongSheetRepeatsItsHeader(t *testing.T) {
	rows := `<row><c t="str"><v>A title</v></c></row><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>`
	book := open(t, minimal(`<sheetData>`+rows+strings.Repeat(`<row><c><v>1</v></c><c><v>2</v></c></row>`, 300)+`</sheetData>`).zipped())
	pages, err := book.Pages(t.Context(), func(number, _ int) bool { return number == 2 })
	if err != nil || len(pages) != 3 || pages[0].Text != "" || pages[1].First != pages[0].Last+1 || pages[2].Last != 302 {
		t.Fatal(pages, err)
	}
	expect.Contains(t, pages[1].Text, fmt.Sprintf("rows %d to %d of 302]\n[row] | A | B |\n[2] | Tea | 東京 |\n[%[1]d] | 1 | 2 |", pages[1].First, pages[1].Last))
}

func TestFarCellsAndHugeRangesCostLittle(t *testing.T) {
	file := minimal(`<dimension ref="A1:XFD1048576"/><sheetData><row><c><f>SUM(B2:XFD1048576)</f></c><c><f>B1</f></c></row>` +
		`<row r="1048576"><c r="XFD1048576"><v>7</v></c></row></sheetData>`).zipped()
	expect.Contains(t, textOf(t, file), "[row] | A | B | XFD |\n[1] | =SUM(B2:XFD1048576) | =B1 |\n[1048576] | | | 7 |")
}

func TestBadWorkbooksAreRefused(t *testing.T) {
	cell := func(xml string) parts { return minimal(`<sheetData><row>` + xml + `</row></sheetData>`) }
	for name, c := range map[string]struct {
		parts parts
		cause string
	}{
		"cut short":     {minimal("").with("xl/data.xml", `<worksheet><sheetData><row><c><v>1`), "damaged"},
		"crossed tags":  {cell(`<c><v>1</c></v>`), "damaged"},
		"missing text":  {cell(`<c t="s"><v>2</v></c>`), "damaged"},
		"past the edge": {cell(`<c r="XFE1"/>`), "damaged"},
		"out of order":  {cell(`<c r="B1"/><c r="A1"/>`), "damaged"},
		"shared part":   {cell("").replace("xl/workbook.xml", "</sheets>", `<sheet name="Twin" r:id="s"/></sheets>`), "damaged"},
		"endless text":  {cell(`<c><v>` + strings.Repeat("1", maxTokenBytes) + `</v></c>`), "limit of 4 MB"},
		"repeated text": {cell(strings.Repeat(`<c t="s"><v>0</v></c>`, 900)).replace("xl/strings.xml", "Tea", strings.Repeat("x", 10_000)), "8 MB in a row"},
		"Word's":        {minimal("").with("xl/workbook.xml", "<document/>"), "not an .xlsx workbook"},
	} {
		t.Run(name, func(t *testing.T) {
			file := c.parts.zipped()
			book, err := Open(t.Context(), bytes.NewReader(file), int64(len(file)), "")
			if err == nil {
				_, err = book.Pages(t.Context(), everyPage)
			}
			expect.Error(t, err, c.cause)
		})
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	book := open(t, minimal(everyKind).zipped())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := book.Pages(ctx, everyPage); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// Whatever can be read and edited can be read again, with the edit in it.
func FuzzWorkbook(f *testing.F) {
	f.Add(everyKind, minimal("")["xl/styles.xml"])
	f.Add(ledger, `<x:styleSheet><x:numFmts/><x:cellXfs><x:xf quotePrefix="1"/></x:cellXfs></x:styleSheet>`)
	f.Fuzz(func(t *testing.T, sheet, styles string) {
		file := minimal(sheet).with("xl/styles.xml", styles).zipped()
		book, err := Open(t.Context(), bytes.NewReader(file), int64(len(file)), "")
		if err != nil {
			return
		}
		_, _ = book.Pages(t.Context(), everyPage)
		for _, edit := range []Edit{{Cells: assign("B3", "-marker")}, {Append: [][]Input{inputs("-marker", "2026-03-04")}}} {
			if result, err := edit.Apply(t.Context(), bytes.NewReader(file), int64(len(file))); err == nil {
				expect.Contains(t, textOf(t, result.File), "-marker")
			}
		}
	})
}

func BenchmarkLongSheet(b *testing.B) {
	sheet := NewSheet{Header: []string{"Id", "Day", "Name", "Amount"}, Rows: func(yield func([]Cell, error) bool) {
		for i := 0; i < 500_000 && yield([]Cell{
			{Kind: Number, Number: float64(i)}, {Kind: Date, Time: time.Unix(int64(i%3000)*86400, 0).UTC()},
			{Kind: Text, Text: fmt.Sprint("Customer ", i%977)}, {Kind: Number, Number: float64(i*7%100_000) / 100, Format: "#,##0.00"},
		}, nil); i++ {
		}
	}}
	var file bytes.Buffer
	run := func(name string, job func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := job(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("write", func() error { file.Reset(); return Write(b.Context(), &file, sheet) })
	run("first page", func() error {
		_, err := open(b, file.Bytes()).Pages(b.Context(), func(number, _ int) bool { return number == 1 })
		return err
	})
	run("edit", func() error {
		_, err := Edit{Cells: assign("D9", 1)}.Apply(b.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()))
		return err
	})
}
