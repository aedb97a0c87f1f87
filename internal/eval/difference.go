package eval

import (
	"cmp"
	"math"
	"slices"
)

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
