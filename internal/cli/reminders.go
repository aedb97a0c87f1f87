package cli

import (
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

func remindersCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "reminders", Short: "List, cancel, snooze and finish reminders", Args: cobra.NoArgs,
		Long: "List the reminders that wait for you, those to come and the latest past ones, each with its id.\n" +
			"To set or change one, ask for it, or use the window's Reminders page.",
	}
	json := command.PersistentFlags().Bool("json", false, "print the result as JSON")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			listed, err := listReminders(e)
			return printResult(listed, err, *json, printReminders)
		})
	}
	command.AddCommand(&cobra.Command{Use: "list", Short: "List reminders", Args: cobra.NoArgs, RunE: command.RunE})
	add := func(use, short, did string, act func(*engine.Engine, protocol.StoredReminder) error) *cobra.Command {
		sub := &cobra.Command{Use: use + " ID", Short: short, Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error {
				changed, err := actOnReminder(e, args[0], act)
				return printResult(changed, err, *json, func(r protocol.StoredReminder) { printReminder(did, r) })
			})
		}}
		command.AddCommand(sub)
		return sub
	}
	add("cancel", "Cancel a reminder, with all its repeats", "Cancelled",
		func(e *engine.Engine, r protocol.StoredReminder) error { return e.CancelReminder(r.ID) })
	add("restore", "Take back a cancelling", "Restored",
		func(e *engine.Engine, r protocol.StoredReminder) error { return e.RestoreReminder(r.ID) })
	add("done", "Mark a reminder that has fired as done", "Done with", onAlarm((*engine.Engine).DismissAlarm))
	var length time.Duration
	add("snooze", "Have a reminder that has fired come back later", "Snoozed", onAlarm(func(e *engine.Engine, alarm string) error {
		return e.SnoozeAlarm(alarm, int(length/time.Minute))
	})).Flags().DurationVar(&length, "for", 10*time.Minute, "how long, such as 45m or 2h")
	return command
}

func actOnReminder(e *engine.Engine, id string, act func(*engine.Engine, protocol.StoredReminder) error) (protocol.StoredReminder, error) {
	reminder, err := e.Reminder(strings.TrimSpace(id))
	if err == nil {
		err = act(e, reminder)
	}
	if err != nil {
		return reminder, err
	}
	return e.Reminder(reminder.ID)
}

func onAlarm(act func(e *engine.Engine, alarm string) error) func(*engine.Engine, protocol.StoredReminder) error {
	return func(e *engine.Engine, r protocol.StoredReminder) error {
		if r.Alarm == "" {
			return protocol.Errorf(protocol.CodeConflict, "That reminder is not waiting for you: it has not fired, or was dealt with.")
		}
		return act(e, r.Alarm)
	}
}

type listedReminders struct {
	Alarms []protocol.Alarm `json:"alarms"`
	protocol.Reminders
}

func listReminders(e *engine.Engine) (listed listedReminders, err error) {
	desk, err := e.Desk()
	if err != nil {
		return listed, err
	}
	listed.Alarms = desk.Alarms
	listed.Reminders, err = e.Reminders()
	return listed, err
}

func printReminders(listed listedReminders) {
	if len(listed.Upcoming)+len(listed.Past) == 0 {
		line(os.Stdout, "There are no reminders.")
	}
	for _, alarm := range listed.Alarms {
		tell(os.Stdout, "", narrate.Alarm(alarm)...)
	}
	section := func(heading string, reminders []protocol.StoredReminder) {
		if len(reminders) > 0 {
			line(os.Stdout, "%s", heading)
		}
		for _, r := range reminders {
			printReminder(" ", r)
		}
	}
	section("Upcoming", listed.Upcoming)
	section("Past", listed.Past)
}

func printReminder(lead string, r protocol.StoredReminder) {
	var facts []string
	note := func(what string, at time.Time) {
		if !at.IsZero() {
			facts = append(facts, what+" "+phrase.Time(at))
		}
	}
	note("snoozed until", r.Snoozed)
	note("due", r.Due)
	note("cancelled", r.Cancelled)
	switch {
	case r.Alarm != "":
		note("waiting for you since", r.Last)
	case len(facts) == 0:
		note("fired", r.Last)
	}
	if r.Reminder.Words != "" {
		facts = append(facts, r.Reminder.Words)
	}
	line(os.Stdout, "%s %s “%s”: %s", lead, r.ID, r.Reminder.Message, strings.Join(facts, "; "))
}
