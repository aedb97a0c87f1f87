package engine

import (
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/store"
	"steward/protocol"
)

var record = flag.Bool("record", false, "store the data folder of the release that wails.json names")

const (
	releases = "testdata/releases"
	// recordedWork is where the user's files were when a release was recorded.
	recordedWork = "/tmp/steward-release"
	storedServer = "http://models.invalid/v1"
)

// A release is what a recorded data folder must go on giving. Never change what it means: add to it.
type release struct {
	// Times has every file and folder that was stored, since git keeps neither times nor empty folders.
	Times map[string]time.Time
	// Seen is what [world.see] gave.
	Seen any
	// Redoing the tasks in Redo and then undoing those in Undo gives the user's files as in Original.
	Redo, Undo []string
	Original   files
}

// The clock of these tests starts in 2000, so the vault never ages and reminders stay pending.
func TestEveryReleaseOpensWhole(t *testing.T) {
	if *record {
		synctest.Test(t, recordRelease)
	}
	if _, err := os.Stat(thisRelease(t)); err != nil {
		t.Errorf("this release has no stored data folder; docs/architecture.md says how to add it: %v", err)
	}
	folders, err := filepath.Glob(releases + "/*.*.*")
	must(t, err)
	for _, folder := range folders {
		for _, form := range []string{"folder", "backup"} {
			t.Run(filepath.Base(folder)+"/"+form, func(t *testing.T) {
				if form == "backup" && runtime.GOOS == "windows" {
					t.Skip("its settings name folders as Linux does")
				}
				synctest.Test(t, func(t *testing.T) { openRelease(t, folder, form == "backup") })
			})
		}
	}
}

func thisRelease(t *testing.T) string {
	var project struct {
		Info struct{ ProductVersion string }
	}
	text, err := os.ReadFile("../../wails.json")
	must(t, errors.Join(err, json.Unmarshal(text, &project)))
	return filepath.Join(releases, project.Info.ProductVersion)
}

func openRelease(t *testing.T, folder string, fromBackup bool) {
	time.Sleep(time.Hour)
	w := newWorld(t, nil)
	home := os.Getenv("STEWARD_HOME")
	text, err := os.ReadFile(filepath.Join(folder, "release.json"))
	must(t, err)
	var r release
	must(t, json.Unmarshal([]byte(w.relocate(string(text))), &r))
	r.unpack(t, folder, "work/", w.work)
	if fromBackup {
		_, err := Restore(t.Context(), filepath.Join(folder, "backup.tar.gz"), nil)
		must(t, err)
	} else {
		r.unpack(t, folder, "data/", home)
		key, _, err := config.Key(home, storedServer)
		must(t, err)
		equal(t, apiKey, key)
	}
	w.relocateData(home)

	w.in(protocol.ModeSafe).replay(nil, "Still here.")
	must(t, w.db.Check())
	wantWithin(t, "seen", r.Seen, w.see())
	for _, task := range r.Redo {
		_, err := w.Redo(task)
		must(t, err)
	}
	for _, task := range r.Undo {
		_, err := w.Undo(task)
		must(t, err)
	}
	w.wantDisk(r.Original)
	conversations, err := w.Conversations()
	must(t, err)
	for _, c := range conversations { // each stored request can be found
		first := w.branch(c.ID)[0]
		contains(t, strings.Join(w.found(first), "\n"), "request: "+first)
	}
	// And each task's messages begin with its own request, so that it can be revised.
	astray, err := store.All(w.db, store.One[string], `SELECT id FROM tasks WHERE started ->> 'resumes' IS NULL AND NOT coalesce(
		(SELECT instr(message ->> 'text', started ->> 'request') FROM messages WHERE task = tasks.id ORDER BY n LIMIT 1), 0)`)
	must(t, err)
	equal(t, []string{}, astray)
	w.wantEnd(w.askIn(conversations[0].ID), protocol.StateCompleted, "")
}

