package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/embed/embedtest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func readsDiary() modeltest.Turn { return calls("file_read", args{"path": "Diary/notes.txt"}) }

func TestAMarkedConversationStaysOnThisPCForGood(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary")
	clean := w.locally(calls("fs_list_directory", args{"path": "."}), say("One file and a folder.")).ask()
	r := w.locally(readsDiary(), say("It says "+canary)).ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	contains(t, r.calls[0].Result, canary)

	_, err := w.open().MarkLocalOnly(w.path("Diary"), false)
	must(t, err)
	w.inCloud(say("Gladly.")).wantRefusal(protocol.Submission{Conversation: r.Conversation}, "start a new conversation")
	w.wantRefusal(protocol.Submission{Revises: r.Task})
	w.wantEnd(w.askIn(clean.Conversation), protocol.StateCompleted, "")
}

func TestWhatWasReadBeforeTheMarkCounts(t *testing.T) {
	w := newDiaryWorld(t, nil)
	var earlier []string
	for _, c := range []modeltest.Call{
		call("file_read", args{"path": "Diary/notes.txt"}),
		call("file_search", args{"path": ".", "content": "Dear"}),
		call("code_interpreter", args{"language": "javascript", "code": "fs.appendFileSync('open.txt', '!'); console.log(fs.readdirSync('Diary'))"}),
	} {
		conversation, result := w.locally().try(c, protocol.DecisionApprove)
		contains(t, result, canary)
		earlier = append(earlier, conversation)
	}
	clean, _ := w.try(call("file_edit", args{"path": "open.txt", "old": "Nothing", "new": "Little"}), protocol.DecisionApprove)

	w.mark("Diary").inCloud(calls("search_chats", args{"query": "diary", "all": true}), say("Nothing."))
	for _, conversation := range earlier {
		w.wantRefusal(protocol.Submission{Conversation: conversation})
	}
	w.wantEnd(w.askIn(clean), protocol.StateCompleted, "")
}

func TestReadingOnInAWebPageReadsNoFolder(t *testing.T) {
	w, site := newDiaryWorld(t, nil), newWebSite(t)
	w.options.AllowedHosts = []string{site.host}
	w.open()
	r := w.locally(site.fetch("/long"), site.fetch("/long", "offset", 5), say("Read.")).ask()
	equal(t, []protocol.Outcome{protocol.OutcomeDone, protocol.OutcomeDone}, r.outcomes())
	w.wantEnd(w.mark("Diary").inCloud(say("Gladly.")).askIn(r.Conversation), protocol.StateCompleted, "")
}

func TestAMarkHoldsForATaskThatIsRunning(t *testing.T) {
	w := newDiaryWorld(t, nil)
	r := w.inCloud(modeltest.Func(func(modeltest.Request) modeltest.Turn {
		w.mark("Diary")
		return readsDiary()
	}), say("I may not.")).ask()
	contains(t, r.calls[0].Result, "never leaves this PC", "switch to a local model")

	// This one is marked between the check of its read and the read itself.
	outside := filepath.Join(t.TempDir(), "secret.txt")
	must(t, os.WriteFile(outside, []byte(canary), 0o666))
	r = w.inCloud(calls("file_read", args{"path": outside})).ask(func(card protocol.Card) protocol.Answer {
		_, err := w.MarkLocalOnly(filepath.Dir(outside), true)
		must(t, err)
		return approve(card)
	})
	w.wantEnd(r, protocol.StateFailed, protocol.ReasonModel)
	contains(t, r.Message, "Switch to a local model")
}

func TestNoOtherModelGetsAMarkedConversation(t *testing.T) {
	w := newDiaryWorld(t, files{"Diary/scan.png": photo(t)}).mark("Diary")
	cloud := w.cloudServer()
	_, err := w.SaveFallbacks([]protocol.Fallback{{Server: cloud, AllowCloud: true}})
	must(t, err)
	_, err = w.SaveDescriber(&protocol.Connection{Server: cloud})
	must(t, err)
	w.hire(protocol.Assistant{Name: "Far", Model: &protocol.AssistantModel{Server: cloud.BaseURL, Name: cloud.Model, AllowCloud: true}})

	r := w.locally(
		reads("Diary/scan.png"),
		calls("dispatch_task", args{"tasks": []args{{"goal": canary, "assistant": "Far"}}}),
		modeltest.Fail(http.StatusUnauthorized, "gone"),
	).ask()
	contains(t, r.calls[0].Result, "never leaves this PC")
	contains(t, r.calls[1].Result, "never leaves this PC")
	contains(t, r.Message, "was left out", "never leaves this PC")
	doc, err := w.Read(t.Context(), w.path("Diary/scan.png"), "")
	contains(t, fmt.Sprint(doc, err), "never leaves this PC")
	equal(t, 0, len(w.cloud.Requests())+len(w.cloud.Side()))
}

