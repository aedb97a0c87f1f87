package capability

import "steward/protocol"

// Routines are the user's, as one task sees them. Nothing here changes one.
type Routines interface {
	All() ([]protocol.Routine, error)
	// Propose returns the routine that a draft asks for, with the grant that the host derives for it.
	Propose(draft RoutineDraft) (protocol.Routine, error)
}

// A RoutineDraft is all that a model can choose of a routine.
type RoutineDraft struct {
	Name string
	// Request stands for the user's own, unless it is empty.
	Request string
	// Trigger has its folder as the model wrote it.
	Trigger protocol.Trigger
	Cap     float64
	// Current is true if the job is that of this very task, whatever that has done so far.
	Current bool
}

// A Repeater is a [View] or [Handles] that reaches the routines. The host's are.
type Repeater interface {
	// Routines returns nil if the task has none to offer.
	Routines() Routines
}
