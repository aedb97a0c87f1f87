package plugins

import (
	"errors"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type reminderUpdateArgs struct {
	ID      string `json:"id"`
	Message string `json:"message,omitempty"`
	At      string `json:"at,omitempty" jsonschema_description:"Its next time, such as 2030-01-31T17:00, in its own zone"`
	Repeat  string `json:"repeat,omitempty" jsonschema_description:"An RRULE, or none to stop repeating"`
	Zone    string `json:"zone,omitempty" jsonschema_description:"An IANA zone"`
}

type reminderCancelArgs struct {
	ID string `json:"id"`
}

func init() {
	register(capability.Spec[reminderUpdateArgs]{
		Descriptor: changesReminder("scheduler_update", "Change a reminder. Give only what changes. Take its id from scheduler_list.",
			"Change a reminder", "Give a reminder other words, another time or another way to repeat."),
		Prepare: func(view capability.View, args reminderUpdateArgs) (effects, error) {
			return proposeChange(view, func(a capability.Agenda) (*protocol.ShelfEntry, error) { return a.Change(protocol.ReminderDraft(args)) })
		},
	})
	register(capability.Spec[reminderCancelArgs]{
		Descriptor: changesReminder("scheduler_cancel", "Cancel a reminder, with all its repeats. Take its id from scheduler_list.",
			"Cancel a reminder", "Stop a reminder from coming due."),
		Prepare: func(view capability.View, args reminderCancelArgs) (effects, error) {
			return proposeChange(view, func(a capability.Agenda) (*protocol.ShelfEntry, error) { return a.Cancel(args.ID) })
		},
	})
}

func changesReminder(name, description string, title, about i18n.Message) capability.Descriptor {
	return capability.Descriptor{
		Name: name, Description: description, Title: title, About: about,
		Group: capability.Upcoming, Shelf: capability.Reminders, Effects: kinds{protocol.EffectPersist}, Idempotency: capability.Once,
	}
}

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
