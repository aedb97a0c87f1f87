package protocol

// Bodies returns the zero value of every kind of event.
func Bodies() []Body {
	return []Body{
		TaskStarted{}, StateChanged{}, ThinkingDelta{}, TextDelta{}, ReplyRestarted{},
		ModelReplied{}, CallStarted{}, CallFinished{}, CardOpened{}, CardDecided{},
		ClaimRefused{}, TaskFinished{}, TaskUndone{}, TaskRedone{}, ReminderFired{},
		PrototypeShown{},
		PlanUpdated{}, SubtaskStarted{}, SubtaskFinished{}, GuardWarned{}, HistoryCompacted{},
		ModelSwitched{}, ImageDescribed{}, BranchSwitched{}, SurfaceUpdated{}, CallOutput{},
		FactsNoted{},
	}
}

// A State is where a task is in its life.
type State string

// The states.
const (
	StatePending          State = "pending"
	StatePlanning         State = "planning"
	StateRunning          State = "running"
	StateAwaitingApproval State = "awaiting_approval"
	StateCompleted        State = "completed"
	StateFailed           State = "failed"
	StateCancelled        State = "cancelled"
)

// Live reports whether the task has yet to end.
func (s State) Live() bool {
	return s != StateCompleted && s != StateFailed && s != StateCancelled
}

// A Reason says why a task did not complete.
type Reason string

// The reasons.
const (
	ReasonRejected    Reason = "rejected"    // a card was rejected
	ReasonExpired     Reason = "expired"     // a card was not answered in time
	ReasonBreaker     Reason = "breaker"     // the user refused three proposals
	ReasonStopped     Reason = "stopped"     // the user pressed Stop
	ReasonInterrupted Reason = "interrupted" // the process ended
	ReasonBudget      Reason = "budget"
	ReasonLoop        Reason = "loop"  // a guard found the model stuck
	ReasonGate        Reason = "gate"  // the checks kept failing
	ReasonModel       Reason = "model" // the model server failed
	ReasonFault       Reason = "fault" // the host failed
)

// TaskStarted opens a task, in the state pending.
type TaskStarted struct {
	Request   string `json:"request"`
	Workspace string `json:"workspace"`
	Model     string `json:"model"`
	// Images came with the request.
	Images []Image `json:"images,omitempty"`
	// Files were attached to the request.
	Files []Reference `json:"files,omitempty"`
	// Submitted is there if a button of a surface started the task.
	Submitted *Submitted `json:"submitted,omitempty"`
	// Replay is true when a script stands in for the model.
	Replay bool `json:"replay"`
	// Strategy is absent from the tasks of earlier releases.
	Strategy Strategy `json:"strategy,omitempty"`
	// Assistant is absent for the default one.
	Assistant *AssistantRef `json:"assistant,omitempty"`
	// Brainstorm is true if the task explores ideas, and has no capability that changes anything.
	Brainstorm bool `json:"brainstorm,omitempty"`
	// Resumes is the unfinished task that this one carries on.
	Resumes string `json:"resumes,omitempty"`
	// Revises is a task that this one is another version of. That task, and all that followed it, went aside.
	Revises string `json:"revises,omitempty"`
	// Routine is there if the task is a routine's run.
	Routine *RoutineRef `json:"routine,omitempty"`
}

// StateChanged moves a task between live states.
type StateChanged struct {
	State State `json:"state"`
}

// ThinkingDelta is more of the model's reasoning.
type ThinkingDelta struct {
	Text string `json:"text"`
}

// TextDelta is more of the model's reply.
type TextDelta struct {
	Text string `json:"text"`
}

// ReplyRestarted voids the deltas since the last model_replied: the stream broke and is tried again.
type ReplyRestarted struct{}

// ModelReplied ends one reply. With calls, its text is a remark on the way; without, the answer.
type ModelReplied struct {
	Calls int `json:"calls"`
	// Usage is the task's total so far.
	Usage Usage `json:"usage"`
	// Context includes the reply. It is absent from the events of earlier releases.
	Context Context `json:"context,omitzero"`
}

