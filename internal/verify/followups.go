package verify

import (
	"slices"
	"strings"

	"steward/internal/model"
	"steward/internal/phrase"
)

// followUps returns those of the claim that may be offered. One that is sent counts as the user's own words, so it
// may hide nothing, mimic no note of the host's and be no slash command, and there are none once a text has tried to instruct the model.
func (g *Gate) followUps() ([]string, error) {
	if suspects, err := g.Task.Suspects(); err != nil || len(suspects) > 0 {
		return nil, err
	}
	return slices.DeleteFunc(g.claim.FollowUps, func(text string) bool {
		return model.Defuse(phrase.Visible(text)) != text || strings.IndexAny(strings.TrimSpace(text), "/／") == 0
	}), nil
}
