package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"steward/internal/workbook"
)

func source(content string, options Options) Source {
	return Source{Name: "a.csv", File: io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))), Options: options}
}

func over(sql string, contents ...string) Query {
	q := Query{SQL: sql}
	for _, content := range contents {
		q.Sources = append(q.Sources, source(content, Options{}))
	}
	return q
}

// answer gives rows as "a|b; c|d", and the notes one to a line.
func answer(ctx context.Context, q Query) (rows, notes string, err error) {
	var lines, said []string
	err = q.Run(ctx, func(result *Result) error {
		for _, note := range result.Notes {
			said = append(said, note.English())
		}
		for row, err := range result.Rows {
			if err != nil {
				return err
			}
			var cells []string
			for _, value := range row {
				cells = append(cells, Show(value))
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
		return nil
	})
	if err != nil {
		return "", "", err
	}
	return strings.Join(lines, "; "), strings.Join(said, "\n"), nil
}

// expect wants notes that hold note, or none at all if it is empty.
func expect(t *testing.T, q Query, rows, note string) {
	t.Helper()
	got, notes, err := answer(t.Context(), q)
	if err != nil || got != rows || !strings.Contains(notes, note) || note == "" && notes != "" {
		t.Errorf("got %q, %v, with notes %q\nwant %q, with note %q", got, err, notes, rows, note)
	}
}

const clean = "id,date,name,amount\n007,2026-03-04,Zoë,1234.50\n012,2026-03-15,Ann Lee,-20.10\n103,2026-11-02,Bob,7.05\n"

func TestSavedFilesGiveTheCleanAnswer(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with(",", "\t", "\n", "\r\n"))
	header, body, _ := strings.Cut(clean, "\n")
	for name, c := range map[string]struct{ content, note string }{
		"clean":             {clean, ""},
		"CR and a mark":     {"\uFEFF" + with("\n", "\r"), ""},
		"Unicode text":      {wide, ""},
		"Windows-1252":      {with("ë", "\xeb"), "guessed to be Windows-1252"},
		"decomposed":        {with("ë", "e\u0308", " ", "\u00a0"), ""},
		"pipes":             {with(",", " | "), ""},
		"sep line":          {"sep=^\n" + with(",", "^"), ""},
		"spaced quotes":     {`"` + strings.TrimSuffix(with(",", `" , "`, "\n", "\"\n\""), `"`), ""},
		"trailing commas":   {with("\n", ",,\n") + ",,,,\n\x1a", ""},
		"blank rows":        {"\n" + with("\n", "\n \n"), ""},
		"padded names":      {" ID , Date ,NAME,Amount\u00a0\n" + body, ""},
		"empty column":      {"," + strings.TrimSuffix(with("\n", "\n,"), ","), ""},
		"wrapped ids":       {with("007", `="007"`, "012", "'012"), ""},
		"German":            {with(",", ";", "1234.50", "1.234,50 €", ".", ",", "2026-03-04", "04.03.2026", "2026-03-15", "15.03.2026", "2026-11-02", "2.11.2026"), ""},
		"French":            {with(",", ";", "1234.50", "1\u202f234,50", "-20.10", "−20,10", ".", ",", "2026-03-04", "4 mars 2026"), ""},
		"Swiss":             {with("1234.50", "CHF 1’234.50", "-20.10", "20.10-"), ""},
		"American":          {with("1234.50", `"$1,234.50"`, "-20.10", "($20.10)", "2026-03-04", "3/4/2026", "2026-03-15", "3/15/2026", "2026-11-02", `"Nov 2nd, 2026"`), ""},
		"Chinese":           {with("1234.50", "￥１２３４.５０", "2026-03-04", "2026年3月4日", "2026-03-15", "2026/3/15 0:00"), ""},
		"day numbers":       {with("2026-03-04", "46085", "2026-03-15", "20260315", "2026-11-02", "46328"), `read as dates: "46085" in row 2`},
		"title":             {"Expenses, March\n\n" + clean, `starts in row 3, which leaves out "Expenses | March" in row 1`},
		"details":           {"Account,123\nFrom,2026-01-01,to,2026-12-31\nOwner,Ann,Lee\n\n" + clean, "starts in row 5"},
		"group names":       {"Who,Who,Who,Money\n" + clean, "starts in row 2"},
		"remarks":           {clean + "-----\n3 records\nIn: 2,1241.55\nBy: Ann\n", `headings or footers: "-----" in row 5`},
		"a balance":         {clean + "\nBalance,EUR,100.00\n", `headings or footers: "Balance | EUR | 100.00" in row 6`},
		"units":             {header + "\n,,,EUR\n" + body, `headings or footers: "EUR" in row 2`},
		"repeated header":   {with("103", header+"\n103"), "headings or footers"},
		"total":             {clean + "Total,,,1221.45\n", `left out as totals: "Total | 1221.45" in row 5`},
		"wrong total":       {clean + ",,合计,5\n", "left out as totals"},
		"unlabelled total":  {clean + ",,,1221.45\n", "left out as totals"},
		"subtotals, footer": {with("103", ",,March total,1214.40\n103") + ",,Grand Total,1221.45\n\nPrinted by Ann,,,\n", `"March total | 1214.40" in row 4 and "Grand`},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, over("SELECT id, date, name, amount FROM t1", c.content),
				"007|2026-03-04|Zoë|1234.5; 012|2026-03-15|Ann Lee|-20.1; 103|2026-11-02|Bob|7.05", c.note)
		})
	}
}

