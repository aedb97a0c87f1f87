package codemap

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"steward/internal/codemap/outline"
	"steward/internal/expect"
)

// A project is files in memory, with a map of their own that needs no worker.
type project struct {
	*testing.T
	files  fstest.MapFS
	survey *survey
	mapped *projectMap
}

func newProject(t *testing.T, archive string) project {
	p := project{t, fstest.MapFS{}, &survey{}, newProjectMap("/project", func(string) func() { return func() {} })}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		p.write(f.Name, string(f.Data))
	}
	return p
}

func (p project) write(name, text string) { p.files[name] = &fstest.MapFile{Data: []byte(text)} }

// changed returns what has changed since it was last called, and brings the map up to date.
func (p project) changed() change {
	p.Helper()
	now, c, err := surveyOf(p.Context(), "/project", p.files, ".", p.survey)
	if err != nil {
		p.Fatal(err)
	}
	*p.survey = *now
	p.mapped.apply(c)
	return c
}

func (p project) now() *projectMap {
	p.changed()
	return p.mapped
}

func (p project) graph() *graph { return p.now().linked() }

func (p project) ask(verb Verb, q Question) Answer {
	q.Verb = verb
	return p.now().answer(q)
}

func (p project) trace(name string, direction Direction, depth int) string {
	return text(p.ask(Trace, Question{Name: name, Direction: direction, Depth: depth}))
}

// symbol returns the one symbol that a name stands for.
func (p project) symbol(name string) *outline.Symbol {
	p.Helper()
	a := p.now().ask(Question{Name: name})
	found := a.choose()
	if found == nil {
		p.Fatal(text(a.Answer))
	}
	return found[0]
}

// checkMarks holds that each name is used on just the lines that have its mark: @name, or ?name for a possible use.
func (p project) checkMarks(names ...string) {
	p.Helper()
	for _, name := range names {
		var want, got []string
		for path, file := range p.files {
			for i, line := range strings.Split(string(file.Data), "\n") {
				for _, mark := range []string{"@", "?"} {
					if slices.Contains(strings.Fields(line), mark+name) {
						want = append(want, fmt.Sprint(mark, path, ":", i+1))
					}
				}
			}
		}
		for _, r := range p.graph().reaches(p.symbol(name)) {
			got = append(got, fmt.Sprint(map[bool]string{false: "@", true: "?"}[r.possible], r.file.Path, ":", r.Line))
		}
		slices.Sort(want)
		slices.Sort(got)
		if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
			p.Errorf("uses of %s (-want +got):\n%s", name, diff)
		}
	}
}

func (p project) checkHeirs(name string, want ...string) {
	p.Helper()
	var got []string
	for _, k := range p.graph().kin(p.symbol(name), false) {
		got = append(got, map[bool]string{true: "?"}[k.possible]+k.FullName())
	}
	slices.Sort(got)
	expect.Equal(p.T, want, got)
}

func text(a Answer) string {
	return strings.Join(slices.Concat([]string{a.Head}, a.Rows, a.Notes), "\n")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
