package recurrence

import (
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone database
	"unicode"

	"steward/internal/i18n"
)

// LoadZone returns the zone with an IANA name, or otherwise for an empty one.
func LoadZone(name string, otherwise *time.Location) (*time.Location, error) {
	spelled := strings.Join(strings.Fields(name), "_")
	switch {
	case spelled == "":
		return otherwise, nil
	case strings.EqualFold(spelled, "UTC"):
		return time.UTC, nil
	case strings.Contains(spelled, "/"): // abbreviations are ambiguous, and EST would ignore summer time
		for _, candidate := range []string{spelled, titled(spelled)} {
			if zone, err := time.LoadLocation(candidate); err == nil {
				return zone, nil
			}
		}
	}
	return nil, i18n.Errorf("%.100q is not a time zone; name it as Europe/Paris or America/New_York", name)
}

// ZoneName returns a zone's name as [LoadZone] takes it, or "" if it has none.
func ZoneName(zone *time.Location) string {
	if name := zone.String(); name == "UTC" || strings.Contains(name, "/") && !strings.HasPrefix(name, "/") {
		return name
	}
	return ""
}

// titled gives each word of a name one capital, as nearly all zones have it.
func titled(name string) string {
	previous := '/'
	return strings.Map(func(r rune) rune {
		opens := !unicode.IsLetter(previous)
		if previous = r; opens {
			return unicode.ToUpper(r)
		}
		return unicode.ToLower(r)
	}, name)
}

// ParseTime reads a date with a time. Without an offset it is on the clocks of zone, the first time that they show it.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	spelled := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, clock := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		for _, offset := range []string{"Z07:00", "Z0700"} {
			if at, err := time.ParseInLocation(clock+offset, spelled, zone); err == nil {
				return at, nil
			}
		}
		if wall, err := time.Parse(clock, spelled); err == nil {
			at := instant(wall, zone)
			if !wallOf(at).Equal(wall) {
				return at, i18n.Errorf("%s does not exist here, since the clocks go forward then; give another time", text)
			}
			return at, nil
		}
	}
	return time.Time{}, i18n.Errorf("%.100q is not a date with a time; write it as 2030-01-31T17:00", text)
}
