package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A row is one figure in plain words. With a baseline, its target is a multiple of that.
type row struct {
	words    string
	figure   reading
	baseline reading
	of       string // the baseline's words
	limit    float64
	bound    string // "at most", "at least" or none
}

// A reading is the highest figure with a unit, among the cases that a regular expression matches whole.
type reading struct{ cases, unit string }

func figure(words, cases, unit string) row { return row{words: words, figure: reading{cases, unit}} }

// timing is the figure that every benchmark reports by itself.
func timing(words, cases string) row { return figure(words, cases, perRun) }

// beside adds a baseline from the same case.
func (r row) beside(words, unit string) row {
	r.of, r.baseline = words, reading{r.figure.cases, unit}
	return r
}

// besideCase adds a baseline that is the same figure of another case.
func (r row) besideCase(words, cases string) row {
	r.of, r.baseline = words, reading{cases, r.figure.unit}
	return r
}

func (r row) atMost(limit float64) row {
	r.bound, r.limit = "at most", limit
	return r
}

func (r row) atLeast(limit float64) row {
	r.bound, r.limit = "at least", limit
	return r
}

type verdict string

const (
	met     verdict = "met"
	missed  verdict = "MISSED"
	skipped verdict = "skipped"
	broken  verdict = "FAILED"
)

// A line is a row as it is printed.
type line struct {
	words, measured, beside, target string
	verdict                         verdict
	reason                          string
}

func (r row) judge(o outcome) line {
	l := line{words: r.words}
	if r.bound != "" {
		if l.target = r.bound + " " + show(r.limit, r.figure.unit); r.of != "" {
			l.target = r.bound + " " + digits(r.limit) + " ×"
		}
	}
	value, found := r.figure.in(o)
	baseline, hasBaseline := r.baseline.in(o)
	if o.verdict == broken || !found || r.of != "" && !hasBaseline {
		l.verdict, l.reason = cmp.Or(o.verdict, broken), cmp.Or(o.reason, "the benchmark did not report this")
		return l
	}
	l.measured = show(value, r.figure.unit)
	if r.of != "" {
		value = value * scaleOf(r.figure.unit) / (baseline * scaleOf(r.baseline.unit))
		l.beside = fmt.Sprintf("%s × %s (%s)", digits(value), r.of, show(baseline, r.baseline.unit))
	}
	switch {
	case r.bound == "":
	case r.bound == "at most" && value <= r.limit, r.bound == "at least" && value >= r.limit:
		l.verdict = met
	default:
		l.verdict = missed
	}
	return l
}

func (r reading) in(o outcome) (highest float64, found bool) {
	cases, highest := regexp.MustCompile("^(?:"+r.cases+")$"), math.Inf(-1)
	for name, figures := range o.results {
		if value, has := figures[r.unit]; has && cases.MatchString(name) {
			highest, found = max(highest, value), true
		}
	}
	return highest, found
}

const perRun = "ns/op"

// measures have their size in nanoseconds, or in themselves.
var measures = map[string]float64{perRun: 1, "ms": 1e6, "s": 1e9, "kB": 1, "MB": 1, "MiB": 1}

// measureOf returns the part of a unit's name that is a measure, as in "apply-ms", or "" for a count.
func measureOf(unit string) string {
	for part := range strings.SplitSeq(unit, "-") {
		if measures[part] > 0 {
			return part
		}
	}
	return ""
}

func scaleOf(unit string) float64 { return cmp.Or(measures[measureOf(unit)], 1) }

func show(value float64, unit string) string {
	if measure := measureOf(unit); measure == "" || strings.HasSuffix(measure, "B") {
		return strings.TrimSpace(digits(value) + " " + measure)
	}
	return showTime(value * scaleOf(unit))
}

func showTime(nanos float64) string {
	switch size := math.Abs(nanos); {
	case size >= 1e9:
		return digits(nanos/1e9) + " s"
	case size >= 1e6:
		return digits(nanos/1e6) + " ms"
	}
	return digits(nanos/1e3) + " µs"
}

// digits keeps three of them, and writes no exponent.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64) // it is a number
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// printTable prints Markdown, whose columns line up in a terminal too.
func printTable(w io.Writer, lines []line) {
	table, counts := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0), map[verdict]int{}
	fmt.Fprint(table, "\n| What\t| Measured\t| Beside\t| Target\t| Result\n|---\t|---\t|---\t|---\t|---\n")
	for _, l := range lines {
		result := string(l.verdict)
		if counts[l.verdict]++; l.reason != "" {
			result += ": " + strings.NewReplacer("|", `\|`, "\t", " ").Replace(l.reason)
		}
		fmt.Fprintf(table, "| %s\t| %s\t| %s\t| %s\t| %s\n", l.words, l.measured, l.beside, l.target, result)
	}
	_ = table.Flush() // there is nowhere else to say so
	fmt.Fprintf(w, "\n%d rows: %d met their target, %d missed it, %d have none, %d were skipped and %d failed.\n",
		len(lines), counts[met], counts[missed], counts[""], counts[skipped], counts[broken])
}
