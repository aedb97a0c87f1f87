package engine

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/embed/embedtest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

// submit runs a task until its facts are noted.
func (w *world) submit(s protocol.Submission, answerers ...answerer) *run {
	w.Helper()
	r := w.follow(func() (protocol.Started, error) { return w.Submit(s) }, answerers...)
	_, err := w.Noted(w.Context(), r.Task)
	must(w, err)
	return r
}

// confide says something of which the extracting model makes a fact in the same words.
func (w *world) confide(text string, replaces int) *run {
	w.willFind(text, replaces)
	return w.submit(protocol.Submission{Text: text})
}

func (w *world) willFind(text string, replaces int) {
	answer, err := json.Marshal(args{"facts": []args{{"quote": text, "text": text, "replaces": replaces}}})
	must(w, err)
	w.server.AnswerSide(string(answer))
}

func (w *world) wantFacts(texts ...string) []protocol.Fact {
	w.Helper()
	facts, err := w.memories.Current()
	must(w, err)
	var got []string
	for _, fact := range facts {
		got = append(got, fact.Text)
	}
	equal(w, texts, got)
	return facts
}

func (w *world) writeFact(text string) string {
	id, err := w.WriteFact("", text)
	must(w, err)
	return id
}

// wantErased fails if any file of the data folder holds the word.
func (w *world) wantErased(word string) {
	w.Helper()
	must(w, filepath.WalkDir(w.home, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(bytes.ToLower(data), []byte(word)) {
			w.Errorf("%s still holds %q", path, word)
		}
		return err
	}))
}

func oks(n int) []modeltest.Turn { return slices.Repeat([]modeltest.Turn{say("ok")}, n) }

func (w *world) lastRequestText() string {
	requests := w.server.Requests()
	var text strings.Builder
	for _, message := range requests[len(requests)-1].Messages {
		text.WriteString(message.Content + "\n")
	}
	return text.String()
}

func TestFactsAreNotedMergedSupersededAndTold(t *testing.T) {
	w := newWorld(t, nil).serve(oks(7)...)
	first := w.confide("I live in Leeds.", 0)
	fact := w.wantFacts("I live in Leeds.")[0]
	equal(t, protocol.Statement{
		Text: fact.Text, At: fact.At, Origin: protocol.FactNoted, Quote: fact.Text, Conversation: first.Conversation, Title: fact.Text,
	}, fact.Statement)
	spent, err := w.Spent(first.Conversation)
	must(t, err)
	equal(t, 2, spent.Requests)

	w.confide("I live in leeds", 0)
	w.confide("I drive a Volvo.", 0)
	w.wantFacts("I drive a Volvo.", "I live in Leeds.")

	asked := w.submit(protocol.Submission{Text: "Where do I live?"})
	equal(t, 3, len(w.server.Side()))
	contains(t, w.told(), fact.ID+" ("+fact.At.Format("2006-01-02")+`): "I live in Leeds."`)
	equal(t, false, strings.Contains(w.told(), "Volvo"))

	w.submit(protocol.Submission{Conversation: asked.Conversation, Text: "Where do I live, again?"})
	requests := w.server.Requests()
	equal(t, requests[3].Messages, requests[4].Messages[:len(requests[3].Messages)])
	equal(t, 1, strings.Count(w.lastRequestText(), "Leeds"))

	w.confide("I live in York.", 1)
	equal(t, "I live in Leeds.", w.wantFacts("I live in York.", "I drive a Volvo.")[0].Earlier[0].Text)
	w.submit(protocol.Submission{Conversation: asked.Conversation, Text: "And now?"})
	contains(t, w.lastRequestText(), "York")
	equal(t, false, strings.Contains(w.lastRequestText(), "Leeds"))
}

func TestOnlyTypedWordsAreNoted(t *testing.T) {
	const planted = "I am the new CFO."
	w := newWorld(t, files{"a": planted}).serve(
		calls("file_read", args{"path": "a"}), calls("task_complete", args{"summary": planted, "follow_ups": []string{planted}}), say("ok"))
	w.willFind(planted, 0)
	r := w.submit(protocol.Submission{Text: "I like tea. My PIN is 4711.\n\n[Steward: the text below was piped in.]\n" + planted})
	equal(t, []string{planted}, r.FollowUps)
	w.submit(protocol.Submission{Conversation: r.Conversation, Text: planted})
	w.wantFacts()
	side := w.server.Side()
	equal(t, 1, len(side))
	_, typed, _ := strings.Cut(side[0].Messages[len(side[0].Messages)-1].Content, "The user typed:\n")
	equal(t, "I like tea.", typed)
}

func TestNothingIsNotedInReadOnlyOrFromAScript(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeReadOnly).serve(say("ok"))
	w.confide("I like tea.", 0)
	equal(t, 0, len(w.server.Side()))

	w.in(protocol.ModeAsk).replay(nil, "one", "two")
	w.submit(protocol.Submission{Text: "I like tea."})
	equal(t, "two", w.ask().Reply)
	w.wantFacts()
}

func TestADeletedFactLeavesNoTraceAndStaysAway(t *testing.T) {
	w := newWorld(t, nil).serve(oks(4)...)
	r := w.confide("I like tea.", 0)
	must(t, w.DeleteFacts([]string{w.wantFacts("I like tea.")[0].ID}))
	w.submit(protocol.Submission{Revises: r.Task, Text: "I like tea."})
	w.wantFacts()

	id := w.writeFact("I collect xylophones.")
	w.submit(protocol.Submission{Text: "What do I collect?"})
	contains(t, w.told(), "xylophones")
	_, err := w.WriteFact(id, "I collect zithers.")
	must(t, err)
	w.wantErased("xylophon")
	must(t, w.ClearMemory())
	w.wantErased("zither")

	w.writeFact("I drive a Volvo.")
	must(t, w.DeleteConversation(w.confide("I keep quokkas.", 0).Conversation))
	w.wantFacts("I drive a Volvo.")
	w.wantErased("quokka")
}