func TestALocalSubtaskReadsNothingForACloudModel(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary").locally(readsDiary(), say("I may not."))
	w.inCloud(calls("dispatch_task", args{"tasks": []args{{"goal": "Read it.", "assistant": "Near"}}}), say("Done."))
	w.hire(protocol.Assistant{Name: "Near", Model: &protocol.AssistantModel{Server: w.here.URL, Name: hereModel}})
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	contains(t, r.calls[0].Result, "never leaves this PC")
}

func (w *diaryWorld) askWith(conversation, text string) *run {
	return w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Conversation: conversation, Text: text})
	})
}

func TestAMarkedConversationSendsNothingAndKeepsNothingUnasked(t *testing.T) {
	var asked atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		_, _ = w.Write([]byte("A page."))
	}))
	defer site.Close()
	w := newDiaryWorld(t, nil).mark("Diary")
	w.options.AllowedHosts = []string{strings.TrimPrefix(site.URL, "http://")}
	w.options.WebSearch = &protocol.WebSearch{Service: protocol.SearchSearXNG, URL: site.URL}
	w.in(protocol.ModeAuto).open()
	conversation := w.locally(readsDiary(), modeltest.Calls(write("Diary/new.txt", canary)), say("Done.")).ask().Conversation

	for _, c := range []modeltest.Call{
		write("out.txt", canary), move("Diary/notes.txt", "notes.txt"), move("open.txt", canary),
		call("user_memory_store", args{"text": canary}), call("viking_write_l2", args{"path": "viking://a", "content": canary}),
		call("knowledge_ingest", args{"collection": "c", "text": canary}),
	} {
		card := w.locally(modeltest.Calls(c)).askIn(conversation, answer(protocol.DecisionReject)).cards[0]
		equal(t, true, card.NeedsPerson)
		contains(t, strings.Join(card.Effects[len(card.Effects)-1].Warnings, " "), "loses that protection")
	}

	typed := site.URL + "/typed"
	refused := []modeltest.Call{
		call("fetch_url", args{"url": typed + "?" + canary}), call("fetch_url", args{"url": typed, "method": "POST", "body": canary}),
		call("web_search", args{"query": canary}), call("knowledge_ingest", args{"collection": "c", "url": typed + canary}),
		call("download_file", args{"url": typed + canary, "path": "Diary/a.txt"}), call("clipboard", args{"action": "write", "text": canary}),
	}
	for _, c := range refused {
		w.locally(modeltest.Calls(c), say("I may not."))
		contains(t, w.askWith(conversation, "See "+typed).calls[0].Result, "so it sends nothing")
	}
	r := w.locally(calls("fetch_url", args{"url": typed}), say("Done.")).askWith(conversation, "I live in Oslo, and I like tea.")
	contains(t, r.calls[0].Result, "A page.")
	equal(t, int64(1), asked.Load())
	_, err := w.Noted(t.Context(), r.Task)
	must(t, err)
	equal(t, 0, len(w.here.Side()))
	_, err = w.Noted(t.Context(), w.locally(say("Good.")).askWith("", "I live in Oslo, and I like tea.").Task)
	must(t, err)
	equal(t, 1, len(w.here.Side()))
}

func TestAMarkedConversationSearchesByWordsIfTheEncoderIsElsewhere(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary")
	encoder := tapOf(t, embedtest.Serve(t, &embedtest.Encoder{}))
	t.Setenv("STEWARD_EMBED_URL", encoder.URL)
	t.Setenv("STEWARD_EMBED_MODEL", cloudModel)
	w.locally(searchFor("earlier"), readsDiary(), searchFor("hide "+canary), say("Done.")).stock(ofFolder(w.work))
	contains(t, w.ask().calls[2].Result, "Nothing to hide.")
	equal(t, []bool{true, false}, []bool{encoder.heard("earlier"), encoder.heard(canary)})
}

