package plugins

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	listedReminders = 40
	listedMessage   = 200
)

type reminderListArgs struct {
	Contains string `json:"contains,omitempty" jsonschema:"maxLength=200" jsonschema_description:"Only those whose message has this text"`
	Past     bool   `json:"past,omitempty" jsonschema_description:"Also those that lately ended or were cancelled"`
}

func init() {
	register(capability.Spec[reminderListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "scheduler_list",
			Description: "List the user's reminders, the soonest first. Each has an id.",
			Title:       "List reminders",
			About:       "See which reminders are to come.",
			Manual:      "reminders.md#in-a-chat",
			Group:       capability.Upcoming,
			Shelf:       capability.Reminders,
		},
		Run: listReminders,
	})
}

func listReminders(_ context.Context, h capability.Handles, args reminderListArgs) (capability.Result, error) {
	host, ok := h.(capability.Scheduler)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	agenda, part := host.Agenda(), strings.ToLower(strings.TrimSpace(args.Contains))
	reminders, withheld, err := agenda.List(func(r protocol.StoredReminder) bool {
		return (args.Past || !r.Next.IsZero() || r.Alarm != "") && strings.Contains(strings.ToLower(r.Reminder.Message), part)
	})
	var lines []string
	for _, r := range reminders[:min(len(reminders), listedReminders)] {
		lines = append(lines, describeReminder(r, agenda.Now().Location()))
	}
	if len(reminders) == 0 {
		lines = append(lines, "There are no such reminders.")
	}
	if more := len(reminders) - listedReminders; more > 0 {
		lines = append(lines, fmt.Sprintf(`[%d more. Narrow the list with "contains".]`, more))
	}
	if withheld > 0 {
		lines = append(lines, fmt.Sprintf("[%d withheld: from conversations that never leave this PC. The user sees them on the Reminders page.]", withheld))
	}
	summary := i18n.Sprintf("listed %s", phrase.Count(len(reminders), "reminder"))
	return capability.Result{Text: strings.Join(lines, "\n"), Summary: summary}, err
}

func describeReminder(r protocol.StoredReminder, zone *time.Location) string {
	var facts []string
	note := func(what string, at time.Time) {
		if !at.IsZero() {
			facts = append(facts, what+at.In(zone).Format(" Monday 2006-01-02T15:04-07:00"))
		}
	}
	note("next", r.Due)
	note("snoozed until", r.Snoozed)
	note("last fired", r.Last)
	note("cancelled", r.Cancelled)
	if words := phrase.English.Repeat(r.Reminder.At, r.Reminder.Repeat, r.Reminder.Zone); words != "" {
		facts = append(facts, words)
	}
	if r.Reminder.Repeat != "" {
		facts = append(facts, "repeat "+r.Reminder.Repeat)
	}
	return fmt.Sprintf("id %s: %q; %s", r.ID, phrase.Clip(r.Reminder.Message, listedMessage), strings.Join(facts, "; "))
}