func TestAColumnIsReadAsAWhole(t *testing.T) {
	for _, c := range []struct {
		cells      string // with | between them
		options    Options
		want, note string
	}{
		{"1.234|5", Options{}, "1.234; 5", `column "v": AMBIGUOUS: the mark in "1.234" in row 2`},
		{"1.234|5", Options{Decimal: "comma"}, "1234; 5", ""},
		{"1,234|5", Options{}, "1234; 5", `set decimal to "point" or "comma"`},
		{"1.234|5,5", Options{Decimal: "point"}, "1234; 5.5", ""},
		{"1.234|0.125", Options{}, "1.234; 0.125", ""},
		{"1.5|2,5|1,234", Options{}, "1.5; 2.5; 1234", "AMBIGUOUS"},
		{"12,34,567.50|.5|1.2e3|Rs.5|12,-|3 DR|3 CR", Options{}, "1234567.5; 0.5; 1200; 5; 12; -3; 3", ""},
		{"-$5|$-5|+$5|US$ 5|5 €", Options{}, "-5; -5; 5; 5; 5", "some have $ / US$ / €"},
		{"12.5%|7 %", Options{}, "0.125; 0.07", ""},
		{"3 kg|4.5 kg", Options{}, "3; 4.5", ""},
		{"3 kg|500 g", Options{}, "3 kg; 500 g", ""},
		{"0012.50|0003.00", Options{}, "12.5; 3", ""},
		{"12345678901234567890|5", Options{}, "12345678901234567890; 5", ""},
		{"+4930123456789|+15551234567", Options{}, "+4930123456789; +15551234567", ""},
		{"1.23457E+15|5", Options{}, "1234570000000000; 5", "cut off the last digits"},
		{"101|102|A17", Options{}, "101; 102; A17", `text, and sorts as text, because of "A17" in row 4`},
		{"1|N/A|-|2", Options{}, "1; ; ; 2", `NULL): "N/A" in row 3 and "-" in row 4`},
		{"1|about 3|#REF!|2|3", Options{}, "1; ; ; 2; 3", `in no sum: "about 3" in row 3 and "#REF!" in row 4`},
		{"1.10|about 3|1.2", Options{AsText: []string{"V"}}, "1.10; about 3; 1.2", ""},
		{"03/04/2026|05/06/2026", Options{}, "2026-04-03; 2026-06-05", `AMBIGUOUS: the order of day, month and year is open in "03/04/2026" in row 2`},
		{"03/04/2026|05/06/2026", Options{Dates: "mdy"}, "2026-03-04; 2026-05-06", ""},
		{"03/04/2026|13/06/2026", Options{Dates: "mdy"}, "2026-04-03; 2026-06-13", ""},
		{"03/03/2026", Options{}, "2026-03-03", ""},
		{"03/04/2026|13 Jun 2026", Options{}, "2026-04-03; 2026-06-13", "AMBIGUOUS"},
		{"13/01/2026|01/14/2026|03/04/2026", Options{}, "2026-01-13; 2026-01-14; 2026-04-03", `open in "03/04/2026" in row 4`},
		{"03.03.26|04.03.26|17.03.26", Options{}, "2026-03-03; 2026-03-04; 2026-03-17", ""},
		{"26/03/15|26/04/01|26/04/02", Options{}, "2026-03-15; 2026-04-01; 2026-04-02", ""},
		{"24/01/25|25/01/25|26/01/25", Options{}, "2025-01-24; 2025-01-25; 2025-01-26", "AMBIGUOUS"},
		{"$1,234|$12", Options{}, "1234; 12", ""},
		{"26/03/15|26/04/01", Options{}, "2015-03-26; 2001-04-26", "AMBIGUOUS"},
		{"26/03/15|26/04/01", Options{Dates: "ymd"}, "2026-03-15; 2026-04-01", ""},
		{"4-Mar-99|Wed, 4 March 2026 9:05 PM|2026-03-04T12:00:01.5Z", Options{}, "1999-03-04; 2026-03-04 21:05:00; 2026-03-04 12:00:01", ""},
		{"2026-02-28|2026-02-30|2026-03-01", Options{}, "2026-02-28; ; 2026-03-01", `no date, so empty (NULL): "2026-02-30" in row 3`},
		{"9:05|12:30 am", Options{}, "09:05:00; 00:30:00", ""},
	} {
		t.Run(c.cells, func(t *testing.T) {
			content := "name\tv\nx\t" + strings.ReplaceAll(c.cells, "|", "\nx\t")
			expect(t, Query{SQL: "SELECT v FROM t1", Sources: []Source{source(content, c.options)}}, c.want, c.note)
		})
	}
}

