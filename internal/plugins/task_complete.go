package plugins

import (
	"context"
	"slices"
	"unicode/utf8"

	"steward/internal/capability"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	maxFollowUps     = 3
	maxFollowUpRunes = 120
)

type completeArgs struct {
	Summary      string         `json:"summary" jsonschema:"minLength=1" jsonschema_description:"Your whole answer, in Markdown. [1] stands for the first citation"`
	Deliverables []string       `json:"deliverables,omitempty" jsonschema:"maxItems=20000" jsonschema_description:"Paths that you created, changed or moved to"`
	Citations    []citationArgs `json:"citations,omitempty" jsonschema:"maxItems=500"`
	FollowUps    []string       `json:"follow_ups,omitempty" jsonschema_description:"Up to 3 short requests that the user may want to make next"`
}

type citationArgs struct {
	Path  string `json:"path"`
	Page  int    `json:"page"`
	Quote string `json:"quote" jsonschema_description:"Exact words from that page"`
}

func init() {
	register(capability.Spec[completeArgs]{
		Descriptor: capability.Descriptor{
			Name:        "task_complete",
			Description: "End the task with your answer. The host checks each deliverable and citation.",
			Title:       "Hand in the answer",
			About:       "End a task, so that Steward can check its files and citations.",
			Manual:      "safety.md#the-receipt",
			Group:       capability.Core,
			Essential:   true,
		},
		Run: func(_ context.Context, _ capability.Handles, args completeArgs) (capability.Result, error) {
			claim := &capability.Claim{Summary: args.Summary, Deliverables: args.Deliverables, FollowUps: fewAndShort(args.FollowUps)}
			for _, citation := range args.Citations {
				claim.Citations = append(claim.Citations, protocol.Citation{Path: citation.Path, Page: citation.Page, Quote: citation.Quote})
			}
			return capability.Result{Text: "The answer went to the host's checks.", Claim: claim}, nil
		},
	})
}

// fewAndShort keeps the follow-ups that a user can take in at a glance. Bad ones are no reason to refuse an answer.
func fewAndShort(followUps []string) (kept []string) {
	for _, text := range followUps {
		text = phrase.OneLine(text)
		if text != "" && utf8.RuneCountInString(text) <= maxFollowUpRunes && !slices.Contains(kept, text) && len(kept) < maxFollowUps {
			kept = append(kept, text)
		}
	}
	return kept
}
