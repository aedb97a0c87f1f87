package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

// A sheet is a report or a comparison as people read it, in a terminal or on a page.
type sheet struct {
	title string
	// about has a line for each run.
	about []string
	// warnings must be seen before any figure is believed.
	warnings []string
	// verdict sums it up, and tiles have the main figures.
	verdict string
	tone    tone
	tiles   []tile
	lists   []list
	tables  []Table
	notes   []string
}

// A tone says whether something is good news. It is a class of the page's style.
type tone string

const (
	plain tone = "plain"
	good  tone = "good"
	bad   tone = "bad"
	wary  tone = "wary"
)

type tile struct{ label, figure, detail string }

// A list names cases that have something in common.
type list struct {
	title string
	tone  tone
	// minor is true of one that a terminal leaves out, and a page keeps folded.
	minor   bool
	entries []entry
}

type entry struct {
	name, label string
	details     []string
}

func (r Report) sheet() sheet {
	s := sheet{title: r.Suite, notes: r.Notes, tiles: r.tiles()}
	s.tables = append([]Table{{Title: r.Suite, Columns: r.Columns, Rows: r.Rows}}, r.Tables...)
	if about := r.Run.describe(r.Encoder); about != "" {
		s.about = []string{about}
	}
	if r.Run.Partial != "" {
		s.warnings = []string{"PARTIAL: " + phrase.Sentence(r.Run.Partial) + " The figures are of what was finished."}
	}
	failed := list{title: "Failed", tone: bad, minor: r.Metric != ""} // where there are grades, a miss is no news
	skipped := list{title: "Skipped", tone: wary}
	for _, tries := range attempts(r.Attempts).cases() {
		if reasons := tries.reasons(protocol.Failed); reasons != nil {
			failed.entries = append(failed.entries, entry{tries[0].name(), tries[0].Type, reasons})
		}
		if reasons := tries.reasons(protocol.Skipped); reasons != nil {
			skipped.entries = append(skipped.entries, entry{tries[0].name(), tries[0].Type, reasons})
		}
	}
	s.lists = []list{failed, skipped}
	return s
}

// describe returns one sentence, or nothing of a report that says nothing of its run.
func (r Run) describe(encoder string) string {
	var parts []string
	if r.Version != "" {
		parts = append(parts, fmt.Sprintf("Steward %s on %s, %s.", r.Version, r.System, r.Date.UTC().Format("2 January 2006, 15:04 UTC")))
	}
	if r.Model != "" {
		parts = append(parts, "The model is "+r.Model+".")
	}
	if encoder != "" {
		parts = append(parts, "The encoder is "+encoder+".")
	}
	return strings.Join(parts, " ")
}

// reasons gives each reason for a result once and, if the case had several tries, says which.
func (as attempts) reasons(result protocol.Result) (reasons []string) {
	for _, alike := range groups(as.where(func(a Attempt) bool { return a.Result == result }), func(a Attempt) string { return a.Reason }) {
		reason := cmp.Or(alike[0].Reason, "no reason was given")
		if len(as) > 1 {
			var tries []string
			for _, a := range alike {
				tries = append(tries, fmt.Sprint(a.Try))
			}
			reason = fmt.Sprintf("try %s of %d: %s", phrase.English.List(tries), len(as), reason)
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

func (r Report) tiles() []tile {
	rows := r.byType().Rows
	at := slices.IndexFunc(rows, func(row Row) bool { return row.Name == allCases })
	if at < 0 {
		return nil
	}
	all, cases := rows[at].Figures, r.measured().judged().cases()
	tiles := []tile{{"Passed", fmt.Sprintf("%.0f of %.0f", all["passed"], all["passed"]+all["failed"]+all["skipped"]),
		fmt.Sprintf("%.0f failed, %.0f skipped", all["failed"], all["skipped"])}}
	_, bounded := all["low"]
	if score, graded := all["score"]; graded {
		tiles = slices.Insert(tiles, 0, tile{r.Metric, fmt.Sprintf("%.3f", score), ""})
		if bounded {
			tiles[0].detail = fmt.Sprintf("95%% interval %.3f to %.3f", all["low"], all["high"])
		}
	} else if bounded {
		tiles = append(tiles, tile{"pass@1", percent(all["pass@1"]), "95% interval " + percent(all["low"]) + " to " + percent(all["high"])})
	}
	if k := mostTries(cases); k > 1 {
		tiles = append(tiles,
			tile{fmt.Sprint("pass@", k), percent(estimate(cases, k, passAny)), fmt.Sprintf("one of %d tries passes", k)},
			tile{fmt.Sprint("pass^", k), percent(estimate(cases, k, passAll)), fmt.Sprintf("all %d tries pass", k)})
	}
	if controls := r.controls(); len(controls) > 0 {
		tiles = append(tiles, tile{"Controls", fmt.Sprintf("%d of %d", controls.count(protocol.Passed), len(controls)), "tests of the suite itself"})
	}
	var usage protocol.Usage
	var seconds float64
	for _, a := range r.Attempts {
		usage, seconds = usage.Plus(a.Usage), seconds+a.Seconds
	}
	spent := tile{"Time in all", fmt.Sprintf("%.1f s", seconds), ""}
	if usage.Tokens() > 0 {
		spent.detail = phrase.Usage(usage)
	}
	return append(tiles, spent)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (r Row) cell(column Column) string {
	if figure, ok := r.Figures[column.Key]; ok {
		return fmt.Sprintf(cmp.Or(column.Format, "%.4g"), figure)
	}
	return ""
}