func TestShapes(t *testing.T) {
	for name, c := range map[string]struct{ content, sql, want, note string }{
		"a late stray":       {"a,v\n" + strings.Repeat("x,1\n", 5000) + "x,one\n", "SELECT sum(v) FROM t1", "5000", `"one" in row 5002`},
		"a late zero":        {"a,v\n" + strings.Repeat("x,1\n", 5000) + "x,01\n", "SELECT count(DISTINCT v) FROM t1", "2", ""},
		"a sister column":    {"a,b\n13/01/2026,03/04/2026\n", "SELECT b FROM t1", "2026-04-03", `as column "a" is`},
		"an unused doubt":    {"a,b\n03/04/2026,5\n", "SELECT b FROM t1", "5", ""},
		"one column":         {"amount\n1,50\n2,25\n", "SELECT sum(amount) FROM t1", "3.75", ""},
		"one column of text": {"name\nLee, Ann\nBob\n", "SELECT * FROM t1", "Lee, Ann; Bob", ""},
		"no header":          {"Ann,1\nBob,2\n", "SELECT c1, c2 FROM t1", "Ann|1; Bob|2", "no header"},
		"only a header":      {"a,b\n", "SELECT count(*), sum(b) FROM t1", "0|", ""},
		"years for names":    {"region,2025,2026\nN,1,2\nS,3,4\n", `SELECT sum("2026") FROM t1`, "6", ""},
		"details over two":   {"Account,Main\nExported,2026-01-01\n\nname,v\nAnn,1\nBob,2\n", "SELECT sum(v) FROM t1", "3", "starts in row 4"},
		"a last remark":      {"name,v\nAnn,1\nBob,2\nCy,3\n\nPrinted,today\n", "SELECT sum(v) FROM t1", "6", `"today" in row 6`},
		"an invoice":         {"item,n,v\nA,1,10\nB,2,5\nSubtotal,,15\nVAT,,3\nAmount due,,18\n", "SELECT sum(v) FROM t1", "15", `"VAT | 3" in row 5`},
		"a dated total":      {"d,who,v\n2026-01-01,A,5\n2026-01-02,B,6\n2026-01-31,Total,11\n", "SELECT sum(v) FROM t1", "11", "left out as totals"},
		"a chance sum":       {"name,v,note\nA,1,x\nB,2,y\nC,3,\n", "SELECT sum(v) FROM t1", "6", ""},
		"an unknown label":   {"name,v\nA,1\nB,2\nC,4\nD,9\nToplam,16\n", "SELECT sum(v) FROM t1", "32", `or a balance: "Toplam | 16"`},
		"a remark set apart": {"d,who,v\n2026-01-01,A,5\n2026-01-02,B,6\n\n,Rows,2\n", "SELECT sum(v) FROM t1", "13", "may be a total"},
		"signs for units":    {"name,v,n\n,$,-\nA,1,2\nB,2,3\n", "SELECT count(*) FROM t1", "2", "headings"},
		"all text":           {"Guests\nname,,city\nAnn,x,Rome\n", "SELECT name, c2, city FROM t1", "Ann|x|Rome", "starts in row 2"},
		"twin names":         {"v,V,\"a\n\"\"b\"\nx,2,3\n", `SELECT v, v_2, "a ""b" FROM t1`, "x|2|3", `called "V_2"`},
		"a firm named Total": {"vendor,v\nTotal,50\nShell,20\nAral,5\n", "SELECT sum(v) FROM t1", "75", "may be a total"},
		"Total with a date":  {"d,vendor,v\n2026-01-01,Aral,5\n2026-01-02,Total,5\n2026-01-03,Aral,1\n", "SELECT sum(v) FROM t1", "11", ""},
		"ids that add up":    {"id,name,v\n1,A,5\n2,B,7\n3,Total Gym,9\n4,C,1\n", "SELECT sum(v) FROM t1", "22", "may be a total"},
		"a last id":          {"id,v\n1,1\n2,5\n3,\n", "SELECT count(*) FROM t1", "3", ""},
		"a like quantity":    {"item,n,v\nSoap,1,2\nColgate Total,1,3\nTea,2,4\n", "SELECT sum(v) FROM t1", "9", "may be a total"},
		"a rating":           {"rating,n\nGood,5\nAverage,5\nPoor,2\n", "SELECT sum(n) FROM t1", "12", "may be a total"},
		"a last rating":      {"id,grade\n1,Good\n2,Poor\n4,Average\n", "SELECT count(*) FROM t1", "3", "may be a total"},
		"a total's average":  {"name,v\nA,1\nB,5\nTotal,6\nAverage,3\n", "SELECT sum(v) FROM t1", "6", `"Average | 3" in row 5`},
		"a total of prices":  {"item,n,price\nA,2,4\nB,5,6\nTotal,7,5\nC,1,1\n", "SELECT sum(n) FROM t1", "8", "left out as totals"},
		"a dated balance":    {"d,what,v\n2026-03-01,SALDO ANTERIOR,100\n2026-03-02,PIX,-5\n", "SELECT sum(v) FROM t1", "95", `or a balance: "2026-03-01 | SALDO`},
		"a last filling":     {"d,kind,who,v\n2026-03-01,card,A,1\n2026-03-02,card,Total Wine,5\n", "SELECT sum(v) FROM t1", "6", ""},
		"a sparse first row": {"2026-01-01,,,5\n2026-01-02,a,b,6\n2026-01-03,a,b,7\n", "SELECT sum(c4) FROM t1", "18", "no header"},
		"named as codes":     {"Sort Code,code\n20-11-45,1.1\n09-01-28,1.10\n", "SELECT * FROM t1", "20-11-45|1.1; 09-01-28|1.10", ""},
		"Cyrillic":           {"\xf1\xf3\xec\xec\xe0,v\nx,1\n", "SELECT v FROM t1", "1", "probably garbled"},
		"yen":                {"摘要,出金\nA,\"250,000\"\n", "SELECT 出金 FROM t1", "250000", ""},
		"a last small row":   {"name,v\nAnn,1\nBob,\n", "SELECT count(*) FROM t1", "2", ""},
		"a long row":         {"name,v\nAnn,1\nBob,1,200\nCy,3\n", "SELECT count(*) FROM t1", "3", `more fields than the header, so their values may be in the wrong columns: "Bob | 1 | 200" in row 3`},
		"a short row":        {"a,b,v\nx,y,1\nx,2\nx,y,3\n", "SELECT sum(v) FROM t1", "4", "fewer fields"},
		"quotes":             {"a,v\n\"x,\r\n\"\"y\",1\n5\" pipe,2\n\"Big\" Joe,z\n", "SELECT a, v FROM t1", "x,\n\"y|1; 5\" pipe|2; \"Big\" Joe|", `"z" in row 5`},
		"a stray quote":      {"a,v\n\"x,1\ny,2\n\"z\",3\n", "SELECT sum(v) FROM t1", "6", `never closed, and is read as text: "\"x,1" in row 2`},
	} {
		t.Run(name, func(t *testing.T) { expect(t, over(c.sql, c.content), c.want, c.note) })
	}
}

