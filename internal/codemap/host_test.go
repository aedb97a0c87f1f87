package codemap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func newMaps(tb testing.TB) *Maps {
	m := NewMaps()
	tb.Cleanup(m.Close)
	return m
}

// traced returns what a worker says of Total, or its error.
func (p project) traced(m *Maps) string {
	answer, err := m.Ask(p.Context(), "/project", p.files, ".", Question{Verb: Trace, Name: "Total"})
	if err != nil {
		return err.Error()
	}
	return text(answer)
}

// doubling returns a Go file in which each of n declarations is twice the one before.
func doubling(n int, first, next, last string) string {
	lines := []string{"package heavy", first}
	for i := range n {
		lines = append(lines, fmt.Sprintf(next, i+1, i))
	}
	return strings.Join(append(lines, fmt.Sprintf(last, n)), "\n")
}

// endless takes the type checker 2^60 steps, and little memory.
func endless() string {
	return doubling(60, "type T0 struct{}", "type T%d struct{ a, b T%d }", "var _ T%d")
}

func TestGoThatExhaustsMemoryCostsOnlyItsOwnUses(t *testing.T) {
	if disktest.UnderWine() {
		t.Skip("Wine does not hold a job to its memory")
	}
	p, m := newProject(t, shop), newMaps(t)
	m.most.memory = 200e6
	p.write("heavy/heavy.go", doubling(30, `const c0 = "x"`, "const c%d = c%[2]d + c%[2]d", "const _ = len(c%d)"))
	has(t, p.traced(m), `stopped while it checked the Go in the folder "heavy", because it used more than 200 MB of memory; call again`)
	has(t, p.traced(m), "called by function Print", "so uses are missing: heavy/heavy.go")
	p.write("heavy/heavy.go", "package heavy\nimport \"shop/cart\"\nvar light = cart.Total()\n")
	has(t, p.traced(m), "called by variable light")
}

func TestGoThatNeverEndsIsStopped(t *testing.T) {
	p, m := newProject(t, shop), newMaps(t)
	p.write("heavy/heavy.go", endless())
	m.most.call = time.Second
	has(t, p.traced(m), "the code map was stopped", "because it took more than 1 second;")
	m.most.call = time.Minute
	delete(p.files, "heavy/heavy.go")
	has(t, p.traced(m), "called by function Print")
}

func TestStopEndsTheWorker(t *testing.T) {
	p, m := newProject(t, shop), newMaps(t)
	p.traced(m)
	worker := m.worker
	m.wake()
	ctx, stop := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer stop()
	heavy := change{Files: []content{{Path: "heavy/heavy.go", Data: []byte(endless())}}}
	_, err := m.exchange(ctx, m.held[0], request{Change: heavy, Question: Question{Verb: Overview}, Memory: m.most.memory})
	expect.Equal(t, true, errors.Is(err, context.DeadlineExceeded))
	expect.Equal(t, true, errors.Is(worker.Resume(), os.ErrProcessDone))
	expect.Equal(t, 0, len(m.defeats))
}

func TestAWorkerLastsUntilItIsIdle(t *testing.T) {
	p, m := newProject(t, shop), newMaps(t)
	has(t, p.traced(m), "called by function Print")
	worker := m.worker

	ctx, stop := context.WithCancel(t.Context())
	p.write("more.go", "package main\nimport \"shop/cart\"\nvar more = cart.Total()\n")
	_, err := m.Ask(ctx, "/project", watched{p.files, func(string) { stop() }}, ".", Question{})
	expect.Equal(t, true, errors.Is(err, context.Canceled))
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() { has(t, p.traced(m), "called by variable more") })
	}
	all.Wait()
	expect.Equal(t, true, m.worker == worker)

	m.most.idle = 0
	p.traced(m)
	_, _ = io.Copy(io.Discard, worker) // until it has ended
	has(t, p.traced(m), "called by variable more")
}

func TestAWorkerThatWasLostBetweenCallsIsReplaced(t *testing.T) {
	p, m := newProject(t, shop), newMaps(t)
	p.traced(m)
	_ = m.worker.Stop()
	has(t, p.traced(m), "called by function Print")
}

func TestOnlyTheLatestProjectsAreKept(t *testing.T) {
	p, m := newProject(t, shop), newMaps(t)
	p.traced(m)
	for i := range mostProjects {
		expect.Equal(t, "/project", m.held[i].place)
		must(m.Ask(t.Context(), strconv.Itoa(i), fstest.MapFS{}, ".", Question{}))
	}
	expect.Equal(t, mostProjects, len(m.held))
	// A worker that had kept the map would not be told that this file has gone.
	delete(p.files, "cart/cart.go")
	has(t, p.traced(m), "No declaration fits")
}

// overlaid is a folder with some files changed.
type overlaid struct {
	fs.FS
	changed fstest.MapFS
}

func (o overlaid) Open(name string) (fs.File, error) {
	if o.changed[name] != nil {
		return o.changed.Open(name)
	}
	return o.FS.Open(name)
}

// BenchmarkRepository maps and links this repository: from nothing, and after each kind of change.
func BenchmarkRepository(b *testing.B) {
	tree, m := overlaid{os.DirFS("../.."), fstest.MapFS{}}, newMaps(b)
	ask := func(verb Verb) {
		must(m.Ask(b.Context(), "steward", tree, ".", Question{Verb: verb, Name: "StartWorker"}))
	}
	ask(Find) // after the self-test of confinement
	for _, first := range []struct {
		name string
		verb Verb
	}{{"parse", Find}, {"first", Trace}} {
		b.Run(first.name, func(b *testing.B) {
			for b.Loop() {
				m.Close()
				ask(first.verb)
			}
		})
	}
	for _, change := range []struct{ name, path, added string }{
		{"unchanged", "main.go", "%.0s"},
		{"script", "frontend/src/main.tsx", "const added%s = 1\n"},
		{"body", "internal/i18n/i18n.go", "func added() { _ = %s }\n"},
		{"declaration", "internal/i18n/i18n.go", "func Added%s() {}\n"},
	} {
		b.Run(change.name, func(b *testing.B) {
			original, round := must(os.ReadFile("../../"+change.path)), 0
			edit := func() {
				round++
				tree.changed[change.path] = &fstest.MapFile{Data: fmt.Appendf(original, change.added, strconv.Itoa(round))}
				ask(Trace)
			}
			for edit(); b.Loop(); {
				edit()
			}
		})
	}
}
