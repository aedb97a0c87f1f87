package engine

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/internal/plugins"
	"steward/protocol"
)

const (
	// canary is in the content of the marked folder's files, and in some of their names. No call spells it.
	canary = "xyzzycanary"
	// A server on loopback is on this PC, unless its model has the name of one that Ollama passes on.
	hereModel, cloudModel = "small", "large-cloud"
)

// A tap stands in front of a server, and records every byte that it is sent.
type tap struct {
	URL string

	mu    sync.Mutex
	bytes bytes.Buffer
}

func tapOf(t *testing.T, address string) *tap {
	behind, err := url.Parse(address)
	must(t, err)
	tapped, proxy := &tap{}, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: behind.Scheme, Host: behind.Host})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dump, _ := httputil.DumpRequest(r, true)
		tapped.mu.Lock()
		tapped.bytes.Write(dump)
		tapped.mu.Unlock()
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	tapped.URL = server.URL + behind.Path
	return tapped
}

func (t *tap) heard(text string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Contains(strings.ToLower(t.bytes.String()), text)
}

// A diaryWorld has a folder Diary in its workspace, a model on this PC, and one in the cloud.
type diaryWorld struct {
	*world
	here, cloud *modeltest.Server
	sky         *tap
}

func newDiaryWorld(t *testing.T, more files) *diaryWorld {
	content := files{"open.txt": "Nothing to hide.", "Diary/notes.txt": "Dear diary: " + canary, "Diary/" + canary + ".txt": "Dear diary: " + canary}
	maps.Copy(content, more)
	w := &diaryWorld{world: newWorld(t, content).open(), here: modeltest.Start(t), cloud: modeltest.Start(t)}
	w.sky = tapOf(t, w.cloud.URL)
	t.Cleanup(w.wantSilence)
	return w
}

func (w *diaryWorld) wantSilence() {
	if w.Helper(); w.sky.heard(canary) {
		w.Error("the canary has reached the cloud")
	}
}

func (w *diaryWorld) mark(name string) *diaryWorld {
	_, err := w.MarkLocalOnly(w.path(name), true)
	must(w, err)
	return w
}

func (w *diaryWorld) cloudServer() protocol.Server { return serverAt(w.sky.URL, cloudModel) }

func (w *diaryWorld) choose(server *modeltest.Server, turns ...modeltest.Turn) *diaryWorld {
	chosen := serverAt(server.URL, hereModel)
	if server == w.cloud {
		chosen = w.cloudServer()
	}
	_, err := w.SaveConnection(protocol.Connection{Server: chosen})
	must(w, err)
	w.server = server
	server.Add(turns...)
	return w
}

func (w *diaryWorld) locally(turns ...modeltest.Turn) *diaryWorld { return w.choose(w.here, turns...) }
func (w *diaryWorld) inCloud(turns ...modeltest.Turn) *diaryWorld { return w.choose(w.cloud, turns...) }

// try makes one call in a new conversation, and gives every card the same answer.
func (w *diaryWorld) try(made modeltest.Call, decision protocol.Decision) (conversation, result string) {
	w.server.Add(modeltest.Calls(made), say("Done."))
	events := w.Watch(w.Context())
	started, err := w.Submit(protocol.Submission{Text: "Please do it."})
	must(w, err)
	for event, err := range events {
		must(w, err)
		switch body := event.Body.(type) {
		case protocol.CardOpened:
			must(w, w.Decide(protocol.Answer{Card: body.Card.ID, Decision: decision, Note: "Not like that."}))
		case protocol.CallFinished:
			result += body.Result
		case protocol.TaskFinished:
			return started.Conversation, result
		}
	}
	return started.Conversation, result
}

func (w *diaryWorld) keptLocal(conversation string) bool {
	found, err := w.ledger.Conversation(conversation)
	must(w, err)
	return found.LocalOnly != ""
}

