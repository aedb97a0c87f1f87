package table

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"steward/internal/workbook"
)

const risky = "id,day,=note,v\n007,04.03.2026,=1+1,-2.50\n012,05.03.2026,\"-x, é\",\n013,06.03.2026,@a,1000.00\n"

func TestSavedTextStaysText(t *testing.T) {
	const want = "\uFEFFid,day,'=note,v\r\n007,2026-03-04,'=1+1,-2.5\r\n012,2026-03-05,\"'-x, é\",\r\n013,2026-03-06,'@a,1000\r\n"
	content, notes, err := over("SELECT * FROM t1", risky).Save(t.Context(), "out.CSV")
	if string(content) != want || err != nil {
		t.Fatalf("got %q, %v", content, err)
	}
	for _, note := range []string{"3 rows", `"=1+1" in row 2`, `drops digits of "007"`} {
		if !strings.Contains(fmt.Sprint(notes), note) {
			t.Errorf("%v lack %q", notes, note)
		}
	}
	expect(t, over(`SELECT "=note" FROM t1`, want), "=1+1; -x, é; @a", "")
	if warning := FormulaWarning("out.csv", nil, []byte(want)); warning != nil {
		t.Error(warning)
	}
}

func TestASavedWorkbookHasTypedCells(t *testing.T) {
	content, _, err := over("SELECT *, 12345678901234567 FROM t1", risky).Save(t.Context(), "out/Costs.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	saved, err := workbook.Open(t.Context(), bytes.NewReader(content), int64(len(content)), "")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{saved.Sheets[0].Name}
	kinds := map[workbook.Kind]string{workbook.Text: "text", workbook.Number: "number", workbook.Date: "date"}
	for row, err := range saved.Sheets[0].Rows(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range row.Cells {
			if row.Number == 2 {
				got = append(got, kinds[cell.Kind]+":"+cell.Shown()+cell.Formula)
			}
		}
	}
	if want := "Costs text:007 date:2026-03-04 text:=1+1 number:-2.50 text:12345678901234567"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
	if _, _, err := over("SELECT 1", risky).Save(t.Context(), "out.xls"); err == nil || !strings.Contains(err.Error(), "must end in .xlsx") {
		t.Errorf("got %v", err)
	}
}

func TestFormulaWarning(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", "a,b\nx,\"=SUM(1,2)\"\n@y,+cmd\n", `"=SUM(1,2)" in row 2, "@y" in row 3 and "+cmd" in row 3`},
		{"a.csv", "a,b\nx;=f(1),2\n", `"=f(1),2" in row 2`},
		{"a.csv", "a,b,c\n-5.50,+3,-\n-$2,Cafe (Rome),\n", ""},
		{"a.txt", "=1+1\n", ""},
	} {
		if got := FormulaWarning(c.name, nil, []byte(c.content)); (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.English(), c.want) {
			t.Errorf("%q: got %v", c.content, got)
		}
	}
}

func TestTextStaysTextUnderAnyDelimiter(t *testing.T) {
	for text, want := range map[string]string{
		"\x00=1": "'\x00=1", "＝1": "'＝1", "x;=1+1": "x;'=1+1", "a\n@SUM(1),\"=2": "a\n'@SUM(1),'\"=2", "a; -5, +4": "a; -5, +4", "a\n- b": "a\n- b",
	} {
		if got := guard(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnEditIsWarnedOfOnlyItsOwnFormulas(t *testing.T) {
	const before = "a,b\n=1+1,'=2+2\n"
	if warning := FormulaWarning("a.csv", []byte(before), []byte("title\n"+before)); warning != nil {
		t.Errorf("got %q", warning.English())
	}
	warning := FormulaWarning("a.csv", []byte(before), []byte("a,b\n=1+1,=2+2\n"))
	if warning == nil || !strings.Contains(warning.English(), `formulas: "=2+2" in row 2.`) {
		t.Errorf("got %v", warning)
	}
}
