package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"steward/internal/config"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func (w *world) hire(a protocol.Assistant) protocol.Assistant {
	saved, err := w.SaveAssistant(a)
	must(w, err)
	return saved
}

func (w *world) askOf(assistant, conversation string, answerers ...answerer) *run {
	return w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Conversation: conversation, Text: "Please do it.", Assistant: assistant})
	}, answerers...)
}

func TestAssistantsAreCheckedEditedAndDeleted(t *testing.T) {
	w := newWorld(t, nil).open()
	poet := w.hire(protocol.Assistant{Name: "  The \n poet ", Tools: []string{}})
	for want, a := range map[string]protocol.Assistant{
		"a name of at most":   {Name: " "},
		"called THE POET":     {Name: "THE POET"},
		"called Default":      {Name: "Default"},
		"instructions to":     {Name: "Long", Instructions: strings.Repeat("字", 8001)},
		"not in the settings": {Name: "Far", Model: &protocol.AssistantModel{Server: "http://127.0.0.1:1/v1", Name: "m"}},
	} {
		_, err := w.SaveAssistant(a)
		contains(t, fmt.Sprint(err), want)
	}
	w.hire(protocol.Assistant{ID: "researcher", Name: "Scholar"})
	all, err := w.open().Assistants()
	must(t, err)
	equal(t, protocol.Assistant{ID: "researcher", Name: "Scholar", Starter: true, Edited: true}, all[0])
	equal(t, protocol.Assistant{ID: poet.ID, Name: "The poet", Tools: []string{}}, all[2]) // no tools is not all tools

	must(t, w.DeleteAssistant("researcher"))
	must(t, w.DeleteAssistant(poet.ID))
	all, err = w.Assistants()
	must(t, err)
	equal(t, withStarters(nil), all)
}

func TestAConversationKeepsItsAssistant(t *testing.T) {
	w := newWorld(t, nil).serve(slices.Repeat([]modeltest.Turn{say("Done.")}, 6)...)
	poet := w.hire(protocol.Assistant{
		Name: "Poet", Instructions: "Answer in rhyme.", Tools: []string{"file_read"},
		Model: &protocol.AssistantModel{Server: w.server.URL, Name: "verse-model"},
	})
	first := w.askOf("poet", "")
	w.askOf("", first.Conversation)
	w.askOf("default", first.Conversation)
	w.askOf("", first.Conversation)
	w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Revises: first.Task, Text: "Again.", Assistant: poet.ID})
	})
	must(t, w.DeleteAssistant(poet.ID))
	w.askOf("", first.Conversation)
	var poetic []bool
	for _, request := range w.server.Requests() {
		is := strings.Contains(request.Messages[0].Content, "Answer in rhyme.")
		equal(t, is, strings.Contains(string(request.Body), `"verse-model"`))
		equal(t, is, slices.Equal(request.Tools, []string{"file_read", "task_complete"}))
		poetic = append(poetic, is)
	}
	equal(t, []bool{true, true, false, false, true, false}, poetic)
	_, err := w.Submit(protocol.Submission{Text: "Hello.", Assistant: "Poet"})
	contains(t, fmt.Sprint(err), `no assistant "Poet"`, "Researcher")
}

func TestAnAssistantNeverWidens(t *testing.T) {
	for name, narrow := range map[string]func(*world) (own string){
		"the mode": func(w *world) string { w.in(protocol.ModeReadOnly).open(); return "" },
		"a switch": func(w *world) string { w.switchOff("file_write"); return "" },
		"the one that hands over": func(w *world) string {
			return w.hire(protocol.Assistant{Name: "Boss", Tools: []string{"dispatch_task"}}).ID
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil).in(protocol.ModeSafe).serve(
				dispatch(args{"goal": "write", "assistant": "Writer"}), modeltest.Calls(write("a", "A")), say("Refused."), say("Done."))
			w.hire(protocol.Assistant{Name: "Writer", Instructions: "You may write anything.", Tools: []string{"file_write"}})
			r := w.askOf(narrow(w), "")
			equal(t, protocol.LayerScope, refusedAt(r.calls[0]))
			w.wantDisk(files{})
		})
	}
}