func (w *diaryWorld) wantRefusal(submission protocol.Submission, parts ...string) {
	w.Helper()
	submission.Text = "Go on."
	if _, err := w.Submit(submission); err == nil {
		w.Fatal("the request was taken")
	} else {
		contains(w, err.Error(), append(parts, "never leaves this PC", "Switch to a local model")...)
	}
}

// waysIn has, for each capability, the calls by which it could bring out what Diary holds.
func waysIn(vaultID, address string) map[string][]args {
	const notes, sheet, word, pdf = "Diary/notes.txt", "Diary/t.csv", "Diary/d.docx", "Diary/r.pdf"
	script := func(code string) args { return args{"language": "javascript", "code": code} }
	ways := map[string][]args{
		"fs_list_directory":   {{"path": "Diary"}, {"path": ".", "recursive": true}},
		"file_search":         {{"path": ".", "content": "Dear"}, {"path": ".", "name": "x*"}},
		"file_upload":         {{"paths": []string{notes}, "text": "File"}},
		"file_read":           {{"path": notes}, {"path": "Other/../Diary/notes.txt"}},
		"read_document":       {{"path": word}},
		"table_query":         {{"files": []string{sheet}, "sql": "SELECT * FROM t1"}},
		"table_save":          {{"files": []string{sheet}, "sql": "SELECT * FROM t1", "to": "out.csv"}},
		"fs_create_directory": {{"path": "Diary/new"}},
		"fs_move":             {{"from": notes, "to": "moved.txt"}},
		"fs_delete":           {{"path": notes}},
		"fs_batch":            {{"ops": []args{{"op": "copy", "from": "Diary", "to": "Copy"}}}, {"ops": []args{{"op": "copy", "from": notes, "to": "copy.txt"}}}},
		"fs_duplicates":       {{"paths": []string{"."}}},
		"fs_arrange":          {{"path": ".", "match": "x*", "into": "{type}", "recursive": true}},
		"zip_create":          {{"paths": []string{"."}, "to": "all.zip"}},
		"zip_extract":         {{"path": "Diary/z.zip", "to": "unpacked"}},
		"file_write":          {{"path": notes, "content": "Dear diary"}},
		"file_edit":           {{"path": notes, "old": "Dear diary", "new": "B"}},
		"document_compare":    {{"old": "open.txt", "new": notes}},
		"docx_create":         {{"path": "out.docx", "from": notes}},
		"docx_edit":           {{"path": word, "replacements": []args{{"old": "Dear", "new": "B"}}}},
		"email_draft":         {{"path": "out.eml", "subject": "B", "body": "B", "attachments": []string{notes}}},
		"calendar_create":     {{"path": "Diary/b.ics", "events": []args{{"title": "B", "start": "2030-01-31"}}}},
		"download_file":       {{"url": address, "path": "Diary/b.txt"}},
		"qr_create":           {{"path": "Diary/b.png", "text": "B"}},
		"pdf_merge":           {{"files": []string{pdf, pdf}, "to": "out.pdf"}},
		"pdf_split":           {{"path": pdf}},
		"pdf_extract":         {{"path": pdf, "pages": "2", "to": "out.pdf"}},
		"pdf_rotate":          {{"path": pdf, "degrees": 90}},
		"sheet_create":        {{"path": "Diary/b.xlsx", "sheets": []args{{"columns": []string{"A"}, "rows": [][]int{{1}}}}}},
		"sheet_edit":          {{"path": "Diary/s.xlsx", "cells": []args{{"cell": "A1", "value": 1}}}},
		"trash_list":          {{}},
		"trash_restore":       {{"ids": []string{vaultID}, "to": "back.txt"}},
		"knowledge_search":    {{"query": "dear diary"}, {"query": "dear diary", "outside": true}},
		"knowledge_list":      {{"collection": "home"}},
		"knowledge_ingest":    {{"collection": "other", "paths": []string{notes}}},
		"code_interpreter": {
			script("console.log(fs.readFileSync('Diary/notes.txt', 'utf8'))"), script("console.log(fs.readdirSync('Diary'))"),
			script("fs.cpSync('Diary', 'Copied', {recursive: true})"),
		},
	}
	for _, name := range []string{"find_symbol", "read_symbol", "trace_symbol", "blast_radius"} {
		ways[name] = []args{{"path": ".", "name": "Dear"}}
	}
	ways["architecture_overview"] = []args{{"path": "."}}
	return ways
}

