// Package draft writes small files for other programs to take up: calendar events, unsent emails and QR codes.
// It sends nothing. Its errors are clauses for the user or the model.
package draft

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/recurrence"
)

const (
	maxEvents       = 1000
	maxAlarmMinutes = 4 * 7 * 24 * 60

	dateLayout = "20060102"
	timeLayout = "20060102T150405"
)

// An Event is an entry of a calendar.
type Event struct {
	Title, Place, Description string
	// Start's zone is the event's. An event of whole days starts and ends at midnight in UTC.
	Start, End time.Time
	AllDay     bool
	// Repeat is an RRULE. If Start does not fit it, the event starts at the first time that does.
	Repeat string
	// Alarm is how many minutes before the start it goes off.
	Alarm *int
}

// Calendar returns an iCalendar file (RFC 5545), stamped with the day of now.
func Calendar(events []Event, now time.Time) ([]byte, error) {
	if len(events) == 0 || len(events) > maxEvents {
		return nil, i18n.Errorf("give between 1 and %d events", maxEvents)
	}
	events = slices.Clone(events)
	for i := range events {
		if err := events[i].settle(); err != nil {
			return nil, i18n.Errorf("event %d: %w", i+1, err)
		}
	}
	var c lines
	c.add("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Steward//Steward//EN", "CALSCALE:GREGORIAN")
	described := map[string]bool{"": true}
	for _, e := range slices.SortedStableFunc(slices.Values(events), func(a, b Event) int { return a.Start.Compare(b.Start) }) {
		if id := e.zoneID(); !described[id] {
			c.add(timeZone(id, e.Start)...)
			described[id] = true
		}
	}
	for i, e := range events {
		e.write(&c, i, now.UTC().Truncate(24*time.Hour))
	}
	c.add("END:VCALENDAR")
	return []byte(c.String()), nil
}

// settle checks an event, and spells its rule as the standard demands.
func (e *Event) settle() error {
	switch {
	case strings.TrimSpace(e.Title) == "":
		return i18n.New("it has no title")
	case !e.End.After(e.Start):
		return i18n.New("it must end after it starts")
	case e.Start.Year() < 1900 || e.End.Year() > 2200:
		return i18n.New("it must lie between the years 1900 and 2200")
	case e.Alarm != nil && (*e.Alarm < 0 || *e.Alarm > maxAlarmMinutes):
		return i18n.Errorf("its alarm must be from 0 to %d minutes before it", maxAlarmMinutes)
	case e.Repeat == "":
		return nil
	}
	rule, err := recurrence.Parse(e.Repeat, e.Start)
	if err != nil {
		return err
	}
	first, length := rule.After(e.Start.Add(-time.Second)), e.End.Sub(e.Start)
	e.Start, e.End, e.Repeat = first, first.Add(length), rule.String()
	has := func(part string) bool { return strings.Contains(e.Repeat, part) }
	switch {
	case first.IsZero():
		return i18n.New(`"repeat" gives no time from its start on`)
	case has("COUNT=") && has("UNTIL="):
		return i18n.New(`"repeat" may have COUNT or UNTIL, but not both`)
	case e.AllDay && (has("HOUR") || has("MINUTE")):
		return i18n.New("an event of whole days cannot repeat by hours or minutes")
	}
	if before, until, found := strings.Cut(e.Repeat, "UNTIL="); found && e.AllDay {
		e.Repeat = before + "UNTIL=" + until[:len(dateLayout)] + until[len(timeLayout+"Z"):]
	}
	return nil
}

// zoneID is empty where UTC says it all, which every calendar understands. A series needs its
// zone, to keep its time of day when the clocks change.
func (e Event) zoneID() string {
	switch name := e.Start.Location().String(); {
	case e.AllDay || name == "UTC" || e.Repeat == "" && (name == "Local" || name == ""):
		return ""
	case e.Repeat == "" && (isRepeatedHour(e.Start) || isRepeatedHour(e.End.In(e.Start.Location()))):
		return ""
	case name == "":
		return e.Start.Format("UTC-0700")
	default:
		return name
	}
}

// isRepeatedHour reports whether the clocks show t's time twice, as they do when they go back.
func isRepeatedHour(t time.Time) bool {
	return t.Add(-time.Hour).Format(timeLayout) == t.Format(timeLayout) || t.Add(time.Hour).Format(timeLayout) == t.Format(timeLayout)
}

func (e Event) write(c *lines, index int, stamp time.Time) {
	zone := e.zoneID()
	when := func(t time.Time) string {
		switch {
		case e.AllDay:
			return ";VALUE=DATE:" + t.Format(dateLayout)
		case zone == "":
			return ":" + t.UTC().Format(timeLayout) + "Z"
		}
		return ";TZID=" + zone + ":" + t.In(e.Start.Location()).Format(timeLayout)
	}
	// With the same id, a calendar that imports the file again does not add the event twice.
	id := sha256.Sum256(fmt.Append(nil, index, e.Title, when(e.Start), e.Place))
	c.add("BEGIN:VEVENT", fmt.Sprintf("UID:%x@steward", id[:16]), "DTSTAMP:"+stamp.Format(timeLayout)+"Z", "DTSTART"+when(e.Start), "DTEND"+when(e.End))
	if e.Repeat != "" {
		c.add("RRULE:" + e.Repeat)
	}
	c.text("SUMMARY", e.Title)
	c.text("LOCATION", e.Place)
	c.text("DESCRIPTION", e.Description)
	if e.Alarm != nil {
		c.add("BEGIN:VALARM", "ACTION:DISPLAY", fmt.Sprintf("TRIGGER:-PT%dM", *e.Alarm))
		c.text("DESCRIPTION", e.Title)
		c.add("END:VALARM")
	}
	c.add("END:VEVENT")
}

// lines are the content lines of an iCalendar file.
type lines struct{ strings.Builder }

// add folds each line at 75 bytes, and never within a character.
func (l *lines) add(all ...string) {
	for _, line := range all {
		for room := 75; len(line) > room; room = 74 {
			for !utf8.RuneStart(line[room]) {
				room--
			}
			l.WriteString(line[:room] + "\r\n ")
			line = line[room:]
		}
		l.WriteString(line + "\r\n")
	}
}

func (l *lines) text(name, value string) {
	if value = strings.TrimSpace(legible(value)); value != "" {
		l.add(name + ":" + strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`).Replace(value))
	}
}

// legible returns valid text with LF for every line ending, and no other control character but tabs.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.IsControl(r) && r != '\t':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
