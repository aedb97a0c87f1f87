package table

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestArithmeticAndCase(t *testing.T) {
	const content = "name,v,n\nMüller,0.10,1\nMÜLLER,0.20,2\nann,1000000.10,4\n"
	for _, c := range []struct{ sql, want, note string }{
		{"SELECT sum(v), sum(v) = 0.3, avg(v), sum(n) FROM t1 WHERE name = 'müller'", "0.3|1|0.15|3", ""},
		{"SELECT v - 1000000, v * 3, 0.1 + 0.2 - 0.3 FROM t1 WHERE name = 'ANN'", "0.1|3000000.3|0", ""},
		{"SELECT sum(v) OVER (ROWS 1 PRECEDING) FROM t1", "0.1; 0.3; 1000000.3", ""},
		{"SELECT sum(v / 3), total(NULL), sum(NULL), sum(DISTINCT n > 1) FROM t1", "333333.466666667|0||1", "Dividing"},
		{"SELECT round(2.675, 2), round(-1.005, 2), round(2.5), round(1250, -2), round(NULL), round(1e300, 9) = 1e300", "2.68|-1.01|3|1300||1", ""},
		{"SELECT sum(n) / 2 FROM t1 WHERE v > 0.05", "3", "Dividing"},
		{"SELECT 1.0 * sum(n) / 2 FROM t1", "3.5", ""},
		{"SELECT count(*) FROM t1 GROUP BY name ORDER BY name", "1; 2", ""},
		{"SELECT upper(name) FROM t1 WHERE name LIKE '%ü_ler' AND name REGEXP 'll'", "MÜLLER", ""},
		{"WITH c AS (SELECT * FROM json_each('[1,2]')) SELECT count(*) FROM c; -- done", "2", ""},
	} {
		expect(t, over(c.sql, content), c.want, c.note)
	}
	refused(t, over("SELECT sum(name) FROM t1", content), `sum() met the text "Müller"`)
	refused(t, over("SELECT name REGEXP '(' FROM t1", content), `the pattern "(" is wrong`)
	refused(t, over("SELECT name REGEXP '(?:abcdef){1000}' FROM t1", content), "is longer than")
}

func TestPitfallsAreNoted(t *testing.T) {
	const content = "at,v,unit,paid\n2026-03-01 09:00,1,USD,TRUE\n2026-03-31 14:00,2,EUR,FALSE\n"
	for _, c := range []struct{ sql, want, note string }{
		{"SELECT v FROM t1 WHERE at BETWEEN '2026-03-01' AND '2026-03-31'", "1", "has times of day"},
		{"SELECT v FROM t1 WHERE date(at) = '2026-03-31'", "2", ""},
		{"SELECT v FROM t1 WHERE at >= '2026-03-01' AND at < '2026-04-01'", "1; 2", ""},
		{"SELECT v FROM t1 WHERE at >= '15/03/2026'", "1; 2", `"15/03/2026" is not`},
		{"SELECT v FROM t1 WHERE paid = TRUE", "", "single quotes"},
		{"SELECT v AS \"in/out\" FROM t1 WHERE paid = 'true' -- a/b", "1", ""},
		{"SELECT sum(v) FROM t1", "3", "USD / EUR"},
		{"SELECT sum(v) FROM t1 GROUP BY unit", "2; 1", ""},
	} {
		expect(t, over(c.sql, content), c.want, c.note)
	}
}

func TestAWrongNameIsAnsweredWithTheColumns(t *testing.T) {
	const want = `t1 is a.csv, with 3 rows. Columns: "id" text (digits; zeros kept), "date" date, "name" text, "amount" real.`
	for _, sql := range []string{`SELECT sum("amuont") FROM t1`, "SELECT * FROM a", "SELEC 1"} {
		refused(t, over(sql, clean), want)
	}
	refused(t, over(`SELECT "Amount" FROM t1`, "Who,What\nname,amount\nAnn,1\nBob,2\n"), "set header_row to 2")
}