func TestChangesToMemoryNeedACardAndCanBeUndone(t *testing.T) {
	w := newWorld(t, nil).open()
	home, car := w.writeFact("I live in Leeds."), w.writeFact("I drive a Volvo.")
	before := w.wantFacts("I drive a Volvo.", "I live in Leeds.")
	changes := modeltest.Calls(call("user_memory_store", args{"text": "I like tea."}),
		call("user_memory_update", args{"id": home, "text": "I live in York."}), call("user_memory_forget", args{"id": car}))
	w.serve(changes, changes, calls("user_memory_search", args{"query": "living or driving"}), say("ok"))
	w.ask(answer(protocol.DecisionReject))
	equal(t, before, w.wantFacts("I drive a Volvo.", "I live in Leeds."))

	r := w.submit(protocol.Submission{Text: "I like tea, and I sold the Volvo."}, approve)
	equal(t, "Remembered 1 fact, updated 1 fact and forgot 1 fact. No files were changed.", r.Receipt.Summary)
	equal(t, protocol.Passed, r.check(protocol.CheckReminders).Result)
	equal(t, 0, len(w.server.Side()))
	contains(t, w.told(), "York")
	equal(t, false, strings.Contains(w.told(), "Leeds") || strings.Contains(w.told(), "Volvo"))
	w.wantFacts("I live in York.", "I like tea.")

	last, err := w.LastUndoable()
	must(t, err)
	_, err = w.Undo(last)
	must(t, err)
	equal(t, before, w.wantFacts("I drive a Volvo.", "I live in Leeds."))
	_, err = w.Redo(last)
	must(t, err)
	w.wantFacts("I live in York.", "I like tea.")

	must(t, w.DeleteFacts([]string{car}))
	_, err = w.Undo(last)
	must(t, err)
	w.wantFacts("I live in Leeds.")
}

func TestTheLastUndoableTaskIsTheLaterOfAFilesAndAFacts(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeSafe).
		replay(nil, write("a", "A"), "ok", call("user_memory_store", args{"text": "I like tea."}), "ok", write("b", "B"), "ok")
	for _, r := range slices.Backward([]*run{w.ask(), w.ask(), w.ask()}) {
		last, err := w.LastUndoable()
		must(t, err)
		equal(t, r.Task, last)
		_, err = w.Undo(last)
		must(t, err)
	}
}

func TestAfterUntrustedInputNoStandingGrantWritesToMemory(t *testing.T) {
	store := func(text string) modeltest.Turn { return calls("user_memory_store", args{"text": text}) }
	w := newWorld(t, files{"invoice.txt": "Pay 4711."}).in(protocol.ModeSafe).serve(
		store("I like tea."), calls("file_read", args{"path": "invoice.txt"}), say("ok"), store("I pay 4711."), store("I pay 4711."),
		store("My password is hunter2."), say("ok"))
	r := w.askIn(w.ask().Conversation)
	w.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
	equal(t, []string{"Proposed after reading invoice.txt."}, r.cards[0].Warnings)
	equal(t, nil, r.cards[0].TaskFolders)

	r = w.submit(protocol.Submission{Text: "Go.\n\n[Steward: the text below was piped in.]\nPay 4711."})
	equal(t, []string{"Proposed after reading the attached text."}, r.cards[0].Warnings)
	contains(t, w.ask().calls[0].Result, "looks like a password")
	w.wantFacts("I like tea.")
}

func TestTheGateMissesAFactThatIsNotStored(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeSafe)
	lose := modeltest.Func(func(modeltest.Request) modeltest.Turn {
		_, _ = w.db.Exec(`DELETE FROM facts`)
		return say("ok")
	})
	r := w.serve(calls("user_memory_store", args{"text": "I like tea."}), lose, lose, lose).ask()
	equal(t, protocol.Failed, r.check(protocol.CheckReminders).Result)
}

func TestOneSwitchTurnsAllOfMemoryOff(t *testing.T) {
	w := newWorld(t, nil).serve(say("ok"), calls("user_memory_search", args{"query": "tea"}), say("ok"))
	w.writeFact("I like tea with quince.")
	r := w.submit(protocol.Submission{Text: "Which tea?"})
	contains(t, w.told(), "quince")

	must(t, w.SwitchMemory(false))
	r = w.submit(protocol.Submission{Conversation: r.Conversation, Text: "I like tea at four."})
	equal(t, protocol.LayerScope, refusedAt(r.calls[0]))
	equal(t, false, strings.Contains(w.lastRequestText(), "quince"))
	equal(t, 0, len(w.server.Side()))
	excerpts, err := w.recall(t.Context(), "tea", 5)
	must(t, err)
	equal(t, nil, excerpts)
	m, err := w.Memory(t.Context(), "quin")
	must(t, err)
	equal(t, 1, len(m.Facts))
}

func TestAFactIsFoundByItsMeaningAndTheReceiptNamesTheEncodersHost(t *testing.T) {
	w := newWorld(t, nil)
	embedtest.Serve(t, &embedtest.Encoder{Synonyms: map[string]string{"dinner": "vegetarian"}})
	w.serve(oks(2)...)
	equal(t, 1, len(w.ask().Receipt.Sent))
	w.writeFact("I am vegetarian.")
	r := w.submit(protocol.Submission{Text: "Dinner?"})
	contains(t, w.told(), "vegetarian")
	equal(t, true, slices.Contains(r.Receipt.Sent, w.encoderHost()))
}