func TestOptionsOverrideWhatIsFound(t *testing.T) {
	for _, c := range []struct {
		content   string
		options   Options
		sql, want string
	}{
		{"size,1,2\nS,5,6\n", Options{HeaderRow: 1}, `SELECT "2" FROM t1`, "6"},
		{"a,b\nc,d\n", Options{HeaderRow: -1}, "SELECT c2 FROM t1", "b; d"},
		{"a,v\nx\x00,1\n", Options{Encoding: "utf-8"}, "SELECT a FROM t1", "x"},
		{"a,v\nx,1\nTotal,1\n", Options{AllRows: true}, "SELECT sum(v) FROM t1", "2"},
		{"\xe8\xec\xff,v\nx,1\n", Options{Encoding: "windows-1251"}, "SELECT имя FROM t1", "x"},
	} {
		expect(t, Query{SQL: c.sql, Sources: []Source{source(c.content, c.options)}}, c.want, "")
	}
}

func TestIdsMatchWhereOneFileLostTheirZeros(t *testing.T) {
	const kept = "id,v\n007,1\n012,2\n"
	expect(t, over("SELECT id FROM t1 EXCEPT SELECT id FROM t2", kept, "ID,w\n7,5\n"), "012", "with the leading zeros")
	expect(t, over("SELECT v, w FROM t1 JOIN t2 ON id = ref", kept, "ref,w\n7,5\n"), "1|5", "")
	expect(t, over("SELECT v, w FROM t1 JOIN t2 USING (id)", kept, "id,w\n012,5\n"), "2|5", "")
	expect(t, over("SELECT count(*) FROM t1 NATURAL JOIN t2", kept, "id,w\n012,5\n"), "1", "")
}

