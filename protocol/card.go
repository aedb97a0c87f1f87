package protocol

// A Card asks for permission. The host writes it from effects; of the model's
// words it holds only Quote.
//
// A question waits in the same queue, as a card with a Question and no effects.
type Card struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
	Task         string `json:"task"`
	// Summary is one plain sentence about all the effects.
	Summary string   `json:"summary"`
	Effects []Effect `json:"effects"`
	// Undoable is false when undo cannot take back every effect.
	Undoable bool `json:"undoable"`
	// NeedsPerson is true when no mode or grant may answer the card.
	NeedsPerson bool `json:"needs_person"`
	// Warnings concern the card as a whole.
	Warnings []string `json:"warnings,omitempty"`
	// Notes are only good to know: what a file is made from, or what the card leaves out.
	Notes []string `json:"notes,omitempty"`
	// Grants say what approving the card also allows for the rest of the task, unless one of its sends is unticked.
	Grants []string `json:"grants,omitempty"`
	// Quote is what the model said with its calls. Nothing has checked it.
	Quote string `json:"quote,omitempty"`
	// TaskFolders are what the answer allow_task covers. Without any, it is not offered.
	TaskFolders []string `json:"task_folders,omitempty"`
	// Folder is what the answer allow_folder grants. Without one, it is not offered.
	Folder string `json:"folder,omitempty"`
	// Tools are the MCP tools that the answer allow_tool grants for good. Without any, it is not offered.
	Tools []string `json:"tools,omitempty"`
	// Subtask is the id of the subtask that the card is from, if any.
	Subtask  string    `json:"subtask,omitempty"`
	Question *Question `json:"question,omitempty"`
	// Routine is the name of the routine whose run asks, if any. Warnings then begin with why its grant does not cover the card.
	Routine string `json:"routine,omitempty"`
}

// A Decision is how a card ended.
type Decision string

// The answers to a card, and the two ways in which it ends without one.
const (
	DecisionApprove        Decision = "approve"
	DecisionAllowTask      Decision = "allow_task"
	DecisionAllowFolder    Decision = "allow_folder"
	DecisionAllowTool      Decision = "allow_tool"
	DecisionRequestChanges Decision = "request_changes"
	DecisionReject         Decision = "reject"
	DecisionAnswer         Decision = "answer" // to a question, where approve leaves the choice to the model
	DecisionExpired        Decision = "expired"
	DecisionWithdrawn      Decision = "withdrawn"
)

// Approves reports whether the card's effects may go ahead.
func (d Decision) Approves() bool {
	return d == DecisionApprove || d == DecisionAllowTask || d == DecisionAllowFolder || d == DecisionAllowTool
}

// A Decider is who or what ended a card.
type Decider string

// The deciders.
const (
	ByPerson    Decider = "person"
	ByMode      Decider = "mode"
	ByTaskGrant Decider = "task_grant"
	ByHost      Decider = "host"
	ByGrant     Decider = "grant"   // for research, a site or a tool
	ByRoutine   Decider = "routine" // its standing grant
)

// An Answer is the user's reply to a card.
type Answer struct {
	Card     string   `json:"card"`
	Decision Decision `json:"decision"`
	// Note tells the model what to change, with request_changes, or is the answer to a question.
	Note string `json:"note,omitempty"`
	// Skip lists unticked rows, counted from 0. Rows that depend on one are left out too.
	Skip []int `json:"skip,omitempty"`
}

// A Mode says which cards are answered without asking.
type Mode string

// The window offers ask, read_only and auto; the command line ask, none, safe and all.
const (
	ModeAsk      Mode = "ask"       // a person answers every card
	ModeReadOnly Mode = "read_only" // capabilities that change anything are out of scope
	ModeAuto     Mode = "auto"      // undoable changes are approved, and a person answers the rest
	ModeNone     Mode = "none"      // every card is rejected
	ModeSafe     Mode = "safe"      // undoable changes are approved, and the rest rejected
	ModeAll      Mode = "all"       // only what needs a person is rejected
)

// A Desk is all that waits for the user, in any conversation.
type Desk struct {
	// Cards is the queue, oldest first.
	Cards []Card `json:"cards"`
	// Alarms are the reminders that fired and were not yet dismissed.
	Alarms []Alarm `json:"alarms"`
	// Elsewhere are the tasks whose cards wait in another process, such as a terminal.
	Elsewhere []string `json:"elsewhere,omitempty"`
	// Notices are those that were not yet dismissed, oldest first.
	Notices []Notice `json:"notices,omitempty"`
}
