package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/recurrence"
	"steward/internal/wallclock"
	"steward/protocol"
)

type routineArgs struct {
	Name     string   `json:"name" jsonschema:"maxLength=60" jsonschema_description:"A few words, such as: File invoices"`
	At       string   `json:"at,omitempty" jsonschema_description:"By the clock: the first time, such as 2030-01-31T17:00"`
	Repeat   string   `json:"repeat,omitempty" jsonschema_description:"By the clock: an RRULE, such as FREQ=WEEKLY;BYDAY=FR"`
	Zone     string   `json:"zone,omitempty" jsonschema_description:"An IANA time zone, only if the user names one"`
	Folder   string   `json:"folder,omitempty" jsonschema_description:"In place of the clock: the folder in which files arrive"`
	Patterns []string `json:"patterns,omitempty" jsonschema_description:"Which files count, such as *.pdf"`
	Current  bool     `json:"current,omitempty" jsonschema_description:"True if the job is in the user's latest request, and not an earlier one"`
	Request  string   `json:"request,omitempty" jsonschema_description:"Only if the user's own request does not say the whole job"`
	Cap      float64  `json:"cap,omitempty" jsonschema:"minimum=0" jsonschema_description:"US dollars for each run, only if the user names a limit"`
}

func init() {
	register(capability.Spec[routineArgs]{
		Descriptor: capability.Descriptor{
			Name: "routine_create",
			Description: "Have a job that was done in this conversation done again by itself: by the clock, or whenever a file arrives in a folder. " +
				"The host works out what it may do from what the job did.",
			Title:       "Make a routine",
			About:       "Do a finished job again, by the clock or when a file arrives. You approve what it may do.",
			Manual:      "routines.md#making-one",
			Group:       capability.Repeating,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: prepareRoutine,
	})
}

func prepareRoutine(view capability.View, args routineArgs) (effects, error) {
	routines, err := routinesOf(view)
	if err != nil {
		return nil, err
	}
	trigger := protocol.Trigger{Folder: args.Folder, Patterns: args.Patterns}
	if byClock := args.At != "" || args.Repeat != ""; byClock == (args.Folder != "") || byClock && (args.At == "" || args.Repeat == "") {
		return nil, i18n.New(`give either "at" and "repeat", or "folder"`)
	} else if byClock {
		first, err := recurrence.Begin(args.At, args.Repeat, args.Zone, view.Now().In(wallclock.Zone()))
		if err != nil {
			return nil, err
		}
		trigger = protocol.Trigger{At: first.At, Repeat: first.Repeat, Zone: first.Zone}
	}
	r, err := routines.Propose(capability.RoutineDraft{
		Name: args.Name, Request: args.Request, Trigger: trigger, Cap: args.Cap, Current: args.Current,
	})
	entry := protocol.ShelfEntry{Shelf: protocol.ShelfRoutines, Action: protocol.EntryAdd, ID: r.ID, Title: r.Name, Routine: &r}
	return effects{capability.Shelve(entry)}, err
}
