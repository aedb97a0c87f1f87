package plugins

import (
	"errors"

	"steward/internal/capability"
	"steward/protocol"
)

func proposeChange(view capability.View, propose func(capability.Agenda) (*protocol.ShelfEntry, error)) (effects, error) {
	host, ok := view.(capability.Scheduler)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	entry, err := propose(host.Agenda())
	if entry == nil || err != nil {
		return nil, err
	}
	return effects{capability.Shelve(*entry)}, nil
}
