package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type reminderCancelArgs struct {
	ID string `json:"id"`
}

func init() {
	register(capability.Spec[reminderCancelArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scheduler_cancel",
			Description: "Cancel a reminder, with all its repeats. Take its id from scheduler_list.",
			Title:       "Cancel a reminder",
			About:       "Stop a reminder from coming due.",
			Manual:      "reminders.md#in-a-chat",
			Group:       capability.Upcoming,
			Shelf:       capability.Reminders,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args reminderCancelArgs) (effects, error) {
			return proposeChange(view, func(a capability.Agenda) (*protocol.ShelfEntry, error) { return a.Cancel(args.ID) })
		},
	})
}
