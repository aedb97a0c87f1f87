package engine

import (
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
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
		t.Errorf("this release has no stored data folder; docs/data.md says how to add it: %v", err)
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
	note("vault")(w.services.Journal.Items())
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
			wantWithin(t, place+"."+name, want[name], fields[name])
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

// recordRelease uses every feature that stores something. A new one belongs here, and in [world.see].
func recordRelease(t *testing.T) {
	r := release{Times: map[string]time.Time{}, Original: files{
		"notes.txt": "Buy tea.\n", "Résumé.txt": "Baker.\n", "old/a.txt": "A", "old/deep/b.txt": "B", "old/empty/": "", "kept.txt": "Kept.",
	}}
	w := newWorld(t, nil)
	must(t, os.Mkdir(recordedWork, 0o700))
	defer os.RemoveAll(recordedWork) //nolint:errcheck // the next recording says so
	w.work, w.options.Folders = recordedWork, []string{recordedWork}
	disktest.Write(t, w.work, r.Original)

	w.in(protocol.ModeAsk).replay(nil, call("file_read", args{"path": "notes.txt"}),
		call("file_edit", args{"path": "notes.txt", "old": "tea", "new": "coffee"}), move("Résumé.txt", "Papers/Résumé.txt"),
		call("fs_delete", args{"path": "old"}), "Tidied.")
	tidied := w.ask(approve, approve, approve)
	undone := w.replay(nil, write("draft.txt", "A draft."), "Written.").askIn(tidied.Conversation, approve)
	_, err := w.Undo(undone.Task)
	must(t, err)
	r.Redo, r.Undo = []string{undone.Task}, []string{undone.Task, tidied.Task}
	w.replay(nil, call("fs_delete", args{"path": "kept.txt"})).ask(answer(protocol.DecisionReject))
	recordLongJob(w)
	recordBranches(w)
	r.Undo = append([]string{recordOfficeWork(w)}, r.Undo...)
	r.Undo = append([]string{recordCommands(w)}, r.Undo...)
	r.Undo = append(recordLibrary(w), r.Undo...)
	w.remind(48*time.Hour, "FREQ=WEEKLY")
	w.remind(time.Minute, "")
	equal(t, 1, len(w.after(2*time.Minute)))

	_, err = config.Update(w.home, func(s *config.Settings) error {
		s.Preferences.Theme, s.Preferences.Welcomed, s.Preferences.CardSeconds = protocol.ThemeDark, true, 90
		s.Server.BaseURL, s.Server.Model, s.Folders = storedServer, "small", []string{w.work}
		s.Server.Effort, s.Server.Window, s.Server.Profile, s.Server.Adapters = protocol.EffortLow, 8000, protocol.ProfileSix, true
		other := protocol.Server{BaseURL: storedServer, Model: "large", API: protocol.APIChat}
		s.Fallbacks = []protocol.Fallback{{Server: other, AllowCloud: true}}
		s.Vision, s.Preferences.Caps = protocol.Vision{Server: &other, Blind: []string{"small"}}, protocol.Caps{Task: 0.5, Day: 2}
		s.Earlier, s.ToolsOff, s.Preferences.Language = []protocol.Server{other}, []string{"notification_send"}, protocol.LanguageEnglish
		s.CommandRules = []protocol.CommandRule{touching(protocol.TierAsked)}
		s.SkillsOff, s.Trusted = []string{"sort-photos"}, []string{w.work}
		s.SearchModels = protocol.SearchModels{Choice: protocol.SearchMultilingual}
		s.Prices = []config.Price{{ModelID: storedModel, Price: protocol.Price{Input: 1, Output: 4}}}
		return nil
	})
	must(t, err)
	_, err = config.SaveKey(w.home, storedServer, apiKey)
	must(t, err)
	r.Seen = w.see()

	folder, home := thisRelease(t), w.home
	must(t, errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o777)))
	_, err = w.BackUp(t.Context(), filepath.Join(folder, "backup.tar.gz"), nil)
	must(t, err)
	w.close()
	r.keep(t, home, folder, "data/")
	r.keep(t, w.work, folder, "work/")
	text, err := json.MarshalIndent(r, "", " ")
	must(t, errors.Join(err, os.WriteFile(filepath.Join(folder, "release.json"), append(text, '\n'), 0o666)))
}

var storedModel = protocol.ModelID{Host: "models.invalid", Model: "small"}

