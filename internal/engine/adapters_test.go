package engine

import (
	"fmt"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

// adapted opens the engine with a stored server whose adapters are on or off.
func (w *world) adapted(on bool, turns ...modeltest.Turn) *world {
	return w.stored(protocol.Server{Adapters: on}, turns...)
}

// stored opens the engine with a server in its settings, which are otherwise those given.
func (w *world) stored(server protocol.Server, turns ...modeltest.Turn) *world {
	w.server = modeltest.Start(w.TB, turns...)
	server.BaseURL, server.Model, server.API = w.server.URL, modeltest.Model, protocol.APIChat
	_, err := w.open().SaveConnection(protocol.Connection{Server: server})
	must(w, err)
	return w
}

func TestTheMendedCallIsRecordedAndPreviewed(t *testing.T) {
	const sloppy = "<tool_call>{'name': 'file_write', 'arguments': {file_path: 'a.txt', 'text': '1→one\\n2→two',}}</tool_call>"
	w := newWorld(t, nil).adapted(true, say(sloppy), say("Written."))
	r := w.ask(approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	w.wantDisk(files{"a.txt": "one\ntwo"})
	contains(t, r.cards[0].Effects[0].Diff, "+one\n+two")
	contains(t, fmt.Sprint(r.events), `{"content":"one\ntwo","path":"a.txt"}`)

	w = newWorld(t, nil).adapted(false, say(sloppy))
	w.ask()
	w.wantDisk(files{})
}

func TestCutOutputNeverWrites(t *testing.T) {
	const (
		half   = `{"path":"a.txt","content":"the first ha`
		tagged = `<tool_call>{"name":"file_write","arguments":`
	)
	for _, on := range []bool{true, false} {
		turns := []modeltest.Turn{
			calls("file_write", half).Cut(),
			calls("file_write", half+`"}`).Cut(), // the server closed it
			modeltest.Calls(write("b.txt", "whole"), call("file_write", half)),
			calls("fs_batch", `{"ops":[{"op":"delete","path":"a.txt"}`),
		}
		if on {
			turns = append(turns, say(tagged+half), say(tagged+half+`"}}`).Cut())
		}
		for i, turn := range turns {
			t.Run(fmt.Sprint(on, i), func(t *testing.T) {
				w := newWorld(t, files{"a.txt": "dear"}).in(protocol.ModeAll).adapted(on, turn, say("I could not."))
				r := w.ask()
				w.wantDisk(files{"a.txt": "dear"})
				equal(t, 0, len(r.cards))
				contains(t, w.told(), "not valid JSON")
			})
		}
	}
}

func TestAServerThatRefusesToolsGetsThemInWords(t *testing.T) {
	w := newWorld(t, nil).adapted(true, modeltest.Fail(400, "this model does not support tools"))
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
	contains(t, fmt.Sprint(w.server.Side()[0]), `<tools>[{"name":`)
}