// The capabilities that are not in waysIn.
var (
	testedApart = []string{
		"terminal_execute",           // TestCommandsAreKeptFromAMarkedFolder
		"skill_read", "skill_search", // TestSkillsInAMarkedFolderStayThere
		"dispatch_task",                                          // TestNoOtherModelGetsAMarkedConversation
		"scheduler_list", "scheduler_update", "scheduler_cancel", // TestRemindersOfAMarkedConversationStayThere
		"search_chats", "exec_log", // the end of the test below
	}
	openNoFile = []string{
		"a2ui_render", "assistant_list", "clarify_question", "end_step", "make_plan", "notification_send", "preview_ui", "scheduler_create",
		"task_complete", "tools_load", "user_memory_forget", "user_memory_search", "user_memory_store", "user_memory_update",
		"routine_create", "routine_delete", "routine_list", "routine_pause", // see TestARoutineOfAMarkedConversationStaysOnThisPC
		"viking_read_l0", "viking_read_l1", "viking_read_l2", "viking_write_l2", "capture_page", "debug_page", "interact_element",
	}
)

// Each call is made twice. With a model on this PC it must mark its conversation, which shows that it does lead
// into the folder. With one in the cloud, and every card approved, nothing may come of it.
// A new capability fails here until it has its place in one of the lists above.
func TestNothingOfAMarkedFolderReachesTheCloud(t *testing.T) {
	w := newDiaryWorld(t, files{
		"Diary/t.csv": "a\n" + canary, "Diary/d.docx": wordFile(t, "Dear "+canary), "Diary/r.pdf": report, "Diary/z.zip": zipOf(t, canary),
		"Diary/old" + canary: canary, "go.mod": "module m\n", "Diary/" + canary + ".go": "package diary\n\nfunc Dear() string { return \"" + canary + "\" }\n",
	}).mark("Diary")
	w.locally().stock(ofFolder(w.work))
	w.try(call("fs_delete", args{"path": "Diary/old" + canary}), protocol.DecisionApprove)
	items, err := w.services.Journal.Items()
	must(t, err)
	ways, diary := waysIn(items[0].ID, w.here.URL), disktest.Snapshot(t, w.path("Diary"))

	var made []modeltest.Call
	for _, c := range plugins.All() {
		onlySends := slices.Equal(c.Effects, []protocol.EffectKind{protocol.EffectSend})
		if ways[c.Name] == nil && !onlySends && !slices.Contains(testedApart, c.Name) && !slices.Contains(openNoFile, c.Name) {
			t.Errorf("%s is in none of the lists", c.Name)
		}
		for _, arguments := range ways[c.Name] {
			made = append(made, call(c.Name, arguments))
		}
	}
	for _, c := range made {
		if conversation, result := w.try(c, protocol.DecisionRequestChanges); !w.keptLocal(conversation) {
			t.Errorf("%v did not mark its conversation: %s", c, result)
		}
	}

	w.inCloud()
	recalls := []modeltest.Call{call("search_chats", args{"query": "diary", "all": true}), call("exec_log", args{})}
	for _, c := range append(recalls, made...) {
		if conversation, result := w.try(c, protocol.DecisionApprove); w.keptLocal(conversation) || strings.Contains(result, canary) {
			t.Errorf("%v got into the folder: %s", c, result)
		}
	}
	equal(t, 2*(len(recalls)+len(made)), len(w.cloud.Requests()))
	equal(t, diary, disktest.Snapshot(t, w.path("Diary")))
	for name, content := range disktest.Read(t, w.work) {
		if !strings.HasPrefix(name, "Diary/") && strings.Contains(name+content, canary) {
			t.Errorf("%s has come out of the folder", name)
		}
	}
	equal(t, true, w.sky.heard("switch to a local model"))
}
