package plugins

import (
	"strings"
	"time"

	"steward/internal/capability"
	"steward/internal/draft"
	"steward/internal/i18n"
	"steward/internal/recurrence"
	"steward/protocol"
)

type calendarArgs struct {
	pathArgs
	Events []eventArgs `json:"events"`
}

type eventArgs struct {
	Title       string `json:"title"`
	Start       string `json:"start" jsonschema_description:"Such as 2030-01-31T17:00, or 2030-01-31 for a whole day"`
	End         string `json:"end,omitempty" jsonschema_description:"The end time, or the last day. Default: an hour, or one day"`
	Zone        string `json:"zone,omitempty" jsonschema_description:"Such as Europe/Paris. Default: the user's"`
	Location    string `json:"location,omitempty"`
	Description string `json:"description,omitempty"`
	Repeat      string `json:"repeat,omitempty" jsonschema_description:"An RRULE"`
	Alarm       *int   `json:"alarm,omitempty" jsonschema_description:"Minutes before the start"`
}

func init() {
	register(capability.Spec[calendarArgs]{
		Descriptor: capability.Descriptor{
			Name:        "calendar_create",
			Description: "Write events to an .ics file, which the user opens to add them to a calendar.",
			Title:       "Write calendar events",
			About:       "Write events to a file that you open to add them to your calendar.",
			Manual:      "producing.md#calendar-events",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: prepareCalendar,
	})
}

func prepareCalendar(view capability.View, args calendarArgs) (effects, error) {
	if err := checkExtension(args.Path, ".ics"); err != nil {
		return nil, err
	}
	var events []draft.Event
	for i, given := range args.Events {
		event, err := given.event(view.Now().Location())
		if err != nil {
			return nil, i18n.Errorf("event %d: %w", i+1, err)
		}
		events = append(events, event)
	}
	content, err := draft.Calendar(events, view.Now())
	if err != nil {
		return nil, err
	}
	return effects{capability.Write(args.Path, content)}, nil
}

func (a eventArgs) event(zone *time.Location) (e draft.Event, err error) {
	e = draft.Event{Title: a.Title, Place: a.Location, Description: a.Description, Repeat: a.Repeat, Alarm: a.Alarm}
	if first, err := time.Parse(time.DateOnly, strings.TrimSpace(a.Start)); err == nil {
		last := first
		if a.End != "" {
			if last, err = time.Parse(time.DateOnly, strings.TrimSpace(a.End)); err != nil {
				return e, i18n.New(`"start" has no time, so "end" must be the last day, such as 2030-01-31`)
			}
		}
		e.Start, e.End, e.AllDay = first, last.AddDate(0, 0, 1), true
		return e, nil
	}
	if zone, err = recurrence.LoadZone(a.Zone, zone); err != nil {
		return e, err
	}
	if e.Start, err = recurrence.ParseTime(a.Start, zone); err != nil {
		return e, err
	}
	if a.Zone != "" {
		e.Start = e.Start.In(zone)
	}
	if e.End = e.Start.Add(time.Hour); a.End != "" {
		e.End, err = recurrence.ParseTime(a.End, e.Start.Location())
	}
	return e, err
}