// recordLongJob stores an image, a plan, a question, a subtask and spending, and a snapshot that holds messages.
func recordLongJob(w *world) {
	w.replay(nil, plan(args{"do": "Ask"}, args{"do": "Look", "if": "asked"}), whichYear,
		call("dispatch_task", args{"tasks": []args{{"goal": "Count"}}}), "There are two.")
	images := w.attach(1)
	first := w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Text: "Plan it.", Strategy: protocol.StrategyPlan, Images: images})
	}, reply("2025"))
	w.options.Folders = []string{w.path("Papers"), w.work}
	w.replay(nil, endStep("done"), "Looked.").follow(func() (protocol.Started, error) { return w.Resume(first.Task) })
	w.options.Folders = []string{w.work}
	task, err := w.ledger.Find(first.Task)
	must(w, err)
	must(w, w.ledger.Book(task, protocol.Share{ModelID: storedModel, Usage: protocol.Usage{InputTokens: 900, CachedTokens: 400, Cost: 0.25}}, true))
	must(w, task.Sending(storedModel.Host))
}

// recordBranches stores an assistant, an attached file, a surface with its answer, a prototype, a checkpoint and a branch.
func recordBranches(w *world) {
	clerk, err := w.SaveAssistant(protocol.Assistant{Name: "Clerk", Instructions: "Be brief."})
	must(w, err)
	w.replay(nil, drawNoteForm, call("preview_ui", args{"name": "Home", "html": "<p>Hello"}), "Drawn.", "Saved.", "Hello.")
	first := w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Text: "Draw it.", Assistant: clerk.ID, Files: []string{w.path("kept.txt")}})
	})
	second := w.follow(func() (protocol.Started, error) { return w.Press(saveNote(first.Conversation, 1)) })
	must(w, w.NameCheckpoint(second.Task, "Saved"))
	must(w, w.GoBack(first.Task))
	w.askIn(first.Conversation)
	must(w, w.Amend(first.Conversation, protocol.Amendment{Title: new("A form"), Pinned: new(true)}))
}

// recordOfficeWork stores a query's result, a reading of two files, a card with a preview and a streamed write.
func recordOfficeWork(w *world) (task string) {
	query := args{"files": []string{"a.csv"}, "sql": "SELECT sum(cost) AS cost FROM t1"}
	saving := args{"files": query["files"], "sql": query["sql"], "to": "sum.xlsx"}
	r := w.replay(nil, write("a.csv", "item,cost\nTea,2\n"), call("table_query", query), call("table_save", saving),
		call("document_compare", args{"old": "notes.txt", "new": "kept.txt"}),
		call("zip_create", args{"paths": []string{"a.csv"}, "to": "a.zip"}), "Packed.").ask(approve, approve, approve)
	equal(w, slices.Repeat([]protocol.Outcome{protocol.OutcomeDone}, 5), r.outcomes())
	return r.Task
}

// recordCommands stores a script's change set, and a command with its folder, its snapshot and what it changed.
func recordCommands(w *world) (task string) {
	r := w.replay(nil, call("code_interpreter", args{"language": "javascript", "code": `fs.writeFileSync("n.txt", "1")`}),
		command("rm kept.txt; echo 2 > n.txt; mkdir logs; mv notes.txt logs; cd logs; ls"), "Ran.").ask(approve, approve)
	equal(w, slices.Repeat([]protocol.Outcome{protocol.OutcomeDone}, 2), r.outcomes())
	return r.Task
}

// recordLibrary stores collections with their index, facts with an earlier version, and wiki pages by a task and by hand.
func recordLibrary(w *world) (tasks []string) {
	r := w.replay(nil, call("knowledge_ingest", args{"collection": "Notes", "title": "Gate", "text": "The gate opens at six."}),
		call("user_memory_store", args{"text": "I keep bees."}),
		call("viking_write_l2", args{"path": "viking://home/boiler.md", "content": "# Boiler\n\nServiced in May.\n"}),
		call("knowledge_search", args{"query": "gate"}), "Kept.").ask(approve, approve, approve)
	equal(w, slices.Repeat([]protocol.Outcome{protocol.OutcomeDone}, 4), r.outcomes())
	must(w, w.AddToCollection("Papers", []protocol.CollectionSource{{Kind: protocol.SourceFolder, Address: w.work}}))
	must(w, w.PauseCollection("Papers", true))
	fact, err := w.WriteFact("", "I live in Leeds.")
	must(w, err)
	_, err = w.WriteFact(fact, "I live in York.")
	must(w, err)
	edit, err := w.SaveWikiPage(protocol.WikiEdit{Address: "viking://home/garden.md", Text: "# Garden\n"})
	must(w, err)
	return []string{edit.Task, r.Task}
}

func (r release) keep(t *testing.T, from, folder, part string) {
	must(t, os.CopyFS(filepath.Join(folder, part), os.DirFS(from)))
	must(t, fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		if filepath.Ext(name) == ".lock" {
			return os.Remove(filepath.Join(folder, part, name))
		} else if entry.IsDir() {
			name += "/"
		}
		r.Times[part+name] = info.ModTime().UTC()
		return nil
	}))
}
