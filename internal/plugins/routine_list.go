package plugins

import (
	"context"
	"fmt"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type routineListArgs struct {
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[routineListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "routine_list",
			Description: "List the user's routines, each with its id, its trigger and its request.",
			Title:       "List routines",
			About:       "See which routines you have, and when they run.",
			Manual:      "routines.md",
			Group:       capability.Repeating,
		},
		Run: listRoutines,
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
