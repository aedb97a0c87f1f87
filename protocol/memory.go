package protocol

import "time"

// Memory is all that Steward knows of the user.
type Memory struct {
	// On is false while nothing is noted, and no fact reaches a model.
	On bool `json:"on"`
	// Facts have the latest first.
	Facts []Fact `json:"facts"`
}

// A Fact is one lasting thing about the user, in its latest version.
type Fact struct {
	ID string `json:"id"`
	Statement
	// Earlier are the versions that it superseded, the latest first. No model is shown them.
	Earlier []Statement `json:"earlier,omitempty"`
	// Forgotten is true of a fact that is kept only for the undo of the task that forgot it.
	Forgotten bool `json:"forgotten,omitempty"`
}

// A Statement is one version of a fact, with its date and its source.
type Statement struct {
	Text   string     `json:"text"`
	At     time.Time  `json:"at"`
	Origin FactOrigin `json:"origin"`
	// Quote has the user's own words, from which it was noted.
	Quote string `json:"quote,omitempty"`
	// Conversation is where it was said, and Title that conversation's. A deleted one has no title.
	Conversation string `json:"conversation,omitempty"`
	Title        string `json:"title,omitempty"`
}

// A FactOrigin says how a statement came to be kept.
type FactOrigin string

// The origins.
const (
	FactNoted    FactOrigin = "noted"    // drawn from what the user typed
	FactApproved FactOrigin = "approved" // proposed by a model, on a card
	FactWritten  FactOrigin = "written"  // by the user's own hand
)

// FactsNoted follows the end of a task, if what the user typed in it was worth remembering.
// It holds none of their text, so that a deleted fact leaves no copy in the log.
type FactsNoted struct {
	// Facts are their ids.
	Facts []string `json:"facts"`
	// Dated is the time of the versions that it added, which later ones may supersede.
	Dated time.Time `json:"dated"`
}

// Type implements [Body].
func (FactsNoted) Type() string { return "facts_noted" }