func TestIdsCompareByValue(t *testing.T) {
	const padded = "id,v\n007,1\n012,2\n1000,3\n"
	for where, want := range map[string]string{"id = 7": "007", "id = '007'": "007", "id IN (7, 12)": "007; 012", "id > 50": "1000", "id LIKE '00%'": "007"} {
		expect(t, over("SELECT id FROM t1 WHERE "+where, padded), want, "")
	}
	expect(t, over("SELECT w FROM t1 JOIN t2 USING (id)", padded, "id,w\n7,5\n"), "5", "with the leading zeros")
	expect(t, over("SELECT w FROM t1 JOIN t2 USING (id)", padded, "id,w\n00007,5\n"), "5", "")
}

func TestWhatASheetShowsOnlyByItsLayout(t *testing.T) {
	f := excelize.NewFile()
	var errs []error
	for i, row := range [][]any{{"kind", "fee", "v"}, {"Food", 5, 1}, {nil, nil, 2}, {"Car", 7, 4}, {nil, 1, 8}} {
		errs = append(errs, f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	for cell, format := range map[string]string{"C2": `"$"0`, "C3": "0 [$€-407]", "B2": "[$-409]0", "B4": "0 [$€-407]"} {
		style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
		errs = append(errs, err, f.SetCellStyle("Sheet1", cell, cell, style))
	}
	errs = append(errs, f.MergeCell("Sheet1", "A2", "A3"), f.MergeCell("Sheet1", "B2", "B3"))
	content, err := f.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	expect(t, over("SELECT kind, count(*), sum(fee) FROM t1 GROUP BY 1", content.String()), "|1|1; Car|1|7; Food|2|5", "")
	expect(t, over("SELECT sum(v) FROM t1", content.String()), "15", "several currencies, such as $ / €")
}

func book(t *testing.T, sheets map[string][][]workbook.Cell, order ...string) string {
	var all []workbook.NewSheet
	for _, name := range order {
		all = append(all, workbook.NewSheet{Name: name, Rows: func(yield func([]workbook.Cell, error) bool) {
			for _, row := range sheets[name] {
				if !yield(row, nil) {
					return
				}
			}
		}})
	}
	var out bytes.Buffer
	if err := workbook.Write(t.Context(), &out, all...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAWorkbookIsReadByItsValues(t *testing.T) {
	text := func(s string) workbook.Cell { return workbook.Cell{Kind: workbook.Text, Text: s} }
	figure := func(x float64, format string) workbook.Cell {
		return workbook.Cell{Kind: workbook.Number, Number: x, Format: format}
	}
	day := workbook.Cell{Kind: workbook.Date, Time: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), Format: "m/d/yy"}
	content := book(t, map[string][][]workbook.Cell{
		"Sales": {
			{text("Report")}, {}, {{}, text("id"), text("day"), text("v")},
			{{}, figure(7, "000"), day, figure(1.234, "0.0")}, {{}, text("012"), text("13.04.2026"), text("2,5")},
			{{}, text("Total"), {}, figure(3.734, "")},
		},
		"Costs": {{text("w")}, {figure(5, "")}},
	}, "Sales", "Costs")
	expect(t, over("SELECT * FROM t1", content), "007|2026-03-04|1.234; 012|2026-04-13|2.5", "left out as totals")
	expect(t, Query{SQL: "SELECT w FROM t1", Sources: []Source{source(content, Options{Sheet: "costs"})}}, "5", "")
	refused(t, over("SELECT w FROM t1", content), `set sheet to one of ["Costs"]`)

	// The library cannot open what it locks of less than 4 kB.
	rows := [][]workbook.Cell{{text("n")}}
	for n := range 500 {
		rows = append(rows, []workbook.Cell{figure(float64(n), "")})
	}
	locked, err := excelize.Encrypt([]byte(book(t, map[string][][]workbook.Cell{"A": rows}, "A")), &excelize.Options{Password: "sesame"})
	if err != nil {
		t.Fatal(err)
	}
	q := over("SELECT sum(n) FROM t1", string(locked))
	refused(t, q, "password")
	q.Sources[0].Password = "sesame"
	expect(t, q, "124750", "")
}

func refused(t *testing.T, q Query, want string) {
	t.Helper()
	if rows, _, err := answer(t.Context(), q); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60s: got %.60q, %v; want an error with %q", q.SQL, rows, err, want)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		" \n,,\n":                          "a.csv: it is empty",
		"a,v\nx\x00,1\n":                   "NUL bytes, set encoding",
		"%PDF-1.4\n":                       "only CSV, TSV and XLSX",
		"PK\x03\x04 cut":                   "cannot read a.csv",
		strings.Repeat("x,", maxColumns+2): "more than 1000 columns",
	} {
		refused(t, over("SELECT 1", content), want)
	}
	huge := Source{Name: "a.csv", File: io.NewSectionReader(endless{}, 0, maxBytes+1)}
	refused(t, Query{SQL: "SELECT 1", Sources: []Source{huge}}, "at most 200 MB")
	refused(t, Query{SQL: "SELECT 1", Sources: []Source{source(clean, Options{HeaderRow: 9})}}, "row 9 is empty")
}

type endless struct{}

func (endless) ReadAt(p []byte, _ int64) (int, error) {
	return copy(p, bytes.Repeat([]byte("a"), len(p))), nil
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, "sep=;\nT\n\na;b\n\"1\n\"\"\";(1.234,5 €)\nSumme;3\n", "d\tv\n4-Mar-26 9:05 PM\t12%\n2026年3月4日\t1e5\n", "\"a,b\r1,\"2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		FormulaWarning("a.csv", nil, []byte(content))
		tables, err := readAll(t.Context(), []Source{source(content, Options{})})
		if err != nil {
			return
		}
		// Whatever is read can be queried, and loses no row on the way.
		var rows int
		err = over("SELECT * FROM t1", content).Run(t.Context(), func(result *Result) error {
			for _, err := range result.Rows {
				if rows++; err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil || rows != len(tables[0].data) {
			t.Fatalf("got %d rows, %v", rows, err)
		}
	})
}
