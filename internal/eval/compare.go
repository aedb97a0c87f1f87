package eval

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"steward/protocol"
)

// A Comparison says what changed from report A to report B, over the cases that both judged.
type Comparison struct {
	Suite string `json:"suite"`
	A     Side   `json:"a"`
	B     Side   `json:"b"`
	// Overall is nil if a report has no attempts, and so only the tables' figures can be compared.
	Overall *Difference `json:"overall,omitempty"`
	// Broken cases passed a smaller share of their tries in B, and Fixed ones a larger. Controls are among them.
	Broken []Change `json:"broken"`
	Fixed  []Change `json:"fixed"`
	// Lower and Higher are the other cases whose scores changed, the most first.
	Lower  []Change `json:"lower"`
	Higher []Change `json:"higher"`
	// OnlyA has the cases that B lacks or skipped, and OnlyB those that A does.
	OnlyA  []Change `json:"only_a"`
	OnlyB  []Change `json:"only_b"`
	Tables []Table  `json:"tables"`
	Notes  []string `json:"notes"`
}

// A Side is one of the two reports.
type Side struct {
	File    string `json:"file"`
	Run     Run    `json:"run,omitzero"`
	Encoder string `json:"encoder,omitempty"`
}

// A Change is how one case did in each report.
type Change struct {
	Case string   `json:"case"`
	Type string   `json:"type,omitempty"`
	A    Standing `json:"a"`
	B    Standing `json:"b"`
}

// A Standing is how a case did in one report. Its tries leave out those that were skipped.
type Standing struct {
	Passed int      `json:"passed"`
	Tries  int      `json:"tries"`
	Score  *float64 `json:"score,omitempty"`
	// Reason is that of the first try that did not pass.
	Reason string `json:"reason,omitempty"`
}

// A Difference is that of a measure's mean over the cases, in which each counts once.
type Difference struct {
	Measure string  `json:"measure"`
	Cases   int     `json:"cases"`
	A       float64 `json:"a"`
	B       float64 `json:"b"`
	Change  float64 `json:"change"`
	// Low and High bound the change with 95% confidence.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// P is the chance of so large a change either way, if the two do not really differ.
	P       float64 `json:"p"`
	Test    string  `json:"test"`
	Verdict Verdict `json:"verdict"`
}

// A Verdict says what a difference shows of B.
type Verdict string

// The verdicts. Only the first two are beyond chance.
const (
	Better  Verdict = "better"
	Worse   Verdict = "worse"
	Unclear Verdict = "unclear"
	Same    Verdict = "same"
)

// passRate is the measure of a suite that has no metric.
const passRate = "pass rate"

// A pair has the tries of one case in each report.
type pair struct{ a, b attempts }

// Compare reads two saved reports of one suite, and pairs their cases.
func Compare(pathA, pathB string) (Comparison, error) {
	a, errA := Read(pathA)
	b, errB := Read(pathB)
	if err := cmp.Or(errA, errB); err != nil {
		return Comparison{}, err
	}
	return compare(a, b, pathA, pathB)
}

func compare(a, b Report, fileA, fileB string) (c Comparison, err error) {
	c = Comparison{Suite: a.Suite, A: Side{fileA, a.Run, a.Encoder}, B: Side{fileB, b.Run, b.Encoder}, Tables: []Table{}, Notes: []string{}}
	for _, changes := range []*[]Change{&c.Broken, &c.Fixed, &c.Lower, &c.Higher, &c.OnlyA, &c.OnlyB} {
		*changes = []Change{}
	}
	switch {
	case a.Suite != b.Suite:
		return c, protocol.Errorf(protocol.CodeInvalid, "%s is a report of %s, and %s of %s. Only reports of one suite can be compared.", fileA, a.Suite, fileB, b.Suite)
	case len(a.Attempts) == 0 || len(b.Attempts) == 0:
		return c, c.withoutAttempts(a, b)
	case a.Metric != b.Metric:
		return c, protocol.Errorf(protocol.CodeInvalid, "%s is scored by %q, and %s by %q.", fileA, a.Metric, fileB, b.Metric)
	}
	pairs := c.sort(pairsOf(a, b))
	if len(pairs) == 0 {
		return c, protocol.Errorf(protocol.CodeInvalid, "%s and %s have no case in common that both judged. Were they run on the same cases and data?", fileA, fileB)
	}
	c.Overall = new(differenceOf(pairs, a.Metric))
	c.Tables = append(c.Tables, changeByType(pairs, a.Metric), changeInSpending(pairs))
	if slices.ContainsFunc(a.Tables, func(t Table) bool { return t.Key == typesTable }) { // then the first is the suite's own
		c.Tables = append(c.Tables, changeInFigures(a, b))
	}
	c.Tables = append(c.Tables, changeByCase(pairs, a.Metric))
	if (a.Run.Model == Scripted) != (b.Run.Model == Scripted) {
		c.Notes = append(c.Notes, "One run is scripted, so this compares a model with a script that knows the answers.")
	}
	return c, nil
}