// CallStarted is a call entering the policy pipeline.
type CallStarted struct {
	Call Call `json:"call"`
}

// CallFinished is a call's outcome.
type CallFinished struct {
	// Call is the id of the call.
	Call    string  `json:"call"`
	Outcome Outcome `json:"outcome"`
	// Result is what the model is told.
	Result string `json:"result"`
	// Preview shows the user a result that is a table or a comparison.
	Preview *Preview `json:"preview,omitempty"`
	// Reason is why the call did not succeed, in the user's language, where that is not what Result says.
	Reason string `json:"reason,omitempty"`
	// Summary is the host's short line on what the call is about, such as "Read report.pdf".
	Summary string `json:"summary"`
	// Verdicts has one entry for each of the eight layers.
	Verdicts []Verdict `json:"verdicts"`
	// ByRoutine is true if a routine's grant approved the call.
	ByRoutine bool `json:"by_routine,omitempty"`
	// Millis is the call's time, without the wait for a card.
	Millis int64 `json:"millis"`
}

// CardOpened is a card joining the queue.
type CardOpened struct {
	Card Card `json:"card"`
}

// CardDecided is a card leaving the queue.
type CardDecided struct {
	Answer
	By Decider `json:"by"`
}

// ClaimRefused is the gate sending the model's answer back to it.
type ClaimRefused struct {
	// Checks are the ones that failed.
	Checks []Check `json:"checks"`
}

// TaskFinished ends a task. Every task has one.
type TaskFinished struct {
	State State `json:"state"`
	// Reply is the answer in Markdown, where [1] stands for the first citation.
	// It is empty unless the task completed.
	Reply     string     `json:"reply"`
	Citations []Citation `json:"citations,omitempty"`
	// FollowUps are the model's ideas of what the user may ask next.
	FollowUps []string `json:"follow_ups,omitempty"`
	Reason    Reason   `json:"reason,omitempty"`
	// Message gives the cause and the next step when the task did not complete.
	Message   string  `json:"message,omitempty"`
	Resumable bool    `json:"resumable,omitempty"`
	Receipt   Receipt `json:"receipt"`
}

// A Reversal is what an undo or a redo did.
type Reversal struct {
	Summary string   `json:"summary"`
	Changes []Effect `json:"changes"`
	// Reminders were cancelled by an undo, or set again by a redo.
	Reminders []Reminder `json:"reminders"`
	// Kept is the later work that an undo or a redo of the rest went around.
	Kept  []Conflict `json:"kept,omitempty"`
	Notes []string   `json:"notes,omitempty"`
	// Standing is that of the task afterwards.
	Standing Standing `json:"standing"`
}

// TaskUndone is a task's changes being taken back.
type TaskUndone struct{ Reversal }

// TaskRedone is an undo being taken back.
type TaskRedone struct{ Reversal }

// ReminderFired is a reminder of this task coming due.
type ReminderFired struct {
	Alarm Alarm `json:"alarm"`
}

func (TaskStarted) Type() string    { return "task_started" }
func (StateChanged) Type() string   { return "state_changed" }
func (ThinkingDelta) Type() string  { return "thinking_delta" }
func (TextDelta) Type() string      { return "text_delta" }
func (ReplyRestarted) Type() string { return "reply_restarted" }
func (ModelReplied) Type() string   { return "model_replied" }
func (CallStarted) Type() string    { return "call_started" }
func (CallFinished) Type() string   { return "call_finished" }
func (CardOpened) Type() string     { return "card_opened" }
func (CardDecided) Type() string    { return "card_decided" }
func (ClaimRefused) Type() string   { return "claim_refused" }
func (TaskFinished) Type() string   { return "task_finished" }
func (TaskUndone) Type() string     { return "task_undone" }
func (TaskRedone) Type() string     { return "task_redone" }
func (ReminderFired) Type() string  { return "reminder_fired" }
