package eval

import (
	"math"
	"slices"

	"steward/protocol"
)

// An Attempt is one try at one case.
type Attempt struct {
	// Case is the same in every run, and no other case of the suite has it: two reports are paired by it.
	Case string `json:"case"`
	// Type is the group that the case is counted in, such as "tables".
	Type string `json:"type,omitempty"`
	// Try counts from 1.
	Try int `json:"try"`
	// Control is true of a test of the suite itself, such as a sabotaged twin, which passes if the sabotage is caught.
	// It may share its case's name, and is counted apart.
	Control bool            `json:"control,omitempty"`
	Result  protocol.Result `json:"result"`
	// Reason says why it failed or was skipped.
	Reason string `json:"reason,omitempty"`
	// Score is a grade from 0 to 1, in a suite that has a [Report.Metric].
	Score *float64 `json:"score,omitempty"`
	Cards int      `json:"cards"`
	protocol.Usage
	Seconds float64 `json:"seconds"`
}

// name tells a control from its case.
func (a Attempt) name() string {
	if a.Control {
		return a.Case + " (control)"
	}
	return a.Case
}

// score is NaN for an attempt that has none.
func (a Attempt) score() float64 {
	if a.Score == nil {
		return math.NaN()
	}
	return *a.Score
}

// passes is 1 or 0.
func (a Attempt) passes() float64 {
	if a.Result == protocol.Passed {
		return 1
	}
	return 0
}

// attempts are those of one case, or of several.
type attempts []Attempt

func (as attempts) where(keep func(Attempt) bool) attempts {
	return slices.DeleteFunc(slices.Clone(as), func(a Attempt) bool { return !keep(a) })
}

// judged leaves out those that were skipped, which show nothing either way.
func (as attempts) judged() attempts {
	return as.where(func(a Attempt) bool { return a.Result != protocol.Skipped })
}

func (as attempts) count(result protocol.Result) (n int) {
	for _, a := range as {
		if a.Result == result {
			n++
		}
	}
	return n
}

// mean is NaN for no attempts.
func (as attempts) mean(figure func(Attempt) float64) float64 { return meanOf(as, figure) }

// cases has the tries of each case.
func (as attempts) cases() []attempts { return groups(as, Attempt.name) }

// groups keeps the order in which the keys first come.
func groups[S ~[]E, E any](items S, key func(E) string) (all []S) {
	at := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := at[k]; !seen {
			at[k], all = len(all), append(all, nil)
		}
		all[at[k]] = append(all[at[k]], item)
	}
	return all
}
