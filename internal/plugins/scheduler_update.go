package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type reminderUpdateArgs struct {
	ID      string `json:"id"`
	Message string `json:"message,omitempty"`
	At      string `json:"at,omitempty" jsonschema_description:"Its next time, such as 2030-01-31T17:00, in its own zone"`
	Repeat  string `json:"repeat,omitempty" jsonschema_description:"An RRULE, or none to stop repeating"`
	Zone    string `json:"zone,omitempty" jsonschema_description:"An IANA zone"`
}

func init() {
	register(capability.Spec[reminderUpdateArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scheduler_update",
			Description: "Change a reminder. Give only what changes. Take its id from scheduler_list.",
			Title:       "Change a reminder",
			About:       "Give a reminder other words, another time or another way to repeat.",
			Manual:      "reminders.md#in-a-chat",
			Group:       capability.Upcoming,
			Shelf:       capability.Reminders,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args reminderUpdateArgs) (effects, error) {
			return proposeChange(view, func(a capability.Agenda) (*protocol.ShelfEntry, error) { return a.Change(protocol.ReminderDraft(args)) })
		},
	})
}
