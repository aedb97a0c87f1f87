package protocol

// An Ability is a kind of thing that a tool can do outside its conversation.
type Ability string

// The abilities.
const (
	AbilityReads    Ability = "reads"
	AbilityChanges  Ability = "changes"
	AbilityRuns     Ability = "runs"
	AbilityNotifies Ability = "notifies"
	AbilitySends    Ability = "sends"
)

// A Tool is a capability, as people are shown it.
type Tool struct {
	// Name is the one that the model calls.
	Name        string    `json:"name"`
	Title       string    `json:"title"`
	Description string    `json:"description"`
	Abilities   []Ability `json:"abilities,omitempty"`
	On          bool      `json:"on"`
	// Essential is true of a tool that the loop cannot do without, and so is always on.
	Essential bool `json:"essential,omitempty"`
}

// A ToolCategory is the tools for one kind of work.
type ToolCategory struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Tools []Tool `json:"tools"`
}
