package codemap

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"steward/internal/codemap/outline"
	"steward/internal/phrase"
)

const (
	longestExcerpt = 160
	// mostNamed is how many things a note names before it counts the rest.
	mostNamed = 5

	approximate = "Approximate: Python, JavaScript and TypeScript are mapped without running or type-checking them, " +
		"so what is made or reached at run time is missed. Confirm with file_search before you rely on an absence."
	onlyPossible = `"possibly" marks a match by name alone, where a type could not be worked out.`
)

// An asking is one answer in the making.
type asking struct {
	*projectMap
	Question
	Answer
	inexact, doubtful bool
	lines             map[*outline.File][]string
}

func (m *projectMap) answer(q Question) Answer {
	a := m.ask(q)
	answer := [...]func() Answer{Find: a.find, Read: a.read, Trace: a.trace, Blast: a.blast, Overview: a.overview, Count: a.count}[q.Verb]()
	answer.Rows = answer.Rows[min(q.Offset, len(answer.Rows)):]
	answer.Rows = answer.Rows[:min(mostRows, len(answer.Rows))]
	return answer
}

func (m *projectMap) ask(q Question) *asking {
	q.Folder = strings.ReplaceAll(q.Folder, `\`, "/")
	if path.Clean(q.Folder) == "." {
		q.Folder = ""
	} else {
		q.Folder = strings.TrimRight(q.Folder, "/") + "/"
	}
	q.Name, q.File = strings.TrimSpace(q.Name), strings.TrimSpace(q.File)
	return &asking{projectMap: m, Question: q, lines: map[*outline.File][]string{}}
}

func (a *asking) row(format string, args ...any) {
	a.Rows = append(a.Rows, fmt.Sprintf(format, args...))
}

func (a *asking) note(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// at spells a place. Every place that is shown comes through here, so no answer can lack its label.
func (a *asking) at(f *outline.File, line int) string {
	a.inexact = a.inexact || f.Language != outline.Go
	return fmt.Sprintf("%s%s:%d", a.Folder, f.Path, line)
}

// named spells a symbol with its place.
func (a *asking) named(s *outline.Symbol) string { return a.at(s.File, s.Line) + " " + title(s) }

// declaration is like named, with the symbol's head.
func (a *asking) declaration(s *outline.Symbol) string {
	if s.Head == "" {
		return a.named(s)
	}
	return a.named(s) + ": " + excerpt(s.Head)
}

func (a *asking) possibly(possible bool) string {
	if !possible {
		return ""
	}
	a.doubtful = true
	return "possibly "
}

func (a *asking) linesOf(f *outline.File) []string {
	if a.lines[f] == nil {
		a.lines[f] = strings.SplitAfter(f.Text, "\n")
	}
	return a.lines[f]
}

func title(s *outline.Symbol) string {
	switch {
	case s.Kind == outline.Module:
		return "the file's top level"
	case s.Test:
		return "test " + excerpt(s.FullName())
	}
	return string(s.Kind) + " " + excerpt(s.FullName())
}

func excerpt(code string) string { return phrase.Clip(code, longestExcerpt) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// done adds the notes that keep the model from taking "not mapped" for "not there".
func (a *asking) done() Answer {
	if a.doubtful {
		a.note(onlyPossible)
	}
	if a.inexact {
		a.note(approximate)
	}
	a.noteFiles("These have syntax errors, and may be mapped in part", func(f *outline.File) bool { return f.Broken })
	if len(a.leftOut) > 0 {
		a.note("Not mapped: %s.", some(a.leftOut, mostNamed))
	}
	if a.unreadable > 0 {
		a.note("%s could not be read.", count(a.unreadable, "folder"))
	}
	if a.belowModule != "" && slices.ContainsFunc(a.files, func(f *outline.File) bool { return f.Language == outline.Go }) {
		a.note("This folder is only part of a Go module. The rest is not mapped: give the module's folder as path to see it.")
	}
	if len(a.files) == 0 {
		a.note("The folder has no Go, Python, JavaScript or TypeScript of its own. For other languages, use file_search.")
	}
	return a.Answer
}

// doneWith is like done, for an answer that rests on uses.
func (a *asking) doneWith(g *graph) Answer {
	a.noteFiles("These have an import cycle or defeated the type checker, so uses are missing", func(f *outline.File) bool { return g.links[f].Unchecked })
	return a.done()
}

func (a *asking) noteFiles(what string, is func(*outline.File) bool) {
	var names []string
	for _, f := range a.files {
		if is(f) {
			names = append(names, a.Folder+f.Path)
		}
	}
	if names != nil {
		a.note("%s: %s.", what, some(names, mostNamed))
	}
}
