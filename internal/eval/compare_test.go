package eval

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/protocol"
)

// reportOf has a case, named by its number, for each word of results. A dash is one that was not run.
func reportOf(model, results string) Report {
	var all []Attempt
	for i, tries := range strings.Fields(results) {
		all = append(all, tried(fmt.Sprint(i), []string{"even", "odd"}[i%2], strings.Trim(tries, "-"))...)
	}
	return Tabulate("jobs", model, all)
}

func compared(t *testing.T, a, b Report) Comparison {
	t.Helper()
	c, err := compare(a, b, "a.json", "b.json")
	if err == nil {
		_, err = json.Marshal(c)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func names(changes []Change) string {
	return strings.Join(each(changes, func(c Change) string { return c.Case }), " ")
}

func TestCasesArePairedByName(t *testing.T) {
	a, b := reportOf("m", "p f p f p p - s s f"), reportOf("m", "p p f f s - p p s -")
	a.Attempts[0].Cards, a.Attempts[0].InputTokens, b.Attempts[0].Cards, b.Attempts[0].InputTokens = 4, 4000, 8, 3000
	a.Attempts[4].Cards = 100 // of a case that is not compared
	slices.Reverse(b.Attempts)
	c := compared(t, a, b)
	if diff := cmp.Diff([]string{"2", "1", "4 5 9", "7 6", "2 4 5"}, each([][]Change{c.Broken, c.Fixed, c.OnlyA, c.OnlyB, c.Lost()}, names)); diff != "" {
		t.Error(diff)
	}
	wantPrinted(t, c.Print, "even 2 1.000 0.500 -0.500", "odd 2 0.000 0.500 +0.500", "All 4 0.500 0.500 +0.000",
		"Cards 1 2 +1 +100.0 Tokens in 1000 750 -250 -25.0", "BROKEN 2: passed in A, failed in B; B: why 2",
		"ONLY IN A 4: passed in A, skipped in B", "ONLY IN B 6: not run in A, passed in B")
}

func TestTheVerdict(t *testing.T) {
	for _, c := range []struct {
		a, b    string
		verdict Verdict
		words   string
	}{
		{"p f", "p f", Same, "No case changed: over 2 cases, the pass rate is 50.0% in both."},
		{"p f", "f p", Unclear, "could be chance"},
		{"f f f f f", "p p p p p", Unclear, "from +0.0 to +100.0 (exact McNemar test, p = 0.06"},
		{"f f f f f f p", "p p p p p p p", Better, "B is better, by more than chance would explain. Over 7 cases, the pass rate went from 14.3% to 100.0%: +85.7 points"},
		{"p p p p p p", "f f f f f f", Worse, "p = 0.031"},
		{"pppppppppp pppppppppp", "ffffffffff ffffffffff", Unclear, "p = 0.500"}, // more tries are not more cases
		{"ppp ppp ppp ppf ppp ppp ppp", "ppf pff fff pff ppf pf f", Worse, "paired permutation test"},
	} {
		got := compared(t, reportOf("m", c.a), reportOf("n", c.b))
		if wantPrinted(t, got.Print, c.words); got.Overall.Verdict != c.verdict {
			t.Errorf("from %s to %s: %+v", c.a, c.b, got.Overall)
		}
	}
	wantPrinted(t, compared(t, reportOf(Scripted, "p p"), reportOf(Scripted, "p f")).Print, "1 broken and 0 fixed. A script leaves nothing to chance")
}

func TestAControlThatBreaksIsNamedButNotCounted(t *testing.T) {
	a, b := reportOf(Scripted, "p"), reportOf(Scripted, "p")
	a.Attempts = append(a.Attempts, Attempt{Case: "0", Control: true, Result: protocol.Passed})
	b.Attempts = append(b.Attempts, Attempt{Case: "0", Control: true, Result: protocol.Failed})
	b.Run.Partial = "The run was interrupted."
	wantPrinted(t, compared(t, a, b).Print, "BROKEN 0 (control)", "over 1 case, the pass rate is 100.0% in both. But 1 control broke.", "B is PARTIAL")
}

func TestScoresAreComparedWhereThereAreAny(t *testing.T) {
	graded := func(scores ...float64) (r Report) {
		all := reportOf("", strings.Repeat("p ", len(scores))).Attempts
		for i := range scores {
			all[i].Score = &scores[i]
		}
		r.Metric = "nDCG@10"
		r.Attach(all)
		return r
	}
	wantPrinted(t, graded(0.4, 0.6).Print, "pass@1 nDCG@10 95% from to even", "All 2 2 0 0 1.000 0.500 0.304 0.696")
	c := compared(t, graded(0.5, 0.5, 0.5, 0.5), graded(0.4, 0.5, 0.1, 0.6))
	if d := c.Overall; names(c.Lower) != "2 0" || names(c.Higher) != "3" || len(c.Lost()) > 0 || !near(d.Change, -0.1) || d.Verdict != Unclear {
		t.Errorf("got %+v, of %+v", d, c)
	}
}

func TestWhatCannotBeComparedIsRefused(t *testing.T) {
	other, graded := reportOf("m", "p"), reportOf("m", "p")
	other.Suite, graded.Metric = "tau", "F1"
	for want, b := range map[string]Report{
		"a.json is a report of jobs, and b.json of tau": other,
		`by "F1"`:                  graded,
		"no case in common":        reportOf("m", "- p"),
		"that both judged":         reportOf("m", "s"),
		"no case or row in common": {Suite: "jobs", Rows: []Row{{Name: "Other"}}},
	} {
		if _, err := compare(reportOf("m", "p"), b, "a.json", "b.json"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
