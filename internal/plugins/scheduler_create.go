package plugins

import (
	"steward/internal/capability"
	"steward/internal/recurrence"
	"steward/protocol"
)

type reminderArgs struct {
	Message string `json:"message"`
	At      string `json:"at" jsonschema_description:"Local time, such as 2030-01-31T17:00, or RFC 3339"`
	Repeat  string `json:"repeat,omitempty" jsonschema_description:"Empty for a single reminder, or an RRULE"`
	Zone    string `json:"zone,omitempty" jsonschema_description:"IANA, if given"`
}

func init() {
	register(capability.Spec[reminderArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scheduler_create",
			Description: "Set a reminder, which notifies the user at that time.",
			Title:       "Set a reminder",
			About:       "Remind you at a time, once or repeatedly.",
			Manual:      "reminders.md",
			Group:       capability.Reminders,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: prepareReminder,
	})
}

func prepareReminder(view capability.View, args reminderArgs) (effects, error) {
	now := view.Now()
	if host, ok := view.(capability.Scheduler); ok {
		now = host.Agenda().Now() // whose zone has a name, for a series to keep
	}
	reminder, err := recurrence.Plan(protocol.ReminderDraft{Message: args.Message, At: args.At, Repeat: args.Repeat, Zone: args.Zone}, now)
	if err != nil {
		return nil, err
	}
	return effects{capability.Remind(reminder)}, nil
}
