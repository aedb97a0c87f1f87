package protocol

import "time"

// BranchSwitched makes its task the last that the conversation shows, and the one that a request follows.
type BranchSwitched struct{}

func (BranchSwitched) Type() string { return "branch_switched" }

// A ThreadQuery asks for a page of the branch that a conversation shows: by default, its latest tasks.
type ThreadQuery struct {
	Conversation string `json:"conversation"`
	// Before is the task after the page.
	Before string `json:"before,omitempty"`
	// From is a task that the page reaches back to, if the branch has it.
	From string `json:"from,omitempty"`
	// All makes the page reach back to the first task.
	All bool `json:"all,omitempty"`
	// Through leaves out the events with a higher number.
	Through int64 `json:"through,omitempty"`
}

// A Thread is a page of tasks, as they stood after the conversation's event numbered Seq.
type Thread struct {
	Seq int64 `json:"seq"`
	// Events are those of the tasks. Runs of deltas are joined, and those that a task's answer repeats are left out.
	Events []Event `json:"events"`
	// More is true if earlier tasks come before the page.
	More bool `json:"more"`
}

// An Outline is what a conversation holds beside the branch that it shows.
type Outline struct {
	// Versions has each set of tasks that follow the same one, oldest first.
	Versions [][]string `json:"versions"`
	// Later is a task that follows the last one shown, after going back to a checkpoint.
	Later       string       `json:"later,omitempty"`
	Checkpoints []Checkpoint `json:"checkpoints"`
	Leftovers   []Leftover   `json:"leftovers"`
}

// A Checkpoint names the point after a task.
type Checkpoint struct {
	Task    string    `json:"task"`
	Name    string    `json:"name"`
	Request string    `json:"request"`
	At      time.Time `json:"at"`
	// Aside is true if the task is not in the branch that is shown.
	Aside bool `json:"aside,omitempty"`
}

// A Leftover is a task outside a branch whose changes still stand.
type Leftover struct {
	Task    string `json:"task"`
	Request string `json:"request"`
	// Summary is one sentence on what the task changed.
	Summary string `json:"summary"`
	// Undoable is false if all that stands is the work of commands.
	Undoable bool `json:"undoable"`
}

// A Hit is a title, a request or an answer that a search found.
type Hit struct {
	Conversation string    `json:"conversation"`
	Title        string    `json:"title"`
	At           time.Time `json:"at"`
	// Task is absent if the title was found.
	Task    string `json:"task,omitempty"`
	Part    Part   `json:"part"`
	Snippet []Span `json:"snippet"`
}

// A Part is one of the texts of a conversation.
type Part string

// The parts.
const (
	PartTitle   Part = "title"
	PartRequest Part = "request"
	PartAnswer  Part = "answer"
)

// A Span is a piece of a snippet.
type Span struct {
	Text  string `json:"text"`
	Found bool   `json:"found,omitempty"`
}

// An Occurrence is a request or an answer that holds a text Count times.
type Occurrence struct {
	Task  string `json:"task"`
	Part  Part   `json:"part"`
	Count int    `json:"count"`
}
