package policy

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// weigh notes what one of the row's paths means for who may approve it.
func (r *row) weigh(place pathguard.Place, changed bool) {
	r.places = append(r.places, place)
	if place.Grant == "" && (changed || !place.Lent) {
		r.needPerson(i18n.Text("It is outside the folders that you granted."))
	}
	if place.Secret {
		r.needPerson(i18n.Text("It may hold passwords or keys."))
	}
	if place.Instructs && changed {
		r.instructs = true
		r.needPerson(i18n.Text("Other programs run or obey what is kept here."))
	}
}

// mark says that an edit's text was not found exactly. Where more than whitespace differs, the model may have meant another place.
func (r *row) mark(match *protocol.Match) {
	switch r.Match = match; {
	case match == nil:
	case match.Fuzzy:
		r.needPerson(i18n.Sprintf("Fuzzy match: the text at line %d is only %d%% like what the model asked to replace.", match.Line, match.Similarity))
	default:
		r.Warnings = append(r.Warnings, i18n.Sprintf("The text at line %d matched only with whitespace ignored.", match.Line))
	}
}

func (r *row) needPerson(reasons ...string) {
	for _, reason := range reasons {
		if r.needsPerson = true; !slices.Contains(r.Warnings, reason) {
			r.Warnings = append(r.Warnings, reason)
		}
	}
}

// inspectCargo judges all that the folder holds as if each were moved by name, and returns the
// reasons why that needs a person. For a deletion, to is from. A move that would take a store
// of secrets out of the guard's sight, or make one, is refused.
func (p *Pipeline) inspectCargo(plan *changeset.Plan, folder, from, to string) (reasons []string, refusal error) {
	examples := map[i18n.Message]string{}
	note := func(because bool, what i18n.Message, below string) {
		if because && examples[what] == "" {
			examples[what] = below
		}
	}
	unseen := plan.Below(folder, func(below string) {
		before, hiddenBefore := p.Guard.Classify(filepath.Join(from, below))
		after, hiddenAfter := p.Guard.Classify(filepath.Join(to, below))
		if (hiddenBefore == nil) != (hiddenAfter == nil) {
			refusal = cmp.Or(refusal, hiddenBefore, hiddenAfter)
		}
		note(hiddenBefore != nil || before.Secret, "what may be passwords or keys", below)
		note(before.Instructs || after.Instructs, "what other programs run or obey", below)
	})
	if unseen != nil {
		// What cannot be seen cannot be judged, but a person may know what it is.
		reasons = append(reasons, i18n.Sprintf("Steward cannot see all that it holds (%v).", unseen))
	}
	for _, what := range slices.Sorted(maps.Keys(examples)) {
		reasons = append(reasons, i18n.Sprintf("It holds %s, such as %s.", what, examples[what]))
	}
	return reasons, refusal
}
