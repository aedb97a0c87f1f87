package eval

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"steward/internal/phrase"
)

// Print writes the comparison for a terminal.
func (c Comparison) Print(w io.Writer) error {
	s := c.sheet()
	s.tables = slices.DeleteFunc(slices.Clone(s.tables), func(t Table) bool { return t.Key == casesTable }) // the lists have those that changed
	return s.print(w)
}

// HTML writes the comparison as [Report.HTML] does a report.
func (c Comparison) HTML(w io.Writer) error { return c.sheet().page(w) }

func (c Comparison) sheet() sheet {
	s := sheet{title: c.Suite + ": from A to B", tables: c.Tables, notes: c.Notes, tone: plain}
	for i, side := range []Side{c.A, c.B} {
		s.about = append(s.about, strings.TrimSpace(fmt.Sprintf("%c is %s. %s", 'A'+i, side.File, side.Run.describe(side.Encoder))))
		if side.Run.Partial != "" {
			s.warnings = append(s.warnings, fmt.Sprintf("%c is PARTIAL: %s", 'A'+i, side.Run.Partial))
		}
	}
	s.lists = []list{
		{"Broken", bad, false, each(c.Broken, Change.entry)}, {"Fixed", good, false, each(c.Fixed, Change.entry)},
		{"Lower", bad, true, each(c.Lower, Change.entry)}, {"Higher", good, true, each(c.Higher, Change.entry)},
		{"Only in A", wary, false, each(c.OnlyA, Change.entry)}, {"Only in B", wary, false, each(c.OnlyB, Change.entry)},
	}
	d := c.Overall
	if d == nil {
		s.verdict = fmt.Sprintf("%s changed. Without the cases, there is no telling what is chance.", phrase.English.Count(len(c.Tables[0].Rows), "figure"))
		return s
	}
	s.verdict, s.tone = c.verdict(), cmp.Or(map[Verdict]tone{Better: good, Worse: bad}[d.Verdict], plain)
	s.tiles = []tile{
		{"A", d.level(d.A), d.Measure}, {"B", d.level(d.B), d.Measure},
		{"Change", d.step(d.Change) + d.unit(), "95% interval " + d.step(d.Low) + " to " + d.step(d.High)},
		{"Broken", fmt.Sprint(len(c.Broken)), "passed less often in B"}, {"Fixed", fmt.Sprint(len(c.Fixed)), "passed more often in B"},
	}
	return s
}

// verdict says in plain words whether the difference could be chance.
func (c Comparison) verdict() string {
	d := c.Overall
	cases := phrase.English.Count(d.Cases, "case")
	if d.Verdict == Same {
		return fmt.Sprintf("No case changed: over %s, the %s is %s in both.", cases, d.Measure, d.level(d.A)) + c.controlsVerdict()
	}
	figures := fmt.Sprintf("Over %s, the %s went from %s to %s", cases, d.Measure, d.level(d.A), d.level(d.B))
	if c.A.Run.Model == Scripted && c.B.Run.Model == Scripted {
		return fmt.Sprintf("%s, with %d broken and %d fixed. A script leaves nothing to chance, so look into each.", figures, len(c.Broken), len(c.Fixed))
	}
	p := fmt.Sprintf("p = %.3f", d.P)
	if d.P < 0.001 {
		p = "p < 0.001"
	}
	figures += fmt.Sprintf(": %s%s, with a 95%% interval from %s to %s (%s, %s).", d.step(d.Change), d.unit(), d.step(d.Low), d.step(d.High), d.Test, p)
	if d.Verdict == Unclear {
		return "The difference could be chance. " + figures + " That does not show that the two are equal."
	}
	return fmt.Sprintf("B is %s, by more than chance would explain. %s", d.Verdict, figures)
}

// controlsVerdict is for when no other case changed.
func (c Comparison) controlsVerdict() string {
	if len(c.Broken) == 0 {
		return ""
	}
	return fmt.Sprintf(" But %s broke.", phrase.English.Count(len(c.Broken), "control"))
}

// level spells a pass rate as a percentage, and a score as it is.
func (d Difference) level(figure float64) string {
	if d.Measure == passRate {
		return percent(figure)
	}
	return fmt.Sprintf("%.3f", figure)
}

func (d Difference) step(change float64) string {
	if d.Measure == passRate {
		return fmt.Sprintf("%+.1f", 100*change)
	}
	return fmt.Sprintf("%+.3f", change)
}

func (d Difference) unit() string {
	if d.Measure == passRate {
		return " points"
	}
	return ""
}

func (c Change) entry() entry {
	e := entry{c.Case, c.Type, []string{c.A.words() + " in A, " + c.B.words() + " in B"}}
	if c.B.Reason != "" {
		e.details = append(e.details, "B: "+c.B.Reason)
	} else if c.A.Reason != "" {
		e.details = append(e.details, "A: "+c.A.Reason)
	}
	return e
}

func (s Standing) words() string {
	switch {
	case s.Tries == 0 && s.Reason != "":
		return "skipped"
	case s.Tries == 0:
		return "not run"
	case s.Score != nil:
		return fmt.Sprintf("%.3f", *s.Score)
	case s.Tries > 1:
		return fmt.Sprintf("passed %d of %d", s.Passed, s.Tries)
	case s.Passed == 1:
		return "passed"
	}
	return "failed"
}
