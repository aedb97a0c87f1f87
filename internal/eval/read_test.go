package eval

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"steward/internal/disktest"
)

func saved(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "report.json")
	disktest.Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAReportOpensAsAShellSavesIt(t *testing.T) {
	want := Tabulate("jobs", "m", tried("整理 café 📁", "files", "pfs"))
	text, err := json.Marshal(want)
	disktest.Must(t, err)
	for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		content, err := e.NewEncoder().String(string(text) + "\r\n")
		disktest.Must(t, err)
		got, err := Read(saved(t, content))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(e, err, diff)
		}
	}
}

func TestWhatIsNoReportIsNamed(t *testing.T) {
	attempts := func(list string) string { return `{"suite":"s","attempts":[` + list + `]}` }
	comparison, err := json.Marshal(compared(t, reportOf("m", "p"), reportOf("m", "p")))
	disktest.Must(t, err)
	for content, want := range map[string]string{
		`{"run":{"date":"May"}}`: `its date "May"`,
		" \r\n":                  "it is empty",
		"jobs  Cases  Passed":    "no JSON object",
		"{\n\"suite\":\n":        "in line 3, unexpected end",
		`{"name":"package"}`:     "lacks the suite or the rows",
		string(comparison):       "lacks the suite or the rows",
		`{"suite":"s","rows":7}`: `"rows" cannot be a JSON number`,
		attempts(`null`):         "attempt 1 names no case",
		attempts(`{"case":"c"}`): `has the result ""`,
		attempts(`{"case":"c","result":"passed","score":85}`):                     "not from 0 to 1",
		attempts(`{"case":"c","result":"passed"},{"case":"c","result":"failed"}`): `attempt 2 repeats try 0 of "c"`,
		`{"suite":"s","metric":"F1","attempts":[{"case":"c","result":"passed"}]}`: "has no score",
		`{"suite":"s","rows":[],"columns":[{"format":"%999999d"}]}`:               "no format of a figure",
	} {
		if _, err := Read(saved(t, content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}

func TestReportsWithoutAttemptsAreComparedByTheirFigures(t *testing.T) {
	const released = `{"suite":"cranfield","columns":[{"key":"ndcg","title":"nDCG@10"},{"key":"ms","title":"Median ms"}],` +
		`"rows":[{"name":"Keywords","figures":{"ndcg":0.4,"ms":7}}],"notes":[]}`
	c, err := Compare(saved(t, released), saved(t, strings.Replace(released, "0.4", "0.45", 1)))
	disktest.Must(t, err)
	wantPrinted(t, c.Print, "Keywords: nDCG@10 0.4 0.45 +0.05 +12.5 A is", "report.json has no attempts", "1 figure changed")
}
