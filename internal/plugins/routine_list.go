package plugins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type routineListArgs struct {
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

type routineIDArgs struct {
	ID string `json:"id" jsonschema_description:"From routine_list"`
}

func init() {
	register(capability.Spec[routineListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "routine_list",
			Description: "List the user's routines, each with its id, its trigger and its request.",
			Title:       "List routines",
			About:       "See which routines you have, and when they run.",
			Group:       capability.Repeating,
		},
		Run: listRoutines,
	})
	register(capability.Spec[routineIDArgs]{
		Descriptor: changesRoutines("routine_pause", "Pause a routine. Only the user can resume it, on the Routines page.",
			"Pause a routine", "Keep a routine from running until you resume it."),
		Prepare: func(view capability.View, args routineIDArgs) (effects, error) {
			pause := protocol.ShelfEntry{Action: protocol.EntryChange, Text: protocol.RoutinePaused, Was: protocol.RoutineActive}
			return changeRoutine(view, args.ID, pause)
		},
	})
	register(capability.Spec[routineIDArgs]{
		Descriptor: changesRoutines("routine_delete", "Delete a routine.", "Delete a routine", "End a routine, and its grant with it."),
		Prepare: func(view capability.View, args routineIDArgs) (effects, error) {
			return changeRoutine(view, args.ID, protocol.ShelfEntry{Action: protocol.EntryRemove})
		},
	})
}

func listRoutines(_ context.Context, handles capability.Handles, args routineListArgs) (capability.Result, error) {
	routines, err := routinesOf(handles)
	if err != nil {
		return capability.Result{}, err
	}
	all, err := routines.All()
	page := newPage(handles, "routine_list", args.Offset)
	for _, r := range all[min(args.Offset, len(all)):] {
		state := protocol.RoutineActive
		if r.Paused {
			state = protocol.RoutinePaused
		}
		if !page.add(fmt.Sprintf("%s: %q, %s, %s: %q", r.ID, r.Name, state, r.When, phrase.Clip(r.Request, 300))) {
			break
		}
	}
	return capability.Result{
		Text: page.text("There are no routines."), Source: i18n.Text("your routines"), Summary: i18n.Text("listed your routines"),
	}, err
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
