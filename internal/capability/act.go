package capability

import "context"

// An Actor is [Handles] that make a call's approved moves on a page: the [BrowserStep] values whose detail is an act.Move.
type Actor interface {
	Act(ctx context.Context) (Result, error)
}
