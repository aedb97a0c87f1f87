package codemap

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"steward/internal/codemap/outline"
)

// mostPopular is how many of the most used symbols an overview names.
const mostPopular = 15

// A Census is a project's overview as data, to be worded in any language. Its paths are below the project's folder.
type Census struct {
	// Languages are in the order of their names, and Folders have the largest first.
	Languages, Folders []Share
	// Entries are the files that are programs.
	Entries []string
	// Outside is what the project imports from elsewhere, the commonest first.
	Outside []string
	// Popular are the symbols that most other files use, the most used first.
	Popular []Popular
	// LeftOut counts the files that are not mapped, and the folders that could not be read.
	LeftOut int
}

// A Share is the source files of one language, or of one folder.
type Share struct {
	Name         string
	Files, Lines int
	// Importers counts the folders that import a folder.
	Importers int
}

// A Popular is a symbol, and how many other files use it.
type Popular struct {
	Name, File  string
	Line, Users int
}

func (a *asking) count() Answer {
	g := a.linked()
	languages, entries, outside := a.sources(g)
	census := &Census{Entries: entries, Outside: outside, LeftOut: len(a.leftOut) + a.unreadable}
	for _, language := range slices.Sorted(maps.Keys(languages)) {
		census.Languages = append(census.Languages, Share{Name: string(language), Files: languages[language].files, Lines: languages[language].lines})
	}
	users := g.users()
	for _, s := range popular(users) {
		census.Popular = append(census.Popular, Popular{Name: excerpt(s.FullName()), File: s.File.Path, Line: s.Line, Users: users[s]})
	}
	for name, f := range g.folders() {
		census.Folders = append(census.Folders, Share{Name: name, Files: f.files, Lines: f.lines, Importers: f.importers})
	}
	slices.SortFunc(census.Folders, func(x, y Share) int { return cmp.Or(y.Lines-x.Lines, strings.Compare(x.Name, y.Name)) })
	return Answer{Census: census}
}

// sources counts the files of each language and, tests apart, finds the programs and what is imported from outside.
func (a *asking) sources(g *graph) (languages map[outline.Language]*tally, entries, outside []string) {
	languages = map[outline.Language]*tally{}
	imported := map[string]int{}
	for _, f := range a.files {
		languages[f.Language] = cmp.Or(languages[f.Language], &tally{})
		languages[f.Language].add(f)
		if a.inexact = a.inexact || f.Language != outline.Go; f.Test {
			continue
		}
		if f.Program {
			entries = append(entries, a.Folder+f.Path)
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(g.links[f].Outside))) {
			imported[name]++
		}
	}
	return languages, entries, commonest(imported, strings.Compare)
}

func popular(users map[*outline.Symbol]int) []*outline.Symbol {
	all := commonest(users, func(x, y *outline.Symbol) int {
		return cmp.Or(strings.Compare(x.File.Path, y.File.Path), x.Line-y.Line, strings.Compare(x.Name, y.Name))
	})
	return all[:min(len(all), mostPopular)]
}
