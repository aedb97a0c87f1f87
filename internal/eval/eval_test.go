package eval

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/embed"
	"steward/internal/embed/embedtest"
)

// tiny has one query that keywords answer, and one that only a synonym does.
func tiny(t *testing.T, changes map[string]string) Bench {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"corpus.jsonl": "\ufeff" + `{"_id":"a","title":"Boiler","text":"The boiler was serviced in May. It needs a new valve."}` + "\r\n\r\n" +
			`{"_id":"b","text":"Our automobile is insured until June."}` + "\n" + `{"_id":"c","text":""}`,
		"queries.jsonl": `{"_id":"1","text":"boiler valve"}` + "\n" + `{"_id":"2","text":"car"}` + "\n" + `{"_id":"3","text":"unjudged"}`,
		"qrels.tsv":     "query-id\tcorpus-id\tscore\r\n1\ta\t1\r\n2\tb\t2\r\n3\ta\t0\r\n",
	} {
		if changed, ok := changes[name]; ok {
			text = changed
		}
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	encoder := &embedtest.Encoder{Synonyms: map[string]string{"car": "automobile"}}
	indifferent := &embedtest.Reranker{Judge: func(_, _ string) float32 { return 0.5 }}
	return Bench{Data: folder, Models: embed.Models{Encoder: encoder, Reranker: indifferent}, Progress: func(string, int, int) {}}
}

func runSuite(t *testing.T, name string, b Bench) (Report, error) {
	all := Suites()
	return all[slices.IndexFunc(all, func(s Suite) bool { return s.Name == name })].Run(t.Context(), b)
}

func TestMeasures(t *testing.T) {
	q := question{gains: map[string]float64{"a": 2, "b": 1}}
	for ranked, want := range map[string][2]float64{
		"a b": {1, 1}, "b a": {0.8597, 1}, "x a": {0.4796, 0.5}, "": {0, 0}, "0 1 2 3 4 5 6 7 8 9 a": {0, 0},
	} {
		ndcg, recall := q.ndcg(strings.Fields(ranked)), q.recall(strings.Fields(ranked))
		if math.Abs(ndcg-want[0]) > 1e-4 || recall != want[1] {
			t.Errorf("%q has nDCG %v and recall %v, want %v", ranked, ndcg, recall, want)
		}
	}
	if got := standardError([]float64{1, 3}); got != 1 {
		t.Errorf("the standard error of 1 and 3 is %v", got)
	}
}

func TestEachStageIsMeasuredApart(t *testing.T) {
	report, err := runSuite(t, "cranfield", tiny(t, nil))
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	_, jsonErr := json.Marshal(report)
	if err := errors.Join(report.Print(&printed), jsonErr); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"BM25 0.500 1.000 0.000", "Vectors alone 1.000 +0.500", "Keywords 0.500 +0.000", "+ vectors 1.000 +0.500 0.500", "+ reranker 1.000 +0.000", "2 queries",
	} {
		if !strings.Contains(strings.Join(strings.Fields(printed.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &printed)
		}
	}
}

func TestEachQueryIsAnAttemptOfTheLastStage(t *testing.T) {
	b := tiny(t, nil)
	whole, wholeErr := runSuite(t, "cranfield", b)
	b.Models = embed.Models{}
	keywords, keywordsErr := runSuite(t, "cranfield", b)
	c, err := compare(whole, keywords, "whole.json", "keywords.json")
	if err := errors.Join(wholeErr, keywordsErr, err); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, keywords.Print, "All 2 1 1 0 0.500")
	wantPrinted(t, c.Print, "BROKEN 2: car: 1.000 in A, 0.000 in B", "the nDCG@10 went from 1.000 to 0.500")
	if keywords.Faults() != 0 {
		t.Error("a miss is a fault")
	}
}

func TestAFailingModelGivesNoFigure(t *testing.T) {
	b, broken := tiny(t, nil), errors.New("broken")
	b.Models.Reranker = &embedtest.Reranker{Err: broken}
	if _, err := runSuite(t, "cranfield", b); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestBadDataIsNamed(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"corpus.jsonl", `{"_id":"a"}` + "\n{", "Line 2 of"},
		{"corpus.jsonl", `{"_id":"a"}` + "\n" + `{"_id":"a"}`, "used before"},
		{"qrels.tsv", "1 a 1", "with tabs"},
		{"qrels.tsv", "corpus-id\tquery-id\tscore\na\t1\t1", "first column"},
		{"qrels.tsv", "9\ta\t1", "no query with a relevant one"},
	} {
		if _, err := runSuite(t, "cranfield", tiny(t, map[string]string{c.file: c.text})); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %s gives %v", c.text, c.file, err)
		}
	}
}

func TestScaleMeasuresEachSize(t *testing.T) {
	b := tiny(t, nil)
	b.Sizes = []int{3, 25}
	report, err := runSuite(t, "scale", b)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Rows) != 2 || report.Rows[1].Name != "25 chunks" || report.Rows[1].Figures["recall"] != 1 || report.Rows[1].Figures["file"] == 0 {
		t.Errorf("got %+v", report.Rows)
	}
	wantPrinted(t, report.Print, "3 chunks 2 2 0 0 1.000", "25 chunks, 2: car 1 0 0 1.000")
	if _, err := json.Marshal(report); err != nil {
		t.Error(err)
	}
}
