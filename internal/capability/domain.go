package capability

import (
	"errors"

	"steward/protocol"
)

// ChannelDomain is that of a send to a [Domain]. No front end ever sees one, so the protocol does not list it.
const ChannelDomain protocol.Channel = "domain"

// A Domain is a world that an evaluation makes up, such as a benchmark's shop. Its tasks work there instead of on this computer.
type Domain struct {
	// Instructions take the place of Steward's own, and Capabilities that of all the registered ones.
	Instructions string
	Capabilities Set
	// Receive gets each approved send on [ChannelDomain], and returns what to tell the model. It is for package policy alone.
	Receive func(protocol.Send) (string, error)
}

// A Courier is [Handles] that reach the task's [Domain].
type Courier interface {
	// Deliver makes the call's approved send, and returns the answer.
	Deliver() (Result, error)
}

// Deliver is the whole Run of a capability that changes a [Domain].
func Deliver(handles Handles) (Result, error) {
	courier, ok := handles.(Courier)
	if !ok {
		return Result{}, errors.ErrUnsupported
	}
	return courier.Deliver()
}