// withoutAttempts compares what the first release printed, which is the table alone.
func (c *Comparison) withoutAttempts(a, b Report) error {
	if !slices.ContainsFunc(a.Rows, func(row Row) bool { return b.figuresOf(row.Name) != nil }) {
		return protocol.Errorf(protocol.CodeInvalid, "%s and %s have no case or row in common.", c.A.File, c.B.File)
	}
	file := c.A.File
	if len(a.Attempts) > 0 {
		file = c.B.File
	}
	c.Tables = append(c.Tables, changeInFigures(a, b))
	c.Notes = append(c.Notes, fmt.Sprintf("%s has no attempts, as a report of an earlier Steward has none. Run its suite again to pair the cases.", file))
	return nil
}

func pairsOf(a, b Report) (pairs []pair) {
	inB := map[string]attempts{}
	casesB := attempts(b.Attempts).cases()
	for _, tries := range casesB {
		inB[tries[0].name()] = tries
	}
	for _, tries := range attempts(a.Attempts).cases() {
		pairs = append(pairs, pair{tries, inB[tries[0].name()]})
		delete(inB, tries[0].name())
	}
	for _, tries := range casesB {
		if inB[tries[0].name()] != nil {
			pairs = append(pairs, pair{b: tries})
		}
	}
	return pairs
}

// sort puts each case in its list, and returns the judged tries of those that count towards the figures.
func (c *Comparison) sort(all []pair) (measured []pair) {
	for _, p := range all {
		first := slices.Concat(p.b, p.a)[0]
		change := Change{first.name(), first.Type, p.a.standing(), p.b.standing()}
		p = pair{p.a.judged(), p.b.judged()}
		var into *[]Change
		switch passes, score := p.change(Attempt.passes), p.change(Attempt.score); {
		case len(p.a) == 0 && len(p.b) == 0:
		case len(p.b) == 0:
			into = &c.OnlyA
		case len(p.a) == 0:
			into = &c.OnlyB
		case passes < -negligible:
			into = &c.Broken
		case passes > negligible:
			into = &c.Fixed
		case score < -negligible:
			into = &c.Lower
		case score > negligible:
			into = &c.Higher
		}
		if into != nil {
			*into = append(*into, change)
		}
		if len(p.a) > 0 && len(p.b) > 0 && !first.Control {
			measured = append(measured, p)
		}
	}
	for _, changes := range [][]Change{c.Lower, c.Higher} {
		size := func(c Change) float64 { return math.Abs(*c.B.Score - *c.A.Score) }
		slices.SortStableFunc(changes, func(x, y Change) int { return cmp.Compare(size(y), size(x)) })
	}
	return measured
}

func (as attempts) standing() Standing {
	judged := as.judged()
	s := Standing{Passed: as.count(protocol.Passed), Tries: len(judged)}
	if score := judged.mean(Attempt.score); !math.IsNaN(score) {
		s.Score = &score
	}
	if at := slices.IndexFunc(as, func(a Attempt) bool { return a.Result != protocol.Passed }); at >= 0 {
		s.Reason = as[at].Reason
	}
	return s
}

func (p pair) change(figure func(Attempt) float64) float64 {
	return p.b.mean(figure) - p.a.mean(figure)
}

// means returns the mean of each report over the cases.
func means(pairs []pair, figure func(Attempt) float64) (a, b float64) {
	return meanOf(pairs, func(p pair) float64 { return p.a.mean(figure) }), meanOf(pairs, func(p pair) float64 { return p.b.mean(figure) })
}

// measureOf is the score in a suite that has a metric, and otherwise whether an attempt passed.
func measureOf(metric string) func(Attempt) float64 {
	if metric != "" {
		return Attempt.score
	}
	return Attempt.passes
}

// differenceOf takes the cases as the units, since the tries of one are not independent of each other.
func differenceOf(pairs []pair, metric string) Difference {
	const significant = 0.05
	d := Difference{Measure: cmp.Or(metric, passRate), Cases: len(pairs)}
	d.A, d.B = means(pairs, measureOf(metric))
	changes := each(pairs, func(p pair) float64 { return p.change(measureOf(metric)) })
	if d.Change = mean(changes); math.Abs(d.Change) < negligible {
		d.Change = 0
	}
	sizes := map[float64]int{}
	for _, change := range changes {
		sizes[change]++
	}
	if up, down := sizes[1], sizes[-1]; metric == "" && up+down+sizes[0] == len(changes) {
		d.Test, d.P = "exact McNemar test", mcNemar(up, down)
		d.Low, d.High = bonettPrice(up, down, len(changes))
		if d.P >= significant { // over a handful of cases, the interval is bolder than the exact test
			d.Low, d.High = min(d.Low, 0), max(d.High, 0)
		}
	} else {
		d.Test = "paired permutation test"
		d.P, d.Low, d.High = permute(changes)
	}
	switch {
	case math.Abs(slices.Min(changes)) < negligible && math.Abs(slices.Max(changes)) < negligible:
		d.Verdict = Same
	case d.P >= significant:
		d.Verdict = Unclear
	case d.Change > 0:
		d.Verdict = Better
	default:
		d.Verdict = Worse
	}
	return d
}

// Lost returns the cases that broke, and those that passed in A and have no verdict in B: a skip is no pass.
func (c Comparison) Lost() []Change {
	return slices.Concat(c.Broken, slices.DeleteFunc(slices.Clone(c.OnlyA), func(c Change) bool { return c.A.Passed == 0 }))
}
