package engine

import (
	"slices"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/internal/plugins"
	"steward/protocol"
)

func (w *world) tools() (tools []protocol.Tool) {
	categories, err := w.Tools()
	must(w, err)
	for _, category := range categories {
		tools = append(tools, category.Tools...)
	}
	return tools
}

func (w *world) switchOff(names ...string) { must(w, w.SwitchTools(names, false)) }

func TestEveryToolIsListedInPeoplesWords(t *testing.T) {
	w := newWorld(t, nil).open()
	equal(t, len(plugins.All()), len(w.tools()))
	for _, c := range plugins.All() {
		if c.Title == "" || c.About == "" {
			t.Errorf("%s needs a Title and an About for the tool panel", c.Name)
		}
	}
}

func TestSwitchesLastAndAreAllOrNone(t *testing.T) {
	w := newWorld(t, nil).open()
	w.switchOff("fs_move", "fs_delete", "fs_move")
	must(t, w.SwitchTools([]string{"fs_delete"}, true))
	contains(t, w.SwitchTools([]string{"file_read", "task_complete"}, false).Error(), "always on")
	contains(t, w.SwitchTools([]string{"file_read", "nonesuch"}, false).Error(), "no tool")
	off := slices.DeleteFunc(w.open().tools(), func(tool protocol.Tool) bool { return tool.On })
	equal(t, 1, len(off))
	equal(t, "fs_move", off[0].Name)
}

func TestTheModelHearsNothingOfAToolThatIsOff(t *testing.T) {
	w := newWorld(t, nil).serve()
	for _, tool := range w.tools() {
		if tool.Essential {
			continue
		}
		w.switchOff(tool.Name)
		w.server.Add(calls("tools_load", args{"groups": []string{"files", "reminders", "planning", "history"}}), say("Done."))
		before := len(w.server.Requests())
		equal(t, []protocol.Outcome{protocol.OutcomeDone}, w.ask().outcomes())
		for _, request := range w.server.Requests()[before:] {
			if strings.Contains(string(request.Body), tool.Name) {
				t.Errorf("%s is off, and in the request:\n%s", tool.Name, request.Body)
			}
		}
		must(t, w.SwitchTools([]string{tool.Name}, true))
	}
}

func TestATaskWorksWithEveryToolOff(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).serve(calls("file_read", args{"path": "a"}), say("I cannot."))
	for _, tool := range w.tools() {
		if !tool.Essential {
			w.switchOff(tool.Name)
		}
	}
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, []string{"task_complete"}, w.server.Requests()[0].Tools)
	equal(t, protocol.LayerScope, refusedAt(r.calls[0]))
	contains(t, w.told(), "switched it off")
}

func TestABatchDoesNotDoTheWorkOfAToolThatIsOff(t *testing.T) {
	batch := func(op args) modeltest.Turn { return calls("fs_batch", args{"ops": []args{op}}) }
	w := newWorld(t, files{"a": "A"}).serve(
		batch(args{"op": "delete", "path": "a"}),
		batch(args{"op": "move", "from": "a", "to": "b"}),
		batch(args{"op": "copy", "from": "a", "to": "c"}), say("Copied."))
	w.switchOff("fs_delete")
	r := w.ask(func(card protocol.Card) protocol.Answer {
		w.switchOff("fs_move")
		return approve(card)
	}, approve)
	contains(t, r.calls[0].Result, "fs_delete is not available")
	contains(t, r.calls[1].Result, "fs_move is not available")
	w.wantDisk(files{"a": "A", "c": "A"})
}

func TestASwitchReachesARunningTaskAndItsSubtask(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeSafe).serve()
	after := func(on bool, turn modeltest.Turn) modeltest.Turn {
		return modeltest.Func(func(modeltest.Request) modeltest.Turn {
			if err := w.SwitchTools([]string{"fs_move"}, on); err != nil {
				t.Error(err)
			}
			return turn
		})
	}
	w.server.Add(dispatch(args{"goal": "move"}),
		after(false, modeltest.Calls(move("a", "by subtask"))), say("Refused."),
		modeltest.Calls(move("a", "by task")), after(true, modeltest.Calls(move("a", "b"))), say("Done."))
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
	w.wantDisk(files{"b": "A"})
	var offered []bool
	for _, request := range w.server.Requests() {
		offered = append(offered, slices.Contains(request.Tools, "fs_move"))
	}
	equal(t, []bool{true, true, false, false, false, true}, offered)
}

func TestAToolSwitchedOffWhileItsCardWaitsDoesNotRun(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).serve(modeltest.Calls(write("new", "N"), move("a", "b")), say("I could not."))
	r := w.ask(func(card protocol.Card) protocol.Answer {
		w.switchOff("fs_move")
		return approve(card)
	})
	w.wantDisk(files{"a": "A"})
	equal(t, []protocol.Outcome{protocol.OutcomeRefused, protocol.OutcomeRefused}, r.outcomes())
	w.wantEnd(r, protocol.StateCompleted, "")
}