func TestTheSQLReachesNothingElse(t *testing.T) {
	folder := t.TempDir()
	other := filepath.ToSlash(filepath.Join(folder, "other.db"))
	for _, sql := range []string{
		"ATTACH '" + other + "' AS o", "VACUUM INTO '" + other + "'", "VACUUM INTO (SELECT '" + other + "')", "SELECT 1; ATTACH '" + other + "' AS o",
		"SELECT 1 /* ; */; SELECT 2", "SELECT 1\x00; SELECT 2", "PRAGMA temp_store = FILE", "PRAGMA hard_heap_limit = 1", "SELECT * FROM pragma_database_list",
		"SELECT count(*) FROM PRAGMA_table_list", "SELECT * FROM sqlite_dbpage", "SELECT load_extension('" + other + "')",
		"DELETE FROM t1 RETURNING *", "WITH c AS (SELECT 1) UPDATE t1 SET name = ''", "CREATE TEMP TABLE c (a)", "BEGIN", "", "-- nothing",
	} {
		refused(t, over(sql, clean), "must be one SELECT")
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("got %v, %v", left, err)
	}
}

const counting = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) "

func TestAQueryIsBounded(t *testing.T) {
	for _, sql := range []string{"SELECT max(n) FROM c", "SELECT n FROM c WHERE n = 1"} { // before the first row, and after it
		q := over(counting+sql, clean)
		q.time = 20 * time.Millisecond
		refused(t, q, "took more than 0.02 seconds")
		expect(t, over("SELECT 1", clean), "1", "") // which waits until the other has really ended
	}
	for _, sql := range []string{"SELECT n, zeroblob(100000) || n FROM c ORDER BY 2", "SELECT count(DISTINCT zeroblob(100000) || 'x' || randomblob(9)) FROM c"} {
		q := over(counting+sql, clean)
		q.memory = 10_000_000
		refused(t, q, "more than 10 MB of memory")
	}
	refused(t, over("SELECT zeroblob(1e9)", clean), "longer than 250 kB")
	refused(t, over(counting+"SELECT group_concat(hex(zeroblob(1000))) FROM (SELECT n FROM c LIMIT 2000)", clean), "longer than 250 kB")
	refused(t, over("SELECT 1"+strings.Repeat(" ", maxSQL), clean), "longer than 50000 bytes")
}

func TestAQueryStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := over(counting+"SELECT n FROM c WHERE n = 1", clean).Run(ctx, func(result *Result) error {
		for _, err := range result.Rows {
			if err != nil {
				return err
			}
			go cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkHalfAMillionRows reports its time as a multiple of the sqlite3 shell's import and query, if that is installed.
func BenchmarkHalfAMillionRows(b *testing.B) {
	var content strings.Builder
	content.WriteString("id,date,vendor,category,quantity,amount\n")
	for i := range 500_000 {
		fmt.Fprintf(&content, "%d,2026-%02d-%02d,Vendor %d Ltd,%s,%d,%d.%02d\n",
			i+1, i%12+1, i%28+1, i*7919%5000, []string{"food", "travel", "rent", "office", "other"}[i*31%5], i%9+1, i*37%2000, i%100)
	}
	folder := b.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.csv"), []byte(content.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct{ name, sql string }{
		{"two columns", "SELECT category, count(*), printf('%.2f', sum(amount)) FROM t1 GROUP BY 1"},
		{"all columns", "SELECT category, count(id), max(date), count(DISTINCT vendor), printf('%.2f', sum(quantity * amount)) FROM t1 GROUP BY 1"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var theirs time.Duration
			for b.Loop() {
				saved, err := os.ReadFile(filepath.Join(folder, "a.csv"))
				if err != nil {
					b.Fatal(err)
				}
				got, _, err := answer(b.Context(), over(c.sql, string(saved)))
				if err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				shell, start := exec.Command("sqlite3", ":memory:", ".import --csv a.csv t1", c.sql), time.Now()
				shell.Dir = folder
				if want, err := shell.Output(); !errors.Is(err, exec.ErrNotFound) {
					theirs += time.Since(start)
					if want := strings.ReplaceAll(strings.TrimSpace(string(want)), "\n", "; "); err != nil || got != strings.ReplaceAll(want, "\r", "") {
						b.Fatalf("got %q; the shell gives %q, %v", got, want, err)
					}
				}
				b.StartTimer()
			}
			if theirs > 0 {
				b.ReportMetric(float64(b.Elapsed())/float64(theirs), "x-sqlite3")
				b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "ms-sqlite3")
			}
		})
	}
}
