package capability

import (
	"context"

	"steward/internal/document"
	"steward/protocol"
)

// A WebRequest is an HTTP request as the model wrote it.
type WebRequest struct {
	URL, Method, Body string
	Headers           map[string]string
	// Continues is true if it asks for a further part of an answer, and Refresh if it asks for a new one.
	Continues, Refresh bool
}

// A WebAnswer is what a server sent, as text.
type WebAnswer struct {
	document.WebDocument
	// Addresses are the one that was asked for and, last, the one that answered.
	Addresses []string
	Status    int
	// Headers are those that say something to a reader, each as a line.
	Headers []string
	// Kept is true if the task had fetched it already.
	Kept bool
}

// A WebPlanner is a [View] that knows what a request or a search would tell, and to whom.
type WebPlanner interface {
	// PlanFetch returns no effect if the task has the answer already.
	PlanFetch(request WebRequest) ([]Effect, error)
	PlanSearch(query string) ([]Effect, error)
}

// A WebClient is [Handles] that make the request or the search which a call planned, once that is approved.
type WebClient interface {
	Fetch(ctx context.Context, pages document.Range) (WebAnswer, error)
	Search(ctx context.Context, limit int) ([]protocol.SearchHit, error)
	// Links returns the first web addresses in texts.
	Links(texts ...string) []string
}
