// Package narrate tells of events, cards and receipts in lines of text, for steward run and steward chat alike.
// Like all of the command line, it speaks English.
package narrate

import (
	"fmt"
	"path/filepath"
	"strings"

	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// A Tone is what kind of thing a line says. The words say it too, so a front end may ignore it.
type Tone int

// The tones. From Verbatim on, the text is someone else's, and its spaces count.
const (
	Plain Tone = iota
	Aside
	Good
	Bad
	Warning
	Verbatim
	Added
	Removed
)

// A Line is one line, in which nothing can start another or steer a terminal.
type Line struct {
	Tone Tone
	// Lead is a mark or an indentation. Text that is wrapped goes on to the right of it.
	Lead, Text string
}

func (l Line) String() string { return l.Lead + l.Text }

// Say makes a line, and escapes its arguments.
func Say(tone Tone, lead, format string, args ...any) Line {
	return Line{tone, lead, phrase.Visible(fmt.Sprintf(format, args...))}
}

// Quote makes a line of each line of someone else's text.
func Quote(lead, text string) (lines []Line) {
	for quoted := range strings.Lines(text) {
		lines = append(lines, Say(Verbatim, lead, "%s", strings.ReplaceAll(strings.TrimSuffix(quoted, "\n"), "\t", "    ")))
	}
	return lines
}

// A Workspace is the folder that paths are spelled from. With the empty one, they stay as they are.
type Workspace string

// Show spells a path.
func (w Workspace) Show(path string) string {
	if rel, err := filepath.Rel(string(w), path); w != "" && err == nil && pathguard.Within(string(w), path) {
		return rel
	}
	return path
}
