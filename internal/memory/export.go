package memory

import (
	"fmt"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// markup is all that could make a line more than text, in Markdown as GitHub has it.
var markup = pattern("[\\\\`*_\\[\\]<>&|~#$]", `^[-+=]`, `^\d+[.)]`)

func plain(text string) string {
	return markup().ReplaceAllStringFunc(phrase.Visible(text), func(found string) string {
		last := len(found) - 1
		return found[:last] + `\` + found[last:]
	})
}

// Source says in a clause when and where a statement was made.
func Source(s protocol.Statement) string {
	day := s.At.Format(time.DateOnly)
	switch {
	case s.Origin == protocol.FactWritten:
		return i18n.Sprintf("%s, written by you", day)
	case s.Origin == protocol.FactNoted:
		return i18n.Sprintf("%s, from your words “%s” in “%s”", day, s.Quote, s.Title)
	case s.Title == "":
		return i18n.Sprintf("%s, approved in a conversation that was deleted", day)
	}
	return i18n.Sprintf("%s, approved in “%s”", day, s.Title)
}

// Markdown returns facts as a document, with their sources and their earlier versions.
func Markdown(facts []protocol.Fact) string {
	var current, forgotten strings.Builder
	for _, fact := range facts {
		list := &current
		if fact.Forgotten {
			list = &forgotten
		}
		fmt.Fprintf(list, "- %s\n  - %s\n", plain(fact.Text), plain(Source(fact.Statement)))
		for _, s := range fact.Earlier {
			fmt.Fprintf(list, "  - %s\n", plain(i18n.Sprintf("Before that: %s (%s)", s.Text, Source(s))))
		}
	}
	document := "# " + i18n.Text("What Steward remembers") + "\n\n" + current.String()
	if forgotten.Len() > 0 {
		document += "\n## " + i18n.Text("Forgotten, and kept only for undo") + "\n\n" + forgotten.String()
	}
	return document
}
