package plugins

import (
	"errors"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type routineIDArgs struct {
	ID string `json:"id" jsonschema_description:"From routine_list"`
}

func routinesOf(viewOrHandles any) (capability.Routines, error) {
	if host, ok := viewOrHandles.(capability.Repeater); ok && host.Routines() != nil {
		return host.Routines(), nil
	}
	return nil, errors.ErrUnsupported
}

func changeRoutine(view capability.View, id string, entry protocol.ShelfEntry) (effects, error) {
	routines, err := routinesOf(view)
	if err != nil {
		return nil, err
	}
	all, err := routines.All()
	at := slices.IndexFunc(all, func(r protocol.Routine) bool { return strings.EqualFold(r.ID, strings.TrimSpace(id)) })
	switch {
	case err != nil:
		return nil, err
	case at < 0:
		return nil, i18n.Errorf("there is no routine %.100q%s", id, i18n.ForModel("; routine_list gives the ids"))
	case entry.Action == protocol.EntryChange && all[at].Paused:
		return nil, nil
	}
	entry.Shelf, entry.ID, entry.Title = protocol.ShelfRoutines, all[at].ID, all[at].Name
	return effects{capability.Shelve(entry)}, nil
}
