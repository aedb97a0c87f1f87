package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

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
	r.Undo = append([]string{recordSends(w)}, r.Undo...)
	r.Undo = append(recordRoutines(w), r.Undo...)
	w.remind(48*time.Hour, "FREQ=WEEKLY")
	w.remind(time.Minute, "")
	before := len(w.notified())
	equal(t, before+1, len(w.after(2*time.Minute)))
	recordReminders(w)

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
		s.Browser, s.WebSearch = protocol.BrowserSettings{Attach: true}, protocol.WebSearch{Service: "searxng", URL: "http://search.invalid"}
		s.AllowedHosts = []string{"nas.invalid:8080"}
		s.Preferences.HideThinking, s.Preferences.HideFollowUps = true, true
		s.Voice.Dictation = protocol.DictationSettings{Endpoint: protocol.AudioEndpoint{BaseURL: storedServer, Model: "ears"}, Language: "en"}
		s.Voice.Speech = protocol.SpeechSettings{Endpoint: protocol.AudioEndpoint{BaseURL: storedServer}, Voice: "low", Speed: 1.25}
		s.Background = config.Background{QuitOnClose: true, Explained: true, Hotkey: "off"}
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

// recordSends stores a page that was read, a download, an MCP server with a grant, and a conversation that stays on this PC.
func recordSends(w *world) (task string) {
	site := httptest.NewServer(http.HandlerFunc(func(to http.ResponseWriter, _ *http.Request) { fmt.Fprint(to, "Tea costs 7.") }))
	notes := httptest.NewServer(mcptest.New().Handler())
	w.options.AllowedHosts = []string{site.Listener.Addr().String()}
	_, err := w.AddMCP(mcptest.Paste("notes", args{"url": notes.URL}))
	must(w, err)
	r := w.replay(nil, call("mcp_notes_echo", args{"text": "tea"}), call("fetch_url", args{"url": site.URL, "body": "an order"}),
		call("download_file", args{"url": site.URL, "path": "prices.txt"}), "Fetched.").ask(answer(protocol.DecisionAllowTool), approve, approve)
	equal(w, slices.Repeat([]protocol.Outcome{protocol.OutcomeDone}, 3), r.outcomes())
	_, err = w.MarkLocalOnly(w.path("Papers"), true)
	must(w, err)
	w.replay(nil, call("file_read", args{"path": "Papers/Résumé.txt"}), "A baker.").ask()
	site.Close() // the clock stands still while anything listens
	notes.Close()
	return r.Task
}

// recordRoutines stores a routine by chat and a paused one by hand, a run, and a conversation that brainstorms.
func recordRoutines(w *world) (tasks []string) {
	job := w.replay(nil, write("Log/1.txt", "One."), "Logged.").ask(approve)
	weekly := args{"name": "Log", "at": "2100-01-01T17:00", "repeat": "FREQ=WEEKLY", "zone": "Europe/London"}
	made := w.replay(nil, call("routine_create", weekly), "Weekly.").askIn(job.Conversation, approve)
	equal(w, []protocol.Outcome{protocol.OutcomeDone}, made.outcomes())
	watching, err := w.ProposeRoutine(job.Task)
	must(w, err)
	watching.Trigger = protocol.Trigger{Folder: w.path("Log"), Patterns: []string{"*.pdf"}}
	watching, err = w.SaveRoutine(watching)
	must(w, err)
	ran := w.replay(nil, write("Log/2.txt", "Two."), "Logged.").follow(func() (protocol.Started, error) {
		return w.RunRoutine(watching.ID, protocol.Cause{})
	})
	equal(w, []protocol.Outcome{protocol.OutcomeDone}, ran.outcomes())
	must(w, w.PauseRoutine(watching.ID, true))
	must(w, w.Amend(job.Conversation, protocol.Amendment{Brainstorm: new(true)}))
	return []string{ran.Task, made.Task, job.Task}
}

// recordReminders stores a reminder by hand in a zone, one that a task changed, one that is cancelled, and a snooze.
func recordReminders(w *world) {
	var ids []string
	for _, at := range []string{"2100-01-31T09:00", "2100-02-01T09:00", time.Now().Add(time.Minute).Format(time.RFC3339)} {
		stored, err := w.SaveReminder(protocol.ReminderDraft{Message: "Rent", At: at, Repeat: "FREQ=MONTHLY", Zone: "Asia/Shanghai"})
		must(w, err)
		ids = append(ids, stored.ID)
	}
	must(w, w.CancelReminder(ids[1]))
	w.after(2 * time.Minute)
	alarms, err := w.services.Reminders.Alarms()
	must(w, err)
	must(w, w.SnoozeAlarm(alarms[len(alarms)-1].ID, 24*60))
	changed := w.in(protocol.ModeAsk).replay(nil, call("scheduler_update", args{"id": ids[0], "message": "Pay the rent"}), "Changed.").ask(approve)
	equal(w, []protocol.Outcome{protocol.OutcomeDone}, changed.outcomes())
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
