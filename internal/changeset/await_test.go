package changeset

import (
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"steward/internal/disktest"
	"steward/internal/expect"
)

const origin = "https://ann:secret@files.example/a%0D%0Ab/r.pdf;id=secret?token=secret#secret"

// deliver gives the last of the changes, which is awaited, its content.
func (b bench) deliver(changes []Change, content io.Reader) error {
	file := changes[len(changes)-1]
	arrival, err := b.Receive(b.Context(), content, file.Limit)
	if err != nil {
		return err
	}
	defer arrival.Close()
	arrival.Origin = origin
	return b.Deliver(b.Context(), "task", "approval", changes, file, arrival)
}

func (b bench) await(path string, limit int64) []Change {
	plan := b.NewPlan()
	must(b, plan.Await(b.path(path), limit))
	return plan.Changes()
}

func TestAwaitedFileComesWithItsFolders(t *testing.T) {
	b := newBench(t, files{"a": "A"})
	before := disktest.Snapshot(t, b.root)
	changes := b.await("new/deep/x", 4)
	must(t, b.Apply(t.Context(), "task", "approval", changes))
	expect.Error(t, b.deliver(changes, strings.NewReader("12345")), "larger than 4 B")
	expect.Error(t, b.deliver(changes, io.MultiReader(strings.NewReader("12"), iotest.ErrReader(errors.New("cut")))), "cut")
	expect.Error(t, b.deliver(changes[1:], strings.NewReader("1234")), "changed after the preview") // a folder that no card showed
	b.wantSnapshot(before)

	must(t, b.deliver(changes, strings.NewReader("1234")))
	after := files{"a": "A", "new/deep/x": "1234"}
	b.want(after)
	expect.Error(t, b.deliver(changes, strings.NewReader("5")), "nothing is overwritten")
	must(t, second(b.Undo(t.Context(), "task", AllOrNone)))
	b.wantSnapshot(before)
	must(t, second(b.Redo(t.Context(), "task", AllOrNone)))
	b.want(after)
	if left, _ := filepath.Glob(beside(b.vault, "*.tmp")); left != nil {
		t.Errorf("%s is left", left)
	}
}

func TestNothingBuildsOnAnAwaitedFile(t *testing.T) {
	b := newBench(t, nil)
	for name, then := range map[string]func(*Plan) error{
		"move":        func(p *Plan) error { return p.Move(b.path("new/x"), b.path("y")) },
		"move folder": func(p *Plan) error { return p.Move(b.path("new"), b.path("y")) },
		"copy":        func(p *Plan) error { return p.Copy(b.path("new"), b.path("y")) },
		"delete":      func(p *Plan) error { return p.Trash(b.path("new/x")) },
		"write":       func(p *Plan) error { return p.Write(b.path("new/x"), nil) },
	} {
		t.Run(name, func(t *testing.T) {
			plan := b.NewPlan()
			must(t, plan.Await(b.path("new/x"), 1))
			expect.Error(t, then(plan), "in a later reply")
		})
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestArrivalIsNotHeldInMemory(t *testing.T) {
	const size = 16 << 20
	b := newBench(t, nil)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(t, b.deliver(b.await("x", size), io.LimitReader(zeros{}, size)))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > size/4 {
		t.Errorf("it took %d bytes", used)
	}
}

// With the vault on another volume, undo and redo copy the file.
func TestMarkOfADownloadLasts(t *testing.T) {
	if disktest.UnderWine() {
		t.Skip("Wine has no named streams")
	}
	for name, home := range map[string]func(testing.TB) string{"one volume": func(t testing.TB) string { return disktest.Dir(t, nil) }, "two": otherVolume} {
		t.Run(name, func(t *testing.T) {
			b := benchAt(t, home(t), nil)
			checkMarks(t, filepath.Dir(b.vault), b.root)
			watched := *system
			watched.Rename = func(from, to string) error {
				if !strings.HasSuffix(from, ".old") {
					expect.Equal(t, wantedMark, markOf(t, from)) // before it has any name of the user's
				}
				return system.Rename(from, to)
			}
			b.disk = &watched
			must(t, b.deliver(b.await("x", 1), strings.NewReader("1")))
			b.apply("task", "move x y")
			must(t, second(b.Undo(t.Context(), "task", AllOrNone)))
			must(t, second(b.Redo(t.Context(), "task", AllOrNone)))
			expect.Equal(t, wantedMark, markOf(t, b.path("y")))
		})
	}
}
