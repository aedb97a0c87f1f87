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
	// Lower and Higher are the other cases whose scores changed. In all four, the largest change is first.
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

// withoutAttempts compares the tables alone, which is all that an earlier release printed.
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
	for _, changes := range [][]Change{c.Broken, c.Fixed, c.Lower, c.Higher} {
		size := func(c Change) float64 { return math.Abs(c.B.level() - c.A.level()) }
		slices.SortStableFunc(changes, func(x, y Change) int { return cmp.Compare(size(y), size(x)) })
	}
	return measured
}

// level is the score or, without one, the share of the tries that passed.
func (s Standing) level() float64 {
	if s.Score != nil {
		return *s.Score
	}
	return float64(s.Passed) / float64(s.Tries)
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

// Lost returns the cases that broke, and those that passed in A and have no verdict in B: a skip is no pass.
func (c Comparison) Lost() []Change {
	return slices.Concat(c.Broken, slices.DeleteFunc(slices.Clone(c.OnlyA), func(c Change) bool { return c.A.Passed == 0 }))
}