func TestWhatComesWithARequestIsCheckedFirst(t *testing.T) {
	w := newDiaryWorld(t, files{"Diary/" + canary + ".png": photo(t), "Diary/AGENTS.md": canary}).mark("Diary").inCloud()
	w.wantRefusal(protocol.Submission{Files: []string{w.path("Diary/" + canary + ".txt")}}, "What you attached")
	image, err := w.AttachFile(w.path("Diary/" + canary + ".png"))
	must(t, err)
	w.wantRefusal(protocol.Submission{Images: []string{image.ID}}, "What you attached")
	equal(t, true, w.keptLocal(w.locally(say("A picture.")).show("", []string{image.ID}).Conversation))

	w.options.Folders, w.options.Trust = []string{w.path("Diary")}, true
	w.open()
	w.inCloud().wantRefusal(protocol.Submission{}, "The workspace")
	equal(t, true, w.keptLocal(w.locally(say("Hello.")).ask().Conversation))
}

func TestSkillsInAMarkedFolderStayThere(t *testing.T) {
	w := newDiaryWorld(t, files{"Diary/skills/dear/SKILL.md": "---\nname: dear\ndescription: About " + canary + "\n---\n" + canary}).mark("Diary")
	t.Setenv("STEWARD_SKILLS", w.path("Diary/skills"))
	for _, c := range []modeltest.Call{call("skill_read", args{"name": "dear"}), call("skill_search", args{})} {
		conversation, result := w.locally().try(c, protocol.DecisionApprove)
		equal(t, true, w.keptLocal(conversation) && strings.Contains(result, canary))
		w.inCloud().try(c, protocol.DecisionApprove)
	}
}

func TestAMarkStaysWithItsFolder(t *testing.T) {
	w := newDiaryWorld(t, files{"Papers/Tax/a.txt": canary}).mark("Diary").mark("Papers/Tax")
	for _, c := range []modeltest.Call{move("Diary", "Open"), move("Papers", "Open"), call("fs_delete", args{"path": "Papers"})} {
		_, result := w.locally().try(c, protocol.DecisionApprove)
		contains(t, result, "would lose its mark")
	}

	must(t, os.Rename(w.path("Diary"), w.path("Papers/Journal")))
	_, result := w.inCloud().try(call("file_read", args{"path": "Papers/Journal/notes.txt"}), protocol.DecisionApprove)
	contains(t, result, "never leaves this PC")
	must(t, os.RemoveAll(w.path("Papers/Tax")))
	must(t, os.Mkdir(w.path("Papers/New"), 0o777))
	setup, err := w.Setup()
	must(t, err)
	equal(t, []string{w.path("Papers/Journal"), w.path("Papers/Tax")}, []string{setup.LocalOnly[0].Path, setup.LocalOnly[1].Path})
	contains(t, setup.LocalOnly[0].Warning, w.path("Diary"))
	contains(t, setup.LocalOnly[1].Warning, "not there")
}

func TestTheLibraryLeavesOutWhatWouldLeave(t *testing.T) {
	w := newDiaryWorld(t, nil).locally()
	w.here.AnswerSide("A summary of all, with " + canary + " in it.")
	w.cloud.AnswerSide("A summary of all that is open.")
	must(t, w.stock(ofFolder(w.work)).SetExtras("home", protocol.Extras{Summaries: true, Graph: true}))
	home := w.mark("Diary").indexed("home")
	equal(t, 3, home.Files)
	equal(t, "", home.LeftOut)

	encoder := tapOf(t, embedtest.Serve(t, &embedtest.Encoder{}))
	t.Setenv("STEWARD_EMBED_URL", encoder.URL)
	t.Setenv("STEWARD_EMBED_MODEL", "far")
	home = w.indexed("home")
	contains(t, home.LeftOut, w.path("Diary"), "the search model is a server")
	equal(t, []bool{true, false}, []bool{encoder.heard("nothing to hide"), encoder.heard("dear") || home.Files != 1})

	t.Setenv("STEWARD_EMBED_URL", "")
	t.Setenv("STEWARD_EMBED_MODEL", "off")
	must(t, w.SetExtras("home", protocol.Extras{}))
	equal(t, 3, w.indexed("home").Files)
	must(t, w.inCloud().SetExtras("home", protocol.Extras{Summaries: true, Graph: true}))
	contains(t, w.indexed("home").LeftOut, "its deeper search")
	equal(t, true, w.sky.heard("nothing to hide"))
}
