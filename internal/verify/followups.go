package verify

import (
	"slices"

	"steward/internal/model"
	"steward/internal/phrase"
)

// followUps returns those of the claim that may be offered. One that is sent counts as the user's own words, so it
// may hide nothing and mimic no note of the host's, and there are none once a text has tried to instruct the model.
func (g *Gate) followUps() ([]string, error) {
	if suspects, err := g.Task.Suspects(); err != nil || len(suspects) > 0 {
		return nil, err
	}
	return slices.DeleteFunc(g.claim.FollowUps, func(text string) bool { return model.Defuse(phrase.Visible(text)) != text }), nil
}
