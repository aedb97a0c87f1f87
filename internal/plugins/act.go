package plugins

import (
	"context"
	"errors"

	"steward/internal/act"
	"steward/internal/capability"
	"steward/internal/webpage"
)

// aimArgs name an element. One of them is enough.
type aimArgs struct {
	Ref      string `json:"ref,omitempty"`
	Text     string `json:"text,omitempty" jsonschema_description:"Its text or label"`
	Selector string `json:"selector,omitempty"`
}

func (a aimArgs) query() webpage.Query {
	return webpage.Query{Ref: a.Ref, Text: a.Text, Selector: a.Selector}
}

type submitArgs struct {
	Submit bool `json:"submit,omitempty" jsonschema_description:"Also submit its form"`
}

// making asks for a move on the page.
func making(move act.Move) capability.Effect {
	return capability.Browse(capability.BrowserStep{Action: string(move.Verb), Payload: move.Payload(), Detail: move})
}

// runMoves is the Run of a capability whose effects are moves.
func runMoves[A any](ctx context.Context, h capability.Handles, _ A) (capability.Result, error) {
	actor, ok := h.(capability.Actor)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	return actor.Act(ctx)
}