// see returns, as plain JSON values, all that the engine can tell of what is stored.
func (w *world) see() (seen any) {
	all := map[string]any{}
	note := func(name string) func(any, error) {
		return func(value any, err error) {
			must(w, err)
			all[name] = value
		}
	}
	note("settings")(config.Load(w.home))
	note("assistants")(config.Assistants(w.home))
	note("alarms")(w.services.Reminders.Alarms())
	reminders, err := w.Reminders()
	note("reminders")([]any{reminders.Upcoming, reminders.Past}, err)
	routines, err := w.routines.All()
	for _, routine := range routines {
		routine.Paused, routine.PausedBecause = routine.Paused && routine.PausedBecause == "", "" // a restore pauses the others
		note("routine "+routine.ID)(routine, err)
		note("runs of " + routine.ID)(w.RoutineRuns(routine.ID, 10))
	}
	note("vault")(w.services.Journal.Items())
	servers, err := w.MCPServers()
	for _, server := range servers {
		note("server "+server.Name)(server.Launch, err)
		for _, tool := range server.Tools {
			if tool.Granted != nil { // the others are a cache
				note("grant of "+tool.Alias)(tool.Granted, nil)
			}
		}
	}
	note("memory")(w.Memory(w.Context(), ""))
	pages, err := w.Wiki()
	note("wiki")(pages, err)
	for _, page := range pages {
		note("page " + page.Address)(w.WikiPage(page.Address))
	}
	collections, err := w.library.Defined()
	must(w, err)
	for _, c := range collections {
		note("collection "+c.Name)([]any{c.Extras, c.Paused}, nil)
		for _, source := range c.Sources {
			note("source " + source.Address)(w.library.Source(c.Name, source.Address))
		}
	}
	conversations, err := w.Conversations()
	note("conversations")(conversations, err)
	for _, c := range conversations {
		events, err := w.Events(c.ID, 0)
		note("events of "+c.ID)(events, err)
		note("outline of " + c.ID)(w.Outline(c.ID))
		note("surfaces of " + c.ID)(w.ledger.Surfaces(c.ID))
		for _, event := range events {
			task, err := w.ledger.Find(event.Task)
			note("task "+event.Task)([]any{task.Job, task.State(), task.Undone(), task.Usage()}, err)
			note("messages of " + c.ID)(task.History())
			var snapshot any
			recent, err := task.Recent(&snapshot)
			note("snapshot of "+c.ID)([]any{snapshot, recent}, err)
			note("plan before " + task.ID)(task.ResumedPlan())
			note("spending of " + task.ID)(task.Shares())
			note("recipients of " + task.ID)(task.Recipients())
			for _, image := range task.Started.Images {
				note("preview " + image.ID)(w.Preview(image.ID))
			}
			note("groups of " + c.ID)(task.Groups())
			note("shell folder of " + c.ID)(task.ShellFolder())
			note("calls of " + task.ID)(task.Calls())
			if decided, ok := event.Body.(protocol.CardDecided); ok && decided.Decision.Approves() {
				note("approval " + decided.Card)(task.Approval(decided.Card))
			}
			changes, err := w.Changes(task.ID)
			for i, change := range changes {
				if change.Address != "" { // the wiki is wherever the data is
					changes[i].Path = filepath.ToSlash(strings.TrimPrefix(change.Path, w.home))
				}
			}
			note("changes of "+task.ID)(changes, err)
			note("reminders of " + task.ID)(w.PendingReminders(task.ID))
		}
	}
	text, err := json.Marshal(all)
	must(w, errors.Join(err, json.Unmarshal(text, &seen)))
	return seen
}

// wantWithin lets a later release add fields, and spell a time in another zone, and nothing else.
func wantWithin(t *testing.T, place string, want, got any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name := range want {
			if name != "words" || want["repeat"] == nil { // a rule's words name its zone where that is not the PC's
				wantWithin(t, place+"."+name, want[name], fields[name])
			}
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			t.Fatalf("%s has %d items, and had %d", place, len(items), len(want))
		}
		for i := range want {
			wantWithin(t, fmt.Sprint(place, ".", i), want[i], items[i])
		}
	default:
		then, err := time.Parse(time.RFC3339, fmt.Sprint(want))
		now, _ := time.Parse(time.RFC3339, fmt.Sprint(got))
		if want != got && (err != nil || !now.Equal(then)) {
			t.Errorf("%s is %v, and was %v", place, got, want)
		}
	}
}

func (r release) unpack(t *testing.T, folder, part, to string) {
	content := disktest.Read(t, folder)
	for name := range r.Times {
		if below, ok := strings.CutPrefix(name, part); ok {
			disktest.Write(t, to, files{below: content[name]})
		}
	}
	for name, modified := range r.Times {
		if below, ok := strings.CutPrefix(name, part); ok {
			must(t, os.Chtimes(filepath.Join(to, below), modified, modified))
		}
	}
}

var recordedPath = regexp.MustCompile(recordedWork + `[\pL\d./-]*`)

// relocate makes the recorded paths in text, which may be JSON, those of this test's folder.
func (w *world) relocate(text string) string {
	isJSON := json.Valid([]byte(text))
	return recordedPath.ReplaceAllStringFunc(text, func(path string) string {
		if path = w.work + filepath.FromSlash(strings.TrimPrefix(path, recordedWork)); isJSON {
			return strings.ReplaceAll(path, `\`, `\\`)
		}
		return path
	})
}

// relocateData knows no table by name, and does not migrate.
func (w *world) relocateData(home string) {
	disktest.Write(w, home, files{"settings.json": w.relocate(disktest.Read(w, home)["settings.json"])})
	raw, err := sql.Open("sqlite", filepath.Join(home, store.Database))
	must(w, err)
	defer raw.Close()
	db := &store.DB{DB: raw}
	columns, err := store.All(db, func(c *[2]string) []any { return []any{&c[0], &c[1]} },
		`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.type = 'TEXT'`)
	must(w, err)
	for _, c := range columns {
		values, err := store.All(db, store.One[string], fmt.Sprintf(`SELECT %[2]s FROM %[1]s WHERE instr(%[2]s, ?)`, c[0], c[1]), recordedWork)
		must(w, err)
		for _, value := range values {
			_, err := db.Exec(fmt.Sprintf(`PRAGMA synchronous = OFF; UPDATE %[1]s SET %[2]s = ? WHERE %[2]s = ?`, c[0], c[1]), w.relocate(value), value)
			must(w, err)
		}
	}
}
