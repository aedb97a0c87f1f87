package trigger

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"steward/internal/changeset"
	"steward/internal/disktest"
	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/internal/store/storetest"
	"steward/protocol"
)

func TestMain(m *testing.M) {
	if disktest.UnderWine() { // which gives a folder's last change as its creation
		folderID = func(real string) string {
			id := pathguard.FolderID(real)
			return id[:max(strings.LastIndex(id, ":"), 0)]
		}
	}
	m.Run()
}

// A world is a real data folder and journal, with a clock that the test moves and a host whose runs do nothing.
type world struct {
	*testing.T
	*Triggers
	home, root string
	clock      time.Time

	mu       sync.Mutex
	routines []protocol.Routine
	runs     map[string][]protocol.RoutineRun
	// refusal is what Start returns, and starting is called before and after a run has started.
	refusal  error
	starting func(started bool)
	revoked  error
	// heard has a line for each run that the test has yet to check, and news a token after one or after a change.
	heard []string
	news  chan struct{}
}

func newWorld(t *testing.T) *world {
	t.Helper()
	root, err := pathguard.Real(t.TempDir())
	must(t, err)
	w := &world{
		T: t, root: root, home: storetest.Home(t), clock: time.Date(2030, 3, 1, 8, 0, 0, 0, time.UTC),
		runs: map[string][]protocol.RoutineRun{}, starting: func(bool) {}, news: make(chan struct{}, 1),
	}
	db, err := store.Open(w.home)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	journal, err := changeset.NewJournal(db, w.home)
	must(t, err)
	w.Triggers = &Triggers{db: db, journal: journal}
	w.restart()
	return w
}

// process returns the triggers as another process has them.
func (w *world) process() *Triggers {
	t := New(w, w.db, w.journal, w.home, func() time.Time { return w.clock })
	t.now = t.clock
	w.Cleanup(func() { t.dismissAllBut(nil) })
	return t
}

func (w *world) restart() { w.Triggers = w.process() }

func (w *world) Routines() ([]protocol.Routine, error) { return slices.Clone(w.routines), nil }

func (w *world) Runs(id string) ([]protocol.RoutineRun, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.runs[id], nil
}

func (w *world) Start(id string, cause protocol.Cause) error {
	if w.refusal != nil {
		return w.refusal
	}
	w.starting(false)
	words := []string{id + ":"}
	for _, path := range cause.Files {
		words = append(words, filepath.Base(path))
	}
	if !cause.Due.IsZero() {
		words = append(words, cause.Due.UTC().Format("Jan 2 15:04"))
	}
	if cause.Late {
		words = append(words, "late")
	}
	if cause.More > 0 {
		words = append(words, fmt.Sprint("+", cause.More))
	}
	w.mu.Lock()
	w.runs[id] = append([]protocol.RoutineRun{{Task: store.NewID(), Cause: cause}}, w.runs[id]...)
	w.heard = append(w.heard, strings.Join(words, " "))
	w.mu.Unlock()
	w.Changed()
	w.starting(true)
	return nil
}

func (w *world) Folder(r protocol.Routine) (string, error) { return r.Trigger.Folder, w.revoked }

func (w *world) IsRun(task string) bool { return strings.HasPrefix(task, "run") }

func (w *world) Changed() {
	select {
	case w.news <- struct{}{}:
	default:
	}
}

func (w *world) add(id string, trigger protocol.Trigger) {
	w.Helper()
	_, err := w.db.Exec(`INSERT INTO routines (id, routine) VALUES (?, '{}')`, id)
	must(w.T, err)
	w.routines = append(w.routines, protocol.Routine{ID: id, Trigger: trigger, Since: w.clock})
	must(w.T, w.Arm(w.routines[len(w.routines)-1]))
}

// watch adds a routine that is named as its folder.
func (w *world) watch(folder string, patterns ...string) {
	w.Helper()
	must(w.T, os.MkdirAll(w.path(folder), 0o700))
	w.add(folder, protocol.Trigger{Folder: w.path(folder), Patterns: patterns})
}

// pause pauses or resumes the first routine.
func (w *world) pause(paused bool) {
	if w.routines[0].Paused = paused; !paused {
		w.routines[0].Since = w.clock
	}
	must(w.T, w.Arm(w.routines[0]))
}

func (w *world) first() protocol.Routine {
	r := w.routines[0]
	must(w.T, w.Describe(&r))
	return r
}

func (w *world) path(name string) string { return filepath.Join(w.root, name) }

// drop writes files, each with its name in it.
func (w *world) drop(names ...string) {
	w.Helper()
	for _, name := range names {
		w.write(name, name)
	}
}

func (w *world) write(name, content string) {
	w.Helper()
	must(w.T, os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	must(w.T, os.WriteFile(w.path(name), []byte(content), 0o600))
}

func (w *world) rename(from, to string) {
	w.Helper()
	must(w.T, os.Rename(w.path(from), w.path(to)))
}

// apply has a task change files. Those that are named "run…" are routines' runs.
func (w *world) apply(task string, plan func(*changeset.Plan) error) {
	w.Helper()
	p := w.journal.NewPlan()
	must(w.T, plan(p))
	must(w.T, w.journal.Apply(w.Context(), task, "approval", p.Changes()))
}

func (w *world) move(task, from, to string) {
	w.Helper()
	w.apply(task, func(p *changeset.Plan) error { return p.Move(w.path(from), w.path(to)) })
}

// glance has each folder listed once.
func (w *world) glance() agenda {
	w.Wake()
	w.round(w.Context())
	w.clock = w.clock.Add(w.pace.quiet)
	return w.round(w.Context())
}

// settle gives files the time to count as finished, and then wants these runs.
func (w *world) settle(runs ...string) {
	w.Helper()
	for range 3 {
		w.glance()
	}
	w.want(runs...)
}

func (w *world) want(runs ...string) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.heard, runs) {
		w.Fatalf("the runs are %q, want %q", w.heard, runs)
	}
	w.heard = nil
}

var must = disktest.Must
