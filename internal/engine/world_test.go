package engine

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/model"
	"steward/internal/model/modeltest"
	"steward/internal/store/storetest"
	"steward/protocol"
)

type (
	files = disktest.Files
	args  = map[string]any
)

var (
	must = disktest.Must
	say  = modeltest.Say
)

func call(name string, arguments any) modeltest.Call {
	return modeltest.Call{Name: name, Arguments: arguments}
}

func calls(name string, arguments any) modeltest.Turn { return modeltest.Calls(call(name, arguments)) }

func write(path, content string) modeltest.Call {
	return call("file_write", args{"path": path, "content": content})
}

func move(from, to string) modeltest.Call { return call("fs_move", args{"from": from, "to": to}) }

// A world is an engine with real folders and a real database. Only the model and the desktop are stand-ins.
type world struct {
	testing.TB
	*Engine
	options Options
	work    string
	server  *modeltest.Server

	mu            sync.Mutex
	notifications []string
	clipboard     heldText
	notifyErr     error
}

// newWorld has no model yet: see serve and replay.
func newWorld(t testing.TB, content files) *world {
	w := &world{TB: t, work: disktest.Dir(t, content)}
	t.Setenv("STEWARD_HOME", storetest.Home(t))
	t.Setenv("STEWARD_WORKSPACE", w.work)
	t.Setenv("STEWARD_TESSERACT", "off")
	t.Setenv("STEWARD_EMBED_MODEL", "off")
	t.Setenv("STEWARD_RERANK_MODEL", "off")
	t.Setenv("STEWARD_SKILLS", "off")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+w.path("no-bus")) // and so no keyring
	for _, name := range []string{"STEWARD_SCRIPT", "STEWARD_LIBRARY_URL", "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL", "STEWARD_VISION_MODEL",
		"STEWARD_WEB_SEARCH", "TAVILY_API_KEY", "TAVILY_BASE_URL", "BRAVE_API_KEY", "BRAVE_BASE_URL", "SEARXNG_URL"} {
		t.Setenv(name, "")
	}
	w.options = Options{Folders: []string{w.work}, Clipboard: &w.clipboard, Notify: func(_ context.Context, title, message string) error {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.notifications = append(w.notifications, title+": "+message)
		return w.notifyErr
	}}
	t.Cleanup(w.close)
	return w
}

const apiKey = "test-key-0123456789abcdef"

// serve opens the engine with a model server on loopback.
func (w *world) serve(turns ...modeltest.Turn) *world {
	w.server = modeltest.Start(w.TB, turns...)
	w.Setenv("OPENAI_BASE_URL", w.server.URL)
	w.Setenv("OPENAI_MODEL", modeltest.Model)
	w.Setenv("OPENAI_API_KEY", apiKey)
	return w.open()
}

// replay opens the engine with a script, which needs no network and so runs on a fake clock too.
func (w *world) replay(order []string, turns ...any) *world {
	script := &model.Script{Order: order}
	for _, turn := range turns {
		if c, ok := turn.(modeltest.Call); ok {
			arguments, err := json.Marshal(c.Arguments)
			must(w, err)
			script.Turns = append(script.Turns, model.Turn{Calls: []model.ScriptCall{{Name: c.Name, Arguments: arguments}}})
		} else {
			script.Turns = append(script.Turns, model.Turn{Text: turn.(string)})
		}
	}
	data, err := json.Marshal(script)
	must(w, err)
	w.options.Script = filepath.Join(w.TempDir(), "script.json")
	must(w, os.WriteFile(w.options.Script, data, 0o666))
	return w.open()
}

func (w *world) in(mode protocol.Mode) *world {
	w.options.Mode = mode
	return w
}

// open starts the engine, or restarts it.
func (w *world) open() *world {
	w.close()
	var err error
	w.Engine, err = Open(w.options)
	must(w, err)
	return w
}

func (w *world) close() {
	if w.Engine != nil {
		must(w, w.Close())
		w.Engine = nil
	}
}

func (w *world) path(name string) string { return filepath.Join(w.work, name) }

func (w *world) notified() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.notifications
}

// An answerer stands in for the user. With no decision, it leaves the card open.
type answerer func(protocol.Card) protocol.Answer

func answer(decision protocol.Decision) answerer {
	return func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: decision, Note: "Not like that."}
	}
}

var approve = answer(protocol.DecisionApprove)

// A run is what one task logged.
type run struct {
	protocol.Started
	protocol.TaskFinished
	events []protocol.Event
	cards  []protocol.Card
	calls  []protocol.CallFinished
}

func (w *world) ask(answerers ...answerer) *run { return w.askIn("", answerers...) }

func (w *world) askIn(conversation string, answerers ...answerer) *run {
	return w.follow(func() (protocol.Started, error) {
		return w.Submit(protocol.Submission{Conversation: conversation, Text: "Please do it."})
	}, answerers...)
}

// follow runs a task to its end. Each card that waits for a person gets the next answerer.
func (w *world) follow(start func() (protocol.Started, error), answerers ...answerer) *run {
	w.Helper()
	events := w.Watch(w.Context())
	started, err := start()
	must(w, err)
	r, waiting := &run{Started: started}, false
	for event, err := range events {
		must(w, err)
		if event.Task != started.Task {
			continue
		}
		r.events = append(r.events, event)
		switch body := event.Body.(type) {
		case protocol.StateChanged:
			waiting = body.State == protocol.StateAwaitingApproval
		case protocol.CallFinished:
			r.calls = append(r.calls, body)
		case protocol.CardOpened:
			if r.cards = append(r.cards, body.Card); !waiting {
				continue
			}
			if len(answerers) == 0 {
				w.Fatalf("an unexpected card: %+v", body.Card)
			}
			if a := answerers[0](body.Card); a.Decision != "" {
				a.Card = body.Card.ID
				must(w, w.Decide(a))
			}
			answerers = answerers[1:]
		case protocol.TaskFinished:
			if r.TaskFinished = body; len(answerers) > 0 {
				w.Fatalf("%d expected cards never came: %+v", len(answerers), r.calls)
			}
			return r
		}
	}
	w.Fatal("the task never finished")
	return nil
}

func (r *run) check(name protocol.CheckName) protocol.Check {
	for _, check := range r.Receipt.Checks {
		if check.Name == name {
			return check
		}
	}
	return protocol.Check{}
}

func (r *run) outcomes() (outcomes []protocol.Outcome) {
	for _, c := range r.calls {
		outcomes = append(outcomes, c.Outcome)
	}
	return outcomes
}

// refusedAt returns the layer that stopped a call.
func refusedAt(c protocol.CallFinished) protocol.Layer {
	for _, verdict := range c.Verdicts {
		if verdict.Result == protocol.Failed {
			return verdict.Layer
		}
	}
	return ""
}

// told returns the last thing that the model was sent.
func (w *world) told() string {
	requests := w.server.Requests()
	messages := requests[len(requests)-1].Messages
	return messages[len(messages)-1].Content
}

func (w *world) wantDisk(want files) {
	w.Helper()
	equal(w, want, disktest.Read(w, w.work))
}

func (w *world) wantEnd(r *run, state protocol.State, reason protocol.Reason) {
	w.Helper()
	if r.State != state || r.Reason != reason {
		w.Fatalf("the task ended %s (%s: %s), want %s (%s); its calls: %+v", r.State, r.Reason, r.Message, state, reason, r.calls)
	}
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// manyTurns marks a test of the loop alone, which takes long and is the same on every system.
func manyTurns(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many turns")
	}
}
