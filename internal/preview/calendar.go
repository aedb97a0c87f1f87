package preview

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

// maxCalendarBytes is far more than the events that are shown can fill.
const maxCalendarBytes = 8 << 20

func calendar(_ context.Context, file File) (*protocol.Preview, error) {
	if file.Size > maxCalendarBytes {
		return nil, nil
	}
	text, err := textedit.NewReader(io.NewSectionReader(file.File, 0, file.Size))
	if err != nil {
		return nil, err
	}
	decoder := ical.NewDecoder(text)
	decoded, err := decoder.Decode()
	if err != nil || len(decoded.Events()) == 0 {
		return nil, err
	}
	p := &protocol.Preview{Kind: protocol.PreviewCalendar, Summary: phrase.Count(len(decoded.Events()), "event")}
	for _, event := range decoded.Events() {
		p.Entries = append(p.Entries, entryOf(event))
	}
	other := func(c *ical.Component) bool { return c.Name != ical.CompEvent && c.Name != ical.CompTimezone }
	if next, _ := decoder.Decode(); next != nil || slices.ContainsFunc(decoded.Children, other) {
		p.Notes = []string{restLeftOut()}
	}
	return p, nil
}

// entryOf shows each property of an event but its bookkeeping. One that has no label goes by its own name.
func entryOf(event ical.Event) protocol.Entry {
	entry := protocol.Entry{Title: i18n.Text("No title")}
	names := slices.Sorted(maps.Keys(event.Props))
	for _, name := range slices.Concat([]string{ical.PropDateTimeStart, ical.PropDateTimeEnd}, names) {
		for _, prop := range event.Props[name] {
			switch name {
			case ical.PropUID, ical.PropDateTimeStamp, ical.PropSequence, ical.PropCreated, ical.PropLastModified:
			case ical.PropSummary:
				entry.Title = textOf(prop)
			case ical.PropDescription:
				entry.Body += textOf(prop)
			default:
				entry.Fields = append(entry.Fields, fieldOf(prop))
			}
		}
		delete(event.Props, name)
	}
	for _, alarm := range event.Children {
		for _, prop := range slices.Concat(alarm.Props[ical.PropTrigger], alarm.Props[ical.PropAttendee], alarm.Props[ical.PropAttach]) {
			entry.Fields = append(entry.Fields, fieldOf(prop))
		}
	}
	return entry
}

func fieldOf(prop ical.Prop) protocol.Field {
	named := func(name i18n.Message, value string) protocol.Field {
		return protocol.Field{Name: name.String(), Value: value}
	}
	switch prop.Name {
	case ical.PropDateTimeStart:
		return named("Starts", momentOf(prop, 0))
	case ical.PropDateTimeEnd:
		return named("Ends", momentOf(prop, -1)) // the day that it names is no longer part of the event
	case ical.PropLocation:
		return named("Place", strings.ReplaceAll(textOf(prop), "\n", ", "))
	case ical.PropOrganizer:
		return named("Organised by", personOf(prop))
	case ical.PropAttendee:
		return named("Guest", personOf(prop))
	case ical.PropRecurrenceRule:
		return protocol.Field{Name: i18n.Text("Repeats"), Value: prop.Value, Repeat: true}
	case ical.PropTrigger:
		return named("Reminder", leadOf(prop))
	}
	return protocol.Field{Name: prop.Name, Value: textOf(prop)}
}

func textOf(prop ical.Prop) string {
	if parts, err := prop.TextList(); err == nil {
		return strings.Join(parts, ",")
	}
	return prop.Value
}

// momentOf gives a time, with its zone unless that is the user's, or the day that lies some days from a date.
func momentOf(prop ical.Prop, days int) string {
	floating := ical.Prop{Value: prop.Value}
	wall, err := floating.DateTime(time.Local)
	if err != nil {
		return prop.Value
	}
	if !strings.Contains(prop.Value, "T") {
		return i18n.Sprintf("%s, all day", phrase.Day(wall.AddDate(0, 0, days)))
	}
	if at, err := prop.DateTime(time.Local); err == nil && at.Equal(wall) {
		return phrase.Time(at)
	}
	return phrase.Time(wall) + " (" + prop.Params.Get(ical.ParamTimezoneID) + ")"
}

func personOf(prop ical.Prop) string {
	address := strings.TrimPrefix(prop.Value, "mailto:")
	if name := prop.Params.Get(ical.ParamCommonName); name != "" {
		return name + " <" + address + ">"
	}
	return address
}

// leadOf says how long before the start a reminder comes.
func leadOf(prop ical.Prop) string {
	offset, err := prop.Duration()
	if err != nil || offset > 0 || offset%time.Minute != 0 || prop.Params.Get(ical.ParamRelated) == "END" {
		return prop.Value
	}
	return i18n.Sprintf("%s before", phrase.Count(int(-offset.Minutes()), "minute"))
}
