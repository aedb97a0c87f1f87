package slash_test

import (
	"context"
	"path/filepath"
	"testing"

	"steward/internal/disktest"
	"steward/internal/engine"
	"steward/internal/model/modeltest"
	"steward/internal/speech"
	"steward/protocol"
)

func TestModelCommands(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, nil)
	other := modeltest.Start(t)
	w.use(protocol.Server{BaseURL: other.URL, Model: "Qwen\x1b[2J"})
	w.run("/model", `*Qwen\u{1B}[2J:`, "\nscripted:", "scripted@127.0.0.1")
	w.refuses("/model llama", "knows no “llama”")
	w.run("/model SCRIPTED", "now scripted", "saved in your settings")
	w.run("/thinking", "*default", "*show")
	w.refuses("/thinking h", "fits high and hide")
	w.run("/thinking HIG")
	w.run("/adapters", "are off for scripted", "*off")
	w.run("/adapters yes", "are on")
	w.ask("Hello", "")
	w.holds(w.sent(), `"model":"scripted"`, `"reasoning_effort":"high"`, "!/thinking")
	w.run("/model qw")
	w.run("/adapters", "are off")
	w.run("/model scripted")
	tuned := protocol.Server{BaseURL: w.server.URL, Model: modeltest.Model, API: protocol.APIAuto, Effort: protocol.EffortHigh, Adapters: true}
	w.equal(tuned, w.setup().Server)

	t.Setenv("OPENAI_MODEL", "set-outside")
	w.run("/model", "*set-outside")
	w.run("/thinking low", "until you close Steward")
	w.ask("Again", "")
	w.holds(w.sent(), `"model":"set-outside"`, `"reasoning_effort":"low"`)
	w.run("/model scripted", "until you close Steward")
	w.run("/thinking default")
	w.ask("Once more", "")
	w.holds(w.sent(), `"model":"scripted"`, "!reasoning_effort")
	t.Setenv("OPENAI_MODEL", "")

	disktest.Write(t, w.root, disktest.Files{"script.json": `{"turns":[]}`})
	w.Engine = w.open(engine.Options{Script: filepath.Join(w.root, "script.json")})
	w.equal(tuned, w.setup().Server)
	w.run("/model", "A script stands in")
	for _, line := range []string{"/model qwen", "/thinking low", "/adapters off"} {
		w.refuses(line, "A script stands in")
	}
	w.run("/thinking off", "is hidden")
	w.equal(true, w.setup().Preferences.HideThinking)
}

func TestModeAndSwitches(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, nil)
	w.run("/mode", "*ask")
	w.refuses("/mode a", "fits ask and auto")
	w.refuses("/mode all", "Its choices are ask, read-only and auto")
	w.run("/mode Read_Only", "in this terminal")
	w.ask("Write", "", write("b.txt", "B"))
	w.equal(disktest.Files{"a.txt": "A"}, w.disk())
	w.equal(protocol.ModeAsk, w.setup().Preferences.Mode)
	w.run("/mode ask")
	w.ask("Write", "", write("b.txt", "B"))
	w.equal(disktest.Files{"a.txt": "A", "b.txt": "B"}, w.disk())

	heard := make(chan string, 1)
	w.Terminal, w.Engine = false, w.open(engine.Options{Speakers: &speech.Speakers{
		Voice: func(_ context.Context, s speech.Sentence) (speech.Sound, error) {
			return func(ctx context.Context) error {
				heard <- s.Text
				<-ctx.Done()
				heard <- "silence"
				return nil
			}, nil
		},
	}})
	w.equal(true, w.run("/mode read only", "saved in your settings").Changed)
	w.equal(protocol.ModeReadOnly, w.setup().Preferences.Mode)

	w.run("/followup", "are on", "*on")
	w.run("/Follow-Up OFF", "are off")
	w.refuses("/followup maybe", "Its choices are on and off")
	w.equal(true, w.setup().Preferences.HideFollowUps)

	w.run("/speech", "*off")
	w.run("/speech on", "saved in your settings")
	w.equal(true, w.Engine.ReadsAloud())
	w.run("/speech read")
	w.equal("Done.", <-heard)
	w.run("/speech st", "Nothing is being read")
	w.equal("silence", <-heard)
	w.run("/speech off")
	w.equal(false, w.Engine.ReadsAloud())

	w.equal(protocol.StrategyPlan, w.run("/plan", "is on").Stance.Strategy)
	w.equal(protocol.Strategy(""), w.run("/plan", "is off").Stance.Strategy)
	w.equal("a trip", w.run("/plan a trip", "is on").Request)
	w.equal("", w.run("/plan Off", "is off").Request)

	w.run("/assistant", "*Steward")
	w.run("/assistant res", "now Researcher")
	w.equal("researcher", all[protocol.TaskStarted](w.ask("Hello", ""))[0].Assistant.ID)
	w.stance.Assistant = ""
	w.run("/assistant", "*Researcher")
	w.equal(protocol.DefaultAssistant, w.run("/assistant default").Stance.Assistant)
}

func TestBrainstormingChangesNothing(t *testing.T) {
	w := newWorld(t, modeltest.Dialect{}, nil)
	w.run("/mode auto")
	w.run("/memory on")
	w.run("/brainstorm", "is off", "*off")
	events := w.ask(w.run("/brainstorm I always name my cats after rivers", "is on").Request, "", write("b.txt", "B"))
	w.equal(true, all[protocol.TaskStarted](events)[0].Brainstorm)
	verdict := all[protocol.CallFinished](events)[0].Verdicts[0]
	w.equal([]any{protocol.LayerScope, protocol.Failed}, []any{verdict.Layer, verdict.Result})
	w.holds(w.sent(), "The user is brainstorming", "!/brainstorm", `!"name":"fs_move"`)
	w.equal(0, len(w.server.Side()))

	// Another Steward knows nothing of the command.
	w.Engine, w.stance = w.open(engine.Options{}), protocol.Stance{Conversation: w.stance.Conversation}
	w.ask("Do it", "", write("b.txt", "B"))
	w.equal(disktest.Files{"a.txt": "A"}, w.disk())
	w.run("/brainstorm", "is on")

	w.run("/brainstorm off")
	w.server.Add(modeltest.Calls(write("b.txt", "B")), modeltest.Say("Done."))
	events = w.follow(func() protocol.Started { return *w.run("/retry").Started })
	w.equal(false, all[protocol.TaskStarted](events)[0].Brainstorm)
	w.equal(disktest.Files{"a.txt": "A", "b.txt": "B"}, w.disk())

	w.run("/brainstorm on")
	w.equal(protocol.Stance{}, w.run("/new").Stance)
	w.equal(true, w.run("/open rivers").Stance.Brainstorm)
}
