package slash_test

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/engine"
	"steward/internal/model/modeltest"
	"steward/internal/slash"
	"steward/internal/store/storetest"
	"steward/protocol"
)

var must = disktest.Must

// A world is a terminal on an engine of its own, with a model server and a workspace.
type world struct {
	*testing.T
	slash.Commands
	stance           protocol.Stance
	server           *modeltest.Server
	home, root, work string
}

func newWorld(t *testing.T, dialect modeltest.Dialect, files disktest.Files) *world {
	root := disktest.Dir(t, disktest.Files{"work/a.txt": "A"})
	w := &world{T: t, home: storetest.Home(t), root: root, work: filepath.Join(root, "work"), server: modeltest.StartAs(t, dialect)}
	disktest.Write(t, w.work, files)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "STEWARD_") || strings.HasPrefix(name, "OPENAI_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"HOME": root, "USERPROFILE": root, "XDG_CONFIG_HOME": root, "DBUS_SESSION_BUS_ADDRESS": "unix:path=" + filepath.Join(root, "no-bus"),
		"STEWARD_LOCAL_SERVERS": "off", "STEWARD_EMBED_MODEL": "off", "STEWARD_RERANK_MODEL": "off", "STEWARD_TESSERACT": "off", "STEWARD_PYTHON": "off",
	} {
		t.Setenv(name, value)
	}
	w.Terminal, w.Engine = true, w.open(engine.Options{})
	w.use(protocol.Server{BaseURL: w.server.URL, Model: modeltest.Model})
	must(t, w.Engine.SwitchMemory(false)) // or noting would be a request on the side
	return w
}

// open opens the world's data folder, as another Steward would.
func (w *world) open(options engine.Options) *engine.Engine {
	options.Home, options.Folders = w.home, []string{w.work}
	e, err := engine.Open(options)
	must(w, err)
	w.Cleanup(func() { must(w, e.Close()) })
	return e
}

func (w *world) use(server protocol.Server) {
	_, err := w.Engine.SaveConnection(protocol.Connection{Server: server})
	must(w, err)
}

func (w *world) setup() protocol.Setup {
	setup, err := w.Engine.Setup()
	must(w, err)
	return setup
}

// spell puts a result on lines, with a star before each row that is in force.
func spell(result protocol.SlashResult) string {
	lines := []string{result.Text}
	for _, row := range result.Rows {
		lines = append(lines, map[bool]string{true: "*"}[row.Current]+row.Label+": "+row.Detail)
	}
	return strings.Join(append(lines, result.Note), "\n")
}

// run runs a command, whose result must hold each of parts.
func (w *world) run(line string, parts ...string) protocol.SlashResult {
	w.Helper()
	result, err := w.Commands.Run(w.Context(), w.stance, line)
	must(w, err)
	w.stance = result.Stance
	w.holds(spell(result), parts...)
	return result
}

func (w *world) refuses(line, part string) {
	w.Helper()
	result, err := w.Commands.Run(w.Context(), w.stance, line)
	if err == nil {
		w.Fatalf("%s gave %s", line, spell(result))
	}
	w.holds(protocol.AsError(err).Message, part)
}

func (w *world) holds(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if unwanted, lacks := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == lacks {
			w.Fatalf("%q is not true of:\n%s", part, text)
		}
	}
}

func (w *world) equal(want, got any) {
	w.Helper()
	if !reflect.DeepEqual(want, got) {
		w.Fatalf("got %+v, want %+v", got, want)
	}
}

// completes checks the lines that are offered. One that Enter would not run ends in an ellipsis.
func (w *world) completes(line string, want ...string) {
	w.Helper()
	var got []string
	for _, row := range w.Complete(w.Context(), w.stance, line) {
		got = append(got, row.Line+map[bool]string{false: "…"}[row.Ready])
	}
	w.equal(want, got)
}

// follow approves each card of the task that start begins, and returns its events.
func (w *world) follow(start func() protocol.Started) (bodies []protocol.Body) {
	w.Helper()
	events := w.Engine.Watch(w.Context())
	started := start()
	w.stance.Conversation = started.Conversation
	for event, err := range events {
		must(w, err)
		bodies = append(bodies, event.Body)
		switch body := event.Body.(type) {
		case protocol.CardOpened:
			must(w, w.Engine.Decide(protocol.Answer{Card: body.Card.ID, Decision: protocol.DecisionApprove}))
		case protocol.TaskFinished:
			w.equal("", body.Message)
			_, err := w.Engine.Noted(w.Context(), started.Task)
			must(w, err)
			return bodies
		}
	}
	return bodies
}

// ask sends a request, to which the model makes these calls and then gives an answer.
func (w *world) ask(request, answer string, calls ...modeltest.Call) []protocol.Body {
	w.Helper()
	for _, call := range calls {
		w.server.Add(modeltest.Calls(call))
	}
	w.server.Add(modeltest.Say(cmp.Or(answer, "Done.")))
	return w.follow(func() protocol.Started {
		started, err := w.Engine.Submit(w.stance.Submission(request))
		must(w, err)
		return started
	})
}

// sent returns the body of the latest request that offered tools.
func (w *world) sent() string {
	requests := w.server.Requests()
	return string(requests[len(requests)-1].Body)
}

func (w *world) disk() disktest.Files { return disktest.Read(w, w.work) }

func write(path, content string) modeltest.Call {
	return modeltest.Call{Name: "file_write", Arguments: map[string]string{"path": path, "content": content}}
}

func all[T protocol.Body](bodies []protocol.Body) (found []T) {
	for _, body := range bodies {
		if one, ok := body.(T); ok {
			found = append(found, one)
		}
	}
	return found
}
