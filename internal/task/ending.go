package task

import (
	"errors"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// An Ending stops a task short of completing. Its message is for the user.
type Ending struct { //nolint:errname // most endings are the user's choice, and no error
	Reason  protocol.Reason
	Message string
}

func (e *Ending) Error() string { return e.Message }

// End returns an [Ending] with a formatted message.
func End(reason protocol.Reason, format string, args ...any) error {
	return &Ending{reason, i18n.Sprintf(format, args...)}
}

// Ends reports whether err holds an [Ending].
func Ends(err error) bool {
	_, ends := errors.AsType[*Ending](err)
	return ends
}

// State returns cancelled if the user ended the task, and otherwise failed.
func (e *Ending) State() protocol.State {
	switch e.Reason {
	case protocol.ReasonRejected, protocol.ReasonExpired, protocol.ReasonBreaker, protocol.ReasonStopped:
		return protocol.StateCancelled
	}
	return protocol.StateFailed
}

// Resumable reports whether going on as before could finish the task.
func (e *Ending) Resumable() bool {
	return !slices.Contains([]protocol.Reason{
		protocol.ReasonRejected, protocol.ReasonBreaker, protocol.ReasonLoop, protocol.ReasonGate,
	}, e.Reason)
}
