package routine

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/protocol"
)

const (
	// DefaultCap is what one run may spend unless the user says otherwise, in US dollars.
	DefaultCap = 0.50

	maxCap          = 1000
	maxNameLength   = 60
	maxRequestBytes = 20_000
	maxPatterns     = 20
)

// Amend returns r with what the user may choose taken from edited, in its standard spelling.
// It refuses a grant or folders beyond those of r.
func Amend(r, edited protocol.Routine) (_ protocol.Routine, err error) {
	if beyond := Beyond(edited.Grant, r.Grant); beyond != nil {
		return r, protocol.Errorf(protocol.CodeInvalid, "A routine's grant can only be narrowed, and this is beyond it: %s",
			phrase.Permit(*beyond, filepath.Clean))
	}
	if !among(keys(edited.Folders), keys(r.Folders)) {
		return r, protocol.Errorf(protocol.CodeInvalid, "A routine cannot be given a further folder. Grant that in Settings.")
	}
	r.Grant, r.Folders, r.Assistant, r.Cap = edited.Grant, edited.Folders, edited.Assistant, edited.Cap
	r.Request = strings.TrimSpace(model.Defuse(strings.ToValidUTF8(edited.Request, "\uFFFD")))
	if r.Name = NameOf(edited.Name); r.Name == "" {
		r.Name = NameOf(r.Request)
	}
	switch {
	case len(r.Grant) > MaxPermits:
		return r, protocol.Errorf(protocol.CodeInvalid, "A grant can have %d permits at most.", MaxPermits)
	case r.Request == "":
		return r, protocol.Errorf(protocol.CodeInvalid, "Say what the routine should do.")
	case len(r.Request) > maxRequestBytes:
		return r, protocol.Errorf(protocol.CodeInvalid, "A routine's request can have %s at most. Save the text as a file, and name that instead.",
			phrase.Bytes(maxRequestBytes))
	case !(r.Cap > 0 && r.Cap <= maxCap):
		return r, protocol.Errorf(protocol.CodeInvalid, "The spending cap for a run must be more than nothing, and %s at most.",
			phrase.Dollars(maxCap))
	}
	r.Trigger, err = tidy(edited.Trigger)
	return r, err
}

// NameOf makes a text fit to be a routine's name, which cards and notifications show.
func NameOf(text string) string { return phrase.Visible(phrase.Clip(text, maxNameLength)) }

func tidy(t protocol.Trigger) (protocol.Trigger, error) {
	switch byClock := strings.TrimSpace(t.Repeat) != ""; {
	case byClock == (t.Folder != ""):
		return t, protocol.Errorf(protocol.CodeInvalid, "Say when the routine should run: "+
			"either repeatedly by the clock, or when a file arrives in a folder.")
	case byClock:
		return tidyClock(t)
	}
	tidied := protocol.Trigger{Folder: t.Folder}
	for _, typed := range t.Patterns {
		pattern := strings.TrimSpace(typed)
		if pattern != "" && !strings.ContainsAny(pattern, "*?[") && strings.LastIndex(pattern, ".") <= 0 {
			pattern = "*." + strings.TrimPrefix(pattern, ".")
		}
		if _, err := path.Match(pattern, ""); err != nil || strings.ContainsAny(pattern, `/\`) || len(pattern) > 255 {
			return t, protocol.Errorf(protocol.CodeInvalid, "%.100q is no pattern for a file's name. Write one such as *.pdf.", typed)
		}
		if pattern != "" {
			tidied.Patterns = union(tidied.Patterns, []string{pattern})
		}
		if len(tidied.Patterns) > maxPatterns {
			return t, protocol.Errorf(protocol.CodeInvalid, "A routine can watch for %d patterns at most.", maxPatterns)
		}
	}
	return tidied, nil
}

func tidyClock(t protocol.Trigger) (protocol.Trigger, error) {
	if t.At.IsZero() {
		return t, protocol.Errorf(protocol.CodeInvalid, "Give the time of the routine's first run.")
	}
	series, err := recurrence.NewSeries(t.At.Truncate(time.Second), t.Repeat, t.Zone)
	if err != nil {
		return t, protocol.Errorf(protocol.CodeInvalid, "That schedule cannot be used: %v.", err)
	}
	parts, _ := series.Parts()
	// As a repeating reminder does, it keeps to the zone that it was made in.
	return protocol.Trigger{At: series.First(), Repeat: parts.RRuleString(), Zone: recurrence.ZoneName(series.First().Location())}, nil
}

func sameTrigger(a, b protocol.Trigger) bool {
	return a.At.Equal(b.At) && a.Repeat == b.Repeat && a.Zone == b.Zone && a.Folder == b.Folder && slices.Equal(a.Patterns, b.Patterns)
}

// Paths returns all the folders that a routine names.
func Paths(r protocol.Routine) []string {
	paths := []string{r.Workspace, r.Trigger.Folder}
	for _, p := range r.Grant {
		paths = append(paths, p.From, p.In)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
