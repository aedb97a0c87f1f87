package engine

import (
	"fmt"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestGuardsTripAndLeaveHonestWorkAlone(t *testing.T) {
	manyTurns(t)
	read := func(name string) modeltest.Turn { return calls("file_read", args{"path": name}) }
	search := func(pattern string) modeltest.Turn {
		return calls("file_search", args{"path": ".", "content": pattern})
	}
	// everyFourth makes progress on each fourth turn, with a line that is new.
	everyFourth := func(i int, otherwise modeltest.Turn) modeltest.Turn {
		if i%4 == 3 {
			return search(fmt.Sprintf("line %d$", i))
		}
		return otherwise
	}
	for name, test := range map[string]struct {
		turn  func(i int) modeltest.Turn
		guard protocol.Guard
		says  string
	}{
		"one call, spelled in two ways": {func(i int) modeltest.Turn {
			return calls("file_read", []string{`{"path":"a","limit":1}`, `{ "limit": 1, "path": "a" }`}[i%2])
		}, protocol.GuardRepeats, "same call to file_read, 6 times"},
		"two calls in turn": {func(i int) modeltest.Turn { return read([]string{"a", "b"}[i%2]) }, protocol.GuardRepeats, "repeating"},
		"searches that find nothing": {func(i int) modeltest.Turn { return search(fmt.Sprint("absent", i)) },
			protocol.GuardSearches, "searched 8 times in a row"},
		"searches that find the same": {func(i int) modeltest.Turn { return search(fmt.Sprint("B|absent", i)) },
			protocol.GuardSearches, "without finding anything new"},
		"calls that fail": {func(i int) modeltest.Turn { return read(fmt.Sprint("gone", i)) }, protocol.GuardFailures, "gone7"},

		"checking after each change": {turn: func(i int) modeltest.Turn {
			return []modeltest.Turn{modeltest.Calls(write(fmt.Sprint("new", i), "")), read("b")}[i%2]
		}},
		"searches that each find more": {turn: func(i int) modeltest.Turn { return search(fmt.Sprintf("line %d$", i)) }},
		"searches that often miss":     {turn: func(i int) modeltest.Turn { return everyFourth(i, search(fmt.Sprint("absent", i))) }},
		"mistakes that get mended":     {turn: func(i int) modeltest.Turn { return everyFourth(i, read(fmt.Sprint("gone", i))) }},
		"replies that partly fail": {turn: func(i int) modeltest.Turn {
			return modeltest.Calls(call("file_read", args{"path": "gone"}), call("file_read", args{"path": "a", "offset": i + 1}))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": numbered("line %d\n", 20), "b": "B"}).in(protocol.ModeAll).serve()
			for i := range 14 {
				w.server.Add(test.turn(i))
			}
			w.server.Add(say("Done."))
			r := w.ask()
			warnings := bodies[protocol.GuardWarned](r)
			if test.guard == "" {
				w.wantEnd(r, protocol.StateCompleted, "")
				equal(t, nil, warnings)
				return
			}
			w.wantEnd(r, protocol.StateFailed, protocol.ReasonLoop)
			equal(t, test.guard, warnings[0].Guard)
			contains(t, w.told(), "[Steward: warning:")
			contains(t, r.Message, test.says)
		})
	}
}

func TestUntickingTheSameRowTripsTheBreaker(t *testing.T) {
	untick := func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{1}}
	}
	for name, second := range map[string]func(int) string{
		"same": func(int) string { return "unwanted" }, "other": func(i int) string { return fmt.Sprint("unwanted", i) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil).serve()
			for i := range 4 {
				w.server.Add(modeltest.Calls(write(fmt.Sprint(i), ""), write(second(i), "")))
			}
			w.server.Add(say("Done."))
			r := w.ask(untick, untick, untick, untick)
			equal(t, name == "same", r.Reason == protocol.ReasonBreaker)
			w.wantDisk(files{"0": "", "1": "", "2": "", "3": ""})
		})
	}
}

func TestTwoRequestsForChangesAndAFullBudgetAreHonestWork(t *testing.T) {
	w := newWorld(t, nil)
	w.options.Budget = protocol.Budget{Calls: 3, Tokens: 4 * (modeltest.InputTokens + modeltest.OutputTokens)}
	w.serve(modeltest.Calls(write("a", "")), modeltest.Calls(write("b", "")), modeltest.Calls(write("c", "")), say("Done."))
	changes := answer(protocol.DecisionRequestChanges)
	w.wantEnd(w.ask(changes, changes, approve), protocol.StateCompleted, "")
	w.wantDisk(files{"c": ""})
}

func TestOneCallWhoseResultVariesIsStillALoop(t *testing.T) {
	w := newWorld(t, nil).serve()
	for i := range 9 {
		w.server.Add(modeltest.Func(func(modeltest.Request) modeltest.Turn {
			disktest.Write(t, w.work, files{"clock": fmt.Sprint(i)})
			return calls("file_read", args{"path": "clock"})
		}))
	}
	w.wantEnd(w.ask(), protocol.StateFailed, protocol.ReasonLoop)
	contains(t, w.told(), "you have repeated this call 7 times in a row")
}

func TestEmptyRepliesCountOnlyInARow(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeSafe).serve()
	for i := range 3 {
		w.server.Add(say(" "), say(" "), modeltest.Calls(write(fmt.Sprint(i), "")))
	}
	w.server.Add(calls("task_complete", args{"summary": "Done.", "deliverables": []string{"gone"}}), say("Done."))
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
}