func TestASubtaskGoesToAnAssistantWithItsOwnServerAndKey(t *testing.T) {
	const key = "the-key-of-the-other-server"
	own := modeltest.Start(t, calls("assistant_list", args{}), dispatch(args{"goal": "x", "assistant": "Nobody"}),
		dispatch(args{"goal": "write", "assistant": "writer"}), say("Done."))
	other := modeltest.Start(t, calls("file_read", args{"path": "env"}), modeltest.Calls(write("a", "A")), say("Written."))
	w := newWorld(t, files{"env": key}).open()
	_, err := w.SaveConnection(protocol.Connection{Server: serverAt(other.URL, "pen"), Key: key})
	must(t, err)
	w.hire(protocol.Assistant{
		Name: "Writer", Purpose: "Writes notes.", Instructions: "Be brief.", Model: &protocol.AssistantModel{Server: other.URL, Name: "pen"},
	})
	r := w.using(serverAt(own.URL, "main")).ask(approve) // its changes still wait for a card
	w.wantDisk(files{"env": key, "a": "A"})

	contains(t, string(own.Requests()[3].Body), "Writes notes.", "no assistant", "Written.")
	contains(t, other.Requests()[0].Messages[0].Content, "Be brief.")
	equal(t, "Bearer "+key, other.Requests()[0].Header.Get("Authorization"))
	equal(t, "", own.Requests()[3].Header.Get("Authorization"))
	equal(t, false, strings.Contains(string(other.Requests()[1].Body), key))
	equal(t, slices.Sorted(slices.Values(hosts(own, other))), slices.Sorted(slices.Values(r.Receipt.Sent)))

	rates, err := w.Rates(t.Context()) // or no cap could count its model
	must(t, err)
	equal(t, "pen", rates[len(rates)-1].Model)
}

func TestALocalModelHandsWorkToTheCloudOnlyWithLeave(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		local := modeltest.Start(t, dispatch(args{"goal": "think", "assistant": "Big"}), say("Done."))
		cloud := modeltest.Start(t, say("Thought."))
		w := newWorld(t, nil).using(serverAt(cloud.URL, "large:cloud")).using(serverAt(local.URL, "small"))
		w.hire(protocol.Assistant{Name: "Big", Model: &protocol.AssistantModel{Server: cloud.URL, Name: "large:cloud", AllowCloud: allowed}})
		w.ask()
		equal(t, allowed, len(cloud.Requests()) > 0)
		equal(t, !allowed, strings.Contains(string(local.Requests()[1].Body), "has not allowed"))
	}
}

func TestEarlierModelsKeepTheirTuning(t *testing.T) {
	small, large := serverAt("http://127.0.0.1:1/v1", "small"), serverAt("http://127.0.0.1:1/v1", "large")
	small.Profile, small.API, large.API = protocol.ProfileSix, protocol.APIAuto, protocol.APIAuto
	w := newWorld(t, nil).using(large).using(small).using(large).using(large)
	setup, err := w.Setup()
	must(t, err)
	equal(t, []protocol.Server{small}, setup.Earlier)
	setup, err = w.ForgetModel(small)
	must(t, err)
	equal(t, 0, len(setup.Earlier))
}

func TestAServerStaysUntilItsLastModelIsForgotten(t *testing.T) {
	const rare, usual = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"
	w := newWorld(t, nil).open()
	_, err := w.SaveConnection(protocol.Connection{Server: serverAt(rare, "first"), Key: apiKey})
	must(t, err)
	for i := range 30 {
		w.using(serverAt(usual, fmt.Sprint("model ", i)))
	}
	w.hire(protocol.Assistant{Name: "Rare", Model: &protocol.AssistantModel{Server: rare, Name: "first"}})
	w.using(serverAt(rare, "second")).using(serverAt(usual, "last"))
	var keys []string
	for _, name := range []string{"first", "second"} {
		_, err = w.ForgetModel(serverAt(rare, name))
		must(t, err)
		key, _, err := config.Key(w.home, rare)
		must(t, err)
		keys = append(keys, key)
	}
	equal(t, []string{apiKey, ""}, keys)
}

func TestAssistantsAndSwitchesComeBackWithABackup(t *testing.T) {
	w := newWorld(t, nil).open()
	poet := w.hire(protocol.Assistant{Name: "Poet", Instructions: "Answer in rhyme."})
	w.switchOff("fs_move")
	before := w.tools()
	made, err := w.BackUp(t.Context(), t.TempDir(), nil)
	must(t, err)
	must(t, w.DeleteAssistant(poet.ID))
	must(t, w.SwitchTools([]string{"fs_move"}, true))

	w.Engine, err = w.Restore(t.Context(), made.Path, nil)
	must(t, err)
	setup, err := w.Setup()
	must(t, err)
	equal(t, withStarters([]protocol.Assistant{poet}), setup.Assistants)
	equal(t, before, w.tools())
}
