package eval

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"steward/protocol"
)

// The keys of the further tables.
const typesTable, triesTable, casesTable = "types", "tries", "cases"

// Tabulate returns the standard report of a suite's attempts: a row for each type, pass@k and pass^k for every k,
// and a row for each case. The model is its name, or [Scripted]. The caller may add notes.
func Tabulate(suite, model string, all []Attempt) Report {
	r := Report{Suite: suite, Run: Run{Model: model}, Attempts: all, Notes: []string{}}
	types := r.byType()
	r.Columns, r.Rows = types.Columns, types.Rows
	if tries := r.byTries(); len(tries.Rows) > 1 {
		r.Tables = append(r.Tables, tries)
	}
	r.Tables = append(r.Tables, r.byCase())
	if model == Scripted {
		r.note("A script stood in for the model. A pass proves the host, and says nothing of any model.")
	}
	return r
}

// Attach adds attempts to a report that has a table of its own, which the standard tables then follow.
func (r *Report) Attach(all []Attempt) {
	if r.Attempts = all; len(all) > 0 {
		r.Tables = append(r.Tables, r.byType(), r.byCase())
	}
}

// measured leaves out the controls.
func (r Report) measured() attempts {
	return attempts(r.Attempts).where(func(a Attempt) bool { return !a.Control })
}

func (r Report) controls() attempts {
	return attempts(r.Attempts).where(func(a Attempt) bool { return a.Control })
}

func (r Report) byType() Table {
	measured := r.measured()
	tries := mostTries(measured.judged().cases())
	table := Table{Key: typesTable, Title: "Type", Columns: []Column{
		{"cases", "Cases", "%.0f"}, {"passed", "Passed", "%.0f"}, {"failed", "Failed", "%.0f"}, {"skipped", "Skipped", "%.0f"},
		{"pass@1", "pass@1", "%.3f"}, {"score", r.Metric, "%.3f"}, {"low", "95% from", "%.3f"}, {"high", "to", "%.3f"},
	}}
	if tries > 1 {
		for _, name := range []string{fmt.Sprint("pass@", tries), fmt.Sprint("pass^", tries)} {
			table.Columns = append(table.Columns, Column{name, name, "%.3f"})
		}
	}
	table.Columns = append(table.Columns, spendingColumns...)
	add := func(name string, as attempts) {
		figures, cases := as.figures(), as.judged().cases()
		figures["cases"] = float64(len(as.cases()))
		if !as[0].Control {
			for _, k := range []int{1, max(tries, 1)} {
				figures[fmt.Sprint("pass@", k)], figures[fmt.Sprint("pass^", k)] = estimate(cases, k, passAny), estimate(cases, k, passAll)
			}
			if r.Run.Model != Scripted { // a script's cases are no sample of anything
				figures["low"], figures["high"] = r.interval(cases)
			}
		}
		table.add(name, figures)
	}
	if types := groups(measured, func(a Attempt) string { return a.Type }); len(types) > 1 {
		for _, as := range types {
			add(cmp.Or(as[0].Type, untyped), as)
		}
	}
	if len(measured) > 0 {
		add(allCases, measured)
	}
	if controls := r.controls(); len(controls) > 0 {
		add("Controls", controls)
	}
	return table.trimmed()
}

// interval bounds the mean score, or in a suite without a metric the pass rate, with 95% confidence.
func (r Report) interval(cases []attempts) (low, high float64) {
	levels := each(cases, func(as attempts) float64 { return as.mean(measureOf(r.Metric)) })
	if r.Metric == "" {
		return wilson(mean(levels), len(levels))
	}
	reach := z95 * standardError(levels)
	return max(mean(levels)-reach, 0), min(mean(levels)+reach, 1)
}

// The names of rows that are no type.
const allCases, untyped = "All", "Other"

func (r Report) byTries() Table {
	table := Table{Key: triesTable, Title: "Tries", Columns: []Column{{"cases", "Cases", "%.0f"}, {"any", "pass@k", "%.3f"}, {"all", "pass^k", "%.3f"}}}
	cases := r.measured().judged().cases()
	for k := 1; k <= mostTries(cases); k++ {
		table.add(fmt.Sprint("k = ", k), map[string]float64{
			"cases": float64(len(triedAtLeast(cases, k))), "any": estimate(cases, k, passAny), "all": estimate(cases, k, passAll),
		})
	}
	return table
}

func (r Report) byCase() Table {
	table := Table{Key: casesTable, Title: "Case", Columns: append([]Column{
		{"passed", "Passed", "%.0f"}, {"failed", "Failed", "%.0f"}, {"skipped", "Skipped", "%.0f"}, {"score", r.Metric, "%.3f"},
	}, spendingColumns...)}
	for _, as := range r.measured().cases() {
		table.add(as[0].Case, as.figures())
	}
	return table.trimmed()
}

func mostTries(cases []attempts) (most int) {
	for _, as := range cases {
		most = max(most, len(as))
	}
	return most
}

func triedAtLeast(cases []attempts, k int) []attempts {
	return slices.DeleteFunc(slices.Clone(cases), func(as attempts) bool { return len(as) < k })
}

// estimate is the mean over the cases that had k tries or more, and NaN if none had.
func estimate(cases []attempts, k int, estimator func(n, c, k int) float64) float64 {
	return meanOf(triedAtLeast(cases, k), func(as attempts) float64 { return estimator(len(as), as.count(protocol.Passed), k) })
}

// spending is what an attempt took, by the keys of spendingColumns.
var spending = map[string]func(Attempt) float64{
	"cards":   func(a Attempt) float64 { return float64(a.Cards) },
	"calls":   func(a Attempt) float64 { return float64(a.Calls) },
	"input":   func(a Attempt) float64 { return float64(a.InputTokens) },
	"output":  func(a Attempt) float64 { return float64(a.OutputTokens) },
	"seconds": func(a Attempt) float64 { return a.Seconds },
	"cost": func(a Attempt) float64 {
		if a.Unpriced > 0 {
			return math.NaN() // unknown, which is not free
		}
		return a.Cost
	},
}

var spendingColumns = []Column{
	{"cards", "Cards", "%.1f"}, {"calls", "Calls", "%.1f"}, {"input", "Tokens in", "%.0f"}, {"output", "Tokens out", "%.0f"},
	{"cost", "Dollars", "%.4f"}, {"seconds", "Seconds", "%.3f"},
}

// figures has the count of each result, and the means of the attempts that were judged.
func (as attempts) figures() map[string]float64 {
	judged := as.judged()
	figures := map[string]float64{"score": judged.mean(Attempt.score)}
	for _, result := range []protocol.Result{protocol.Passed, protocol.Failed, protocol.Skipped} {
		figures[string(result)] = float64(as.count(result))
	}
	for key, spent := range spending {
		figures[key] = judged.mean(spent)
	}
	return figures
}

// add leaves out the figures that are not known, which JSON cannot hold.
func (t *Table) add(name string, figures map[string]float64) {
	maps.DeleteFunc(figures, func(_ string, figure float64) bool { return math.IsNaN(figure) || math.IsInf(figure, 0) })
	t.Rows = append(t.Rows, Row{name, figures})
}

// trimmed drops the columns that no row has, and those of something that nothing spent.
func (t Table) trimmed() Table {
	t.Columns = slices.DeleteFunc(t.Columns, func(c Column) bool {
		return !slices.ContainsFunc(t.Rows, func(row Row) bool {
			figure, ok := row.Figures[c.Key]
			return ok && (figure != 0 || spending[c.Key] == nil)
		})
	})
	return t
}
