package preview

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// maxCalendarBytes is far more than the events that are shown can fill.
const maxCalendarBytes = 8 << 20

// A property is one line of an iCalendar file (RFC 5545).
type property struct {
	name, value string
	parameters  map[string]string
}

func calendar(_ context.Context, file File) (*protocol.Preview, error) {
	if file.Size > maxCalendarBytes {
		return nil, nil
	}
	text, err := io.ReadAll(io.NewSectionReader(file.File, 0, file.Size))
	entries := events(string(text))
	if err != nil || entries == nil {
		return nil, err
	}
	return &protocol.Preview{Kind: protocol.PreviewCalendar, Summary: phrase.Count(len(entries), "event"), Entries: entries}, nil
}

// events shows each property of each event but its bookkeeping. One that has no label goes by its own name.
func events(text string) (entries []protocol.Entry) {
	unfolded := strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "").Replace(text)
	var event *protocol.Entry
	inAlarm := false
	for line := range strings.Lines(unfolded) {
		switch p := readProperty(strings.TrimRight(line, "\r\n")); {
		case p.name == "BEGIN" && strings.EqualFold(p.value, "VEVENT"):
			entries = append(entries, protocol.Entry{Title: i18n.Text("No title")})
			event = &entries[len(entries)-1]
		case p.name == "END" && strings.EqualFold(p.value, "VEVENT"):
			event = nil
		case p.name == "BEGIN" || p.name == "END":
			inAlarm = p.name == "BEGIN" && strings.EqualFold(p.value, "VALARM")
		case event == nil || slices.Contains([]string{"", "UID", "DTSTAMP", "SEQUENCE", "CREATED", "LAST-MODIFIED"}, p.name):
		case inAlarm && (p.name == "DESCRIPTION" || p.name == "ACTION" && p.value == "DISPLAY"):
		case p.name == "SUMMARY" && !inAlarm:
			event.Title = p.text()
		case p.name == "DESCRIPTION":
			event.Body += p.text()
		default:
			event.Fields = append(event.Fields, p.field())
		}
	}
	return entries
}

// readProperty splits NAME;KEY=a;OTHER="b:c":value.
func readProperty(line string) property {
	quoted := false
	var parts []string
	start := 0
	p := property{parameters: map[string]string{}}
	for i := 0; i < len(line) && start >= 0; i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case c == ';' && !quoted:
			parts, start = append(parts, line[start:i]), i+1
		case c == ':' && !quoted:
			parts, start, p.value = append(parts, line[start:i]), -1, line[i+1:]
		}
	}
	for i, part := range parts {
		if key, value, _ := strings.Cut(part, "="); i == 0 {
			p.name = strings.ToUpper(part)
		} else {
			p.parameters[strings.ToUpper(key)] = strings.Trim(value, `"`)
		}
	}
	return p
}

func (p property) text() string {
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";").Replace(p.value)
}

func (p property) field() protocol.Field {
	named := func(name i18n.Message, value string) protocol.Field {
		return protocol.Field{Name: name.String(), Value: value}
	}
	switch p.name {
	case "DTSTART":
		return named("Starts", p.moment(0))
	case "DTEND":
		return named("Ends", p.moment(-1)) // the day that it names is no longer part of the event
	case "LOCATION":
		return named("Place", strings.ReplaceAll(p.text(), "\n", ", "))
	case "ORGANIZER":
		return named("Organised by", p.person())
	case "ATTENDEE":
		return named("Guest", p.person())
	case "RRULE":
		return named("Repeats", p.value)
	case "TRIGGER":
		return named("Reminder", p.lead())
	}
	return protocol.Field{Name: p.name, Value: p.text()}
}

// moment gives a time, with its zone unless that is the user's, or the day that lies some days from a date.
func (p property) moment(days int) string {
	const layout = "20060102T150405"
	if day, err := time.Parse("20060102", p.value); err == nil {
		return i18n.Sprintf("%s, all day", phrase.Day(day.AddDate(0, 0, days)))
	}
	if at, err := time.Parse(layout+"Z", p.value); err == nil {
		return phrase.Time(at)
	}
	name := p.parameters["TZID"]
	zone, unknown := time.LoadLocation(cmp.Or(name, "Local"))
	wall, err := time.ParseInLocation(layout, p.value, time.Local)
	if err != nil {
		return p.value
	}
	if unknown == nil {
		if at, _ := time.ParseInLocation(layout, p.value, zone); at.Equal(wall) {
			return phrase.Time(at)
		}
	}
	return phrase.Time(wall) + " (" + name + ")"
}

func (p property) person() string {
	address := p.value
	if scheme, rest, _ := strings.Cut(address, ":"); strings.EqualFold(scheme, "mailto") {
		address = rest
	}
	if name := p.parameters["CN"]; name != "" {
		return name + " <" + address + ">"
	}
	return address
}

// lead says how long before the start a reminder comes, if that is given in hours and minutes.
func (p property) lead() string {
	span, before := strings.CutPrefix(p.value, "-PT")
	lead, err := time.ParseDuration(strings.ToLower(span))
	if !before || err != nil || lead%time.Minute != 0 || p.parameters["RELATED"] == "END" {
		return p.value
	}
	return i18n.Sprintf("%s before", phrase.Count(int(lead.Minutes()), "minute"))
}
