package codemap

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"steward/internal/codemap/outline"
)

// A tally counts files.
type tally struct{ files, tests, lines int }

func (t *tally) add(f *outline.File) {
	t.files, t.lines = t.files+1, t.lines+f.Symbols[0].Last
	if f.Test {
		t.tests++
	}
}

func (t *tally) String() string {
	return fmt.Sprintf("%s (%d of tests), %s", count(t.files, "file"), t.tests, count(t.lines, "line"))
}

// A folder is one that holds source. Its imports leave out those of tests.
type folder struct {
	tally
	imports   map[string]bool
	importers int
}

func (a *asking) overview() Answer {
	const mostShown = 15
	g := a.linked()
	languages, entries, outside := a.sources(g)
	a.Head = count(len(a.files), "source file") + "."
	for _, language := range slices.Sorted(maps.Keys(languages)) {
		a.row("%s: %s", language, languages[language])
	}
	if entries != nil {
		a.row("Entry points: %s", some(entries, mostShown))
	}
	if outside != nil {
		a.row("Imported from outside, the commonest first: %s", some(outside, 2*mostShown))
	}
	a.section("Most used from other files", "", func() {
		users := g.users()
		for _, s := range popular(users) {
			a.row("%s, by %s", a.named(s), count(users[s], "file"))
		}
	})
	a.section("Folders", "", func() { a.folders(g.folders()) })
	return a.doneWith(g)
}

func commonest[K comparable](counts map[K]int, tie func(x, y K) int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(x, y K) int { return cmp.Or(counts[y]-counts[x], tie(x, y)) })
}

// users counts, for each function and type, the other files that use it, apart from tests.
func (g *graph) users() map[*outline.Symbol]int {
	users := map[*outline.Symbol]int{}
	for key, declared := range g.declared {
		s := declared[0]
		if s.Kind == outline.Module || s.Kind == outline.Field {
			continue
		}
		var last *outline.File // sites come file by file
		for _, at := range g.sites[key] {
			if at.file != last && at.file != s.File && !at.file.Test {
				last = at.file
				users[s]++
			}
		}
	}
	return users
}

func (g *graph) folders() map[string]*folder {
	folders := map[string]*folder{}
	named := func(name string) *folder {
		if folders[name] == nil {
			folders[name] = &folder{imports: map[string]bool{}}
		}
		return folders[name]
	}
	for f, links := range g.links {
		name := path.Dir(f.Path)
		own := named(name)
		own.add(f)
		for _, imported := range links.Imports {
			if !f.Test && imported != name && !own.imports[imported] {
				own.imports[imported] = true
				named(imported).importers++
			}
		}
	}
	return folders
}

func (a *asking) folders(folders map[string]*folder) {
	const mostImports = 12
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		f := folders[name]
		row := fmt.Sprintf("%s: %s", path.Clean(a.Folder+name), &f.tally)
		if f.importers > 0 {
			row += "; imported by " + count(f.importers, "folder")
		}
		imports := slices.Sorted(maps.Keys(f.imports))
		if imports != nil {
			row += "; imports " + some(imports, mostImports)
		}
		if mutual := slices.DeleteFunc(imports, func(other string) bool { return !folders[other].imports[name] }); len(mutual) > 0 {
			row += "; in a cycle with " + some(mutual, mostNamed)
		}
		a.Rows = append(a.Rows, row)
	}
}
