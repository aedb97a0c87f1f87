package protocol

// A Strategy is how the loop decides what comes next.
type Strategy string

// The strategies.
const (
	StrategyReact  Strategy = "react"  // the model picks each step as it goes
	StrategyPlan   Strategy = "plan"   // the model plans first, and the host walks the plan
	StrategyReplay Strategy = "replay" // a script fixes the steps
)

// A Stage is how far a step of a plan, or a subtask, has come.
type Stage string

// The stages.
const (
	StageWaiting  Stage = "waiting"
	StageRunning  Stage = "running"
	StageDone     Stage = "done"
	StageSkipped  Stage = "skipped"
	StageFailed   Stage = "failed"
	StageAnswered Stage = "answered" // in words alone, with no call and no word on how it went
)

// Open reports whether the work has yet to end.
func (s Stage) Open() bool { return s == StageWaiting || s == StageRunning }

// A PlanStep is one step of a plan, in the model's words.
type PlanStep struct {
	Do string `json:"do"`
	// If is the condition without which the step is skipped.
	If string `json:"if,omitempty"`
	// Parallel steps that follow one another run side by side, as subtasks.
	Parallel bool  `json:"parallel,omitempty"`
	Stage    Stage `json:"stage"`
	// Note is what came of the step.
	Note string `json:"note,omitempty"`
}

// PlanUpdated is a task's whole plan, at each change.
type PlanUpdated struct {
	Steps []PlanStep `json:"steps"`
	// Replans counts the plans that this one came after.
	Replans int `json:"replans"`
	// Halted is true from a step's failure to the next plan.
	Halted bool `json:"halted,omitempty"`
}

// SubtaskStarted opens a subtask. Its calls and cards are events of the task, and name it.
type SubtaskStarted struct {
	Subtask string `json:"subtask"`
	Goal    string `json:"goal"`
	// Assistant is the one that it was handed to, if any, and Model that one's own.
	Assistant *AssistantRef `json:"assistant,omitempty"`
	Model     string        `json:"model,omitempty"`
}

// SubtaskFinished ends a subtask.
type SubtaskFinished struct {
	Subtask string `json:"subtask"`
	Stage   Stage  `json:"stage"`
	// Report is the model's, and unchecked, or else says why there is none.
	Report string `json:"report"`
}

// A Guard watches for one way in which a model gets stuck.
type Guard string

// The guards that warn before they end a task.
const (
	GuardRepeats  Guard = "repeats"
	GuardSearches Guard = "searches"
	GuardFailures Guard = "failures"
)

// GuardWarned is a guard telling the model to change course.
type GuardWarned struct {
	Guard   Guard  `json:"guard"`
	Message string `json:"message"`
	// Subtask is the id of the subtask whose model was warned, if any.
	Subtask string `json:"subtask,omitempty"`
}

// HistoryCompacted is earlier messages giving way to a digest. The record keeps them all.
type HistoryCompacted struct {
	// Messages counts those that the model no longer sees.
	Messages int `json:"messages"`
	// Before and After are the estimated tokens of the request.
	Before int `json:"before"`
	After  int `json:"after"`
	// Overflow is true when the server had refused the request as too long.
	Overflow bool `json:"overflow,omitempty"`
	// Context is there if the user asked for it, between tasks. It is how full the model's window is afterwards.
	Context Context `json:"context,omitzero"`
	// Digest is what the model sees in their place.
	Digest string `json:"digest"`
	// Subtask is the id of the subtask whose messages they were, if any.
	Subtask string `json:"subtask,omitempty"`
}

// A Question is the model asking the user, in its own words. Answering one approves nothing.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
	// Recommended is the option that is taken if no one answers.
	Recommended string `json:"recommended,omitempty"`
	// Server is the MCP server that asks, if the model does not. The answer goes to it, and approve declines to give one.
	Server string `json:"server,omitempty"`
	// Link is a web page that the server asks the user to open.
	Link string `json:"link,omitempty"`
	// Closed is true if the answer must be one of the options.
	Closed bool `json:"closed,omitempty"`
}

func (PlanUpdated) Type() string      { return "plan_updated" }
func (SubtaskStarted) Type() string   { return "subtask_started" }
func (SubtaskFinished) Type() string  { return "subtask_finished" }
func (GuardWarned) Type() string      { return "guard_warned" }
func (HistoryCompacted) Type() string { return "history_compacted" }
