package plugins

import (
	"errors"

	"steward/internal/capability"
	"steward/protocol"
)

func proposeFact(view capability.View, action protocol.EntryAction, id, text string) (effects, error) {
	host, ok := view.(capability.Rememberer)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	entry, err := host.Memories().Propose(action, id, text)
	if entry == nil || err != nil {
		return nil, err
	}
	return effects{capability.Shelve(*entry)}, nil
}
