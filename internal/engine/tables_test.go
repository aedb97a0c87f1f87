package engine

import (
	"strings"
	"testing"
)

func TestAQueryIsPagedAndItsFilesAreOnTheReceipt(t *testing.T) {
	w := newWorld(t, files{"eu.csv": "Datum;Betrag\n03/04/2026;1.200,50\n", "us.csv": "date,amount\n03/04/2026,7\n", "long.csv": "n\n" + strings.Repeat("1\n", 601)})
	both := args{"files": []string{"eu.csv", "us.csv", "eu.csv"}, "sql": "SELECT t1.Datum, date, t3.Betrag + amount AS total FROM t1, t2, t3"}
	settled := args{"files": both["files"], "sql": both["sql"], "dates": "dmy", "per_file": []args{{}, {"dates": "mdy"}}}
	long := func(offset int) args {
		return args{"files": []string{"long.csv"}, "sql": "SELECT rowid FROM t1", "offset": offset}
	}
	r := w.serve(calls("table_query", both), calls("table_query", settled), calls("table_query", long(0)), calls("table_query", long(600)), say("Done.")).ask()

	contains(t, r.calls[0].Result, `us.csv, column "date": AMBIGUOUS`, `t2 is us.csv, with 1 row. Columns: "date" date, "amount" integer.`)
	if want := "Datum | date | total\n2026-04-03 | 2026-03-04 | 1207.5\n"; !strings.HasPrefix(r.calls[1].Result, want) {
		t.Errorf("got %q", r.calls[1].Result)
	}
	contains(t, w.told(), "rowid\n601\n[t1 is")
	equal(t, 0, len(r.cards))
	var read []string
	for _, source := range r.Receipt.Read {
		read = append(read, source.Path)
	}
	equal(t, []string{w.path("eu.csv"), w.path("us.csv"), w.path("long.csv")}, read)
}

func TestTheCardTellsOfFormulasAndDoubtsInASheet(t *testing.T) {
	const typed = "a\n=1+1\n"
	w := newWorld(t, files{"in.csv": "day,note\n03/04/2026,=1+1\n"})
	save := args{"files": []string{"in.csv"}, "sql": "SELECT * FROM t1", "to": "out.csv"}
	r := w.serve(calls("table_save", save), calls("file_write", args{"path": "typed.csv", "content": typed}), say("Done.")).
		ask(approve, approve)
	equal(t, []string{`in.csv, column "day": the order of day, month and year is open in "03/04/2026" in row 2. The first is read as 2026-04-03.`},
		r.cards[0].Warnings)
	contains(t, strings.Join(r.cards[0].Notes, "\n"), "out.csv will be made using in.csv.", "An apostrophe")
	contains(t, r.calls[0].Result, "AMBIGUOUS", "To choose, set dates", "An apostrophe")
	equal(t, "Created out.csv, using in.csv", r.calls[0].Summary)
	contains(t, strings.Join(r.cards[1].Warnings, "\n"), `would run these cells of typed.csv as formulas: "=1+1" in row 2`)
	w.wantDisk(files{"in.csv": "day,note\n03/04/2026,=1+1\n", "out.csv": "\uFEFFday,note\r\n2026-04-03,'=1+1\r\n", "typed.csv": typed})
}
