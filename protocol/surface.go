package protocol

import "time"

// A Surface is a piece of interface that the model made with A2UI messages, as those have left it.
type Surface struct {
	ID string `json:"id"`
	// Revision counts the changes under this id, from 1. Born is the revision that last created it.
	Revision int `json:"revision"`
	Born     int `json:"born"`
	// Components are in A2UI's form. Nothing is shown until there are some, nor once it is deleted.
	Components []map[string]any `json:"components,omitempty"`
	// Data is the data model, with what the user has submitted.
	Data map[string]any `json:"data,omitempty"`
	// SendData is true if the whole data model goes with each action.
	SendData bool `json:"send_data,omitempty"`
	Deleted  bool `json:"deleted,omitempty"`
	// Warnings are the host's.
	Warnings []string `json:"warnings,omitempty"`
}

// SurfaceUpdated is a whole surface, at each change.
type SurfaceUpdated struct {
	Surface Surface `json:"surface"`
	// Submitted is true if the change is what the user entered, and not the model's.
	Submitted bool `json:"submitted,omitempty"`
}

// An Action is a press of a surface's button, in A2UI's form.
type Action struct {
	Name      string         `json:"name"`
	Surface   string         `json:"surfaceId"`
	Component string         `json:"sourceComponentId"`
	Timestamp time.Time      `json:"timestamp"`
	Context   map[string]any `json:"context"`
}

// A Press is an action, with what the host needs to check it.
type Press struct {
	Conversation string `json:"conversation"`
	Action       Action `json:"action"`
	// Revision is that of the surface that the user saw.
	Revision int `json:"revision"`
	// Scope is the path of the list item that the button belongs to, if any.
	Scope string `json:"scope,omitempty"`
	// Values are what the user entered, by the paths that the fields are bound to.
	Values map[string]any `json:"values,omitempty"`
	// Assistant is as in a Submission.
	Assistant string `json:"assistant,omitempty"`
}

// Submitted is what a press sent, for a person to read. Much of it is the model's own words.
type Submitted struct {
	Surface string           `json:"surface"`
	Button  string           `json:"button"`
	Values  []SubmittedValue `json:"values,omitempty"`
	// Entered are the values of the press, which a retry puts in the fields again.
	Entered map[string]any `json:"entered,omitempty"`
}

// A SubmittedValue is one field, or one other member of an action's context.
type SubmittedValue struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

func (SurfaceUpdated) Type() string { return "surface_updated" }
