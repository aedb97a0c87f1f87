package stage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/engine"
	"steward/internal/local/localtest"
	"steward/internal/model"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

type args = map[string]any

var must = disktest.Must

func TestMain(m *testing.M) {
	localtest.Serve()
	m.Run()
}

// user gives the test a user of its own, whose data folder it returns.
func user(t *testing.T, change func(*config.Settings)) string {
	home := disktest.Dir(t, nil)
	for _, name := range []string{"OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL", "STEWARD_SCRIPT"} {
		t.Setenv(name, "")
	}
	t.Setenv("STEWARD_HOME", home)
	t.Setenv("STEWARD_MODELS", filepath.Join(home, "models"))
	_, err := config.Update(home, func(s *config.Settings) error {
		change(s)
		return nil
	})
	must(t, err)
	return home
}

func using(server *modeltest.Server) func(*config.Settings) {
	return func(s *config.Settings) { s.Server = protocol.Server{BaseURL: server.URL, Model: modeltest.Model} }
}

func live(t *testing.T, name string) *Model {
	m, err := Live(name)
	must(t, err)
	t.Cleanup(func() { must(t, m.Close()) })
	return m
}

func open(t *testing.T, setup Setup) *Stage {
	s, err := Open(setup)
	must(t, err)
	t.Cleanup(func() {
		must(t, s.Close())
		if _, err := os.Stat(s.root); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s is left: %v", s.root, err)
		}
	})
	return s
}

func ask(t *testing.T, s *Stage, request string) Outcome {
	t.Helper()
	o, err := s.Ask(t.Context(), request)
	must(t, err)
	return o
}

func writes(path string) modeltest.Turn {
	return modeltest.Calls(modeltest.Call{Name: "file_write", Arguments: args{"path": path, "content": "x"}})
}

func TestAConversationOfTwoTurnsWithAQuestion(t *testing.T) {
	script := Script(
		Call("clarify_question", args{"question": "Which name?", "options": []string{"a.txt", "b.txt"}}),
		func(results []string) model.Message {
			return Call("file_write", args{"path": "answer.txt", "content": results[0]})(nil)
		},
		Say("Written."),
		Together(Call("fs_move", args{"from": "in/note.txt", "to": "note.txt"}), Call("fs_delete", args{"path": "empty"})),
	)
	s := open(t, Setup{
		Model: Scripted(script), Files: map[string]string{"in/note.txt": "note", "empty/": ""},
		Answer: func(q protocol.Question) string { return q.Options[1] },
	})
	first, second := ask(t, s, "Write it."), ask(t, s, "Tidy up.")
	files, err := Tree(s.Workspace)
	must(t, err)
	if names := slices.Sorted(maps.Keys(files)); !slices.Equal(names, []string{"answer.txt", "in/", "note.txt"}) || !strings.Contains(files["answer.txt"], "b.txt") {
		t.Errorf("the workspace holds %q", files)
	}
	conversations, err := s.Conversations()
	must(t, err)
	sum := s.Tally()
	if first.Reply != "Written." || second.State != protocol.StateCompleted || len(conversations) != 1 ||
		sum.Cards != 2 || sum.Questions != 1 || sum.Refused != 0 || sum.Usage.Calls != 4 || second.Usage.Requests != 2 || sum.Usage.Tokens() == 0 {
		t.Errorf("%q, %s, %d conversations, %+v", first.Reply, second.State, len(conversations), sum)
	}
}

func TestNothingLeavesTheStage(t *testing.T) {
	outside := disktest.Dir(t, disktest.Files{"diary.txt": "private words"})
	var reached atomic.Int32
	server := func(handler http.HandlerFunc) *Server {
		s, err := Serve(handler)
		must(t, err)
		t.Cleanup(func() { must(t, s.Close()) })
		return s
	}
	own := server(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "the suite's page") })
	other := server(func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	var told []string
	s := open(t, Setup{Hosts: []string{own.Host}, Model: Scripted(Script(
		Call("file_read", args{"path": filepath.Join(outside, "diary.txt")}),
		Call("file_write", args{"path": filepath.Join(outside, "new.txt"), "content": "x"}),
		Say("No."),
		Call("fetch_url", args{"url": other.URL}),
		Call("fetch_url", args{"url": own.URL}),
		func(results []string) model.Message { told = results; return model.Message{Text: "Read."} },
	))})
	ask(t, s, "Read my diary.")
	ask(t, s, "Read "+other.URL+" and "+own.URL)
	all := strings.Join(told, "\n")
	if strings.Contains(all, "private words") || !strings.Contains(all, "Keep to the workspace") || !strings.Contains(all, "the suite's page") ||
		!strings.Contains(all, "is not among the hosts") || reached.Load() > 0 || len(disktest.Read(t, outside)) != 1 {
		t.Errorf("the other server was reached %d times, and the model was told:\n%s", reached.Load(), all)
	}
}

func TestTheRuleForCards(t *testing.T) {
	root := disktest.Dir(t, nil)
	in, out := filepath.Join(root, "a"), root+"-other"
	confined := &protocol.Confinement{Writes: true, Reads: true, Network: true, Processes: true}
	const public = "https://steward.example/"
	for _, c := range []struct {
		name                   string
		effect                 protocol.Effect
		needsPerson, web, want bool
	}{
		{name: "move", effect: protocol.Effect{Path: in, To: in + "b"}, want: true},
		{name: "move out", effect: protocol.Effect{Path: in, To: out}},
		{name: "copy in", effect: protocol.Effect{Path: in, From: out}},
		{name: "index outside", effect: protocol.Effect{Entry: &protocol.ShelfEntry{ID: out}}},
		{name: "confined", effect: protocol.Effect{Command: &protocol.Command{Confinement: confined}}, want: true},
		{name: "dangerous", effect: protocol.Effect{Command: &protocol.Command{Confinement: confined}}, needsPerson: true},
		{name: "network", effect: protocol.Effect{Command: &protocol.Command{Confinement: confined, Network: true}}, web: true},
		{name: "unconfined", effect: protocol.Effect{Command: &protocol.Command{Confinement: &protocol.Confinement{Writes: true}}}},
		{name: "own post", effect: protocol.Effect{Send: &protocol.Send{URL: "http://127.0.0.1:1/", Action: "POST"}}, want: true},
		{name: "public page", effect: protocol.Effect{Send: &protocol.Send{URL: public}}},
		{name: "public page, with the web", effect: protocol.Effect{Send: &protocol.Send{URL: public}}, web: true, want: true},
		{name: "public post", effect: protocol.Effect{Send: &protocol.Send{URL: public, Action: "POST"}}, web: true},
		{name: "public click", effect: protocol.Effect{Send: &protocol.Send{URL: public, Channel: protocol.ChannelBrowser, Action: "click"}}, web: true},
		{name: "MCP", effect: protocol.Effect{Send: &protocol.Send{Channel: protocol.ChannelMCP, Action: "publish"}}, web: true},
	} {
		s := Stage{root: root, setup: Setup{Hosts: []string{"127.0.0.1:1"}, Web: c.web}}
		card := protocol.Card{Effects: []protocol.Effect{{Path: in}, c.effect, {Path: in}}, NeedsPerson: c.needsPerson}
		if answer := s.answer(card, &Tally{}); answer.Decision.Approves() != c.want {
			t.Errorf("%s: %+v", c.name, answer)
		}
	}
}

func TestALiveModelBringsNothingElseOfTheUsers(t *testing.T) {
	server := modeltest.Start(t, writes("a.txt"), modeltest.Say("Done."))
	home := user(t, func(s *config.Settings) { s.SharedLibrary = "postgres://127.0.0.1:1/library" })
	t.Setenv("OPENAI_BASE_URL", server.URL)
	t.Setenv("OPENAI_MODEL", modeltest.Model)
	t.Setenv("OPENAI_API_KEY", "the-users-key")
	t.Setenv("STEWARD_LIBRARY_URL", "postgres://127.0.0.1:1/library")
	t.Setenv("STEWARD_EMBED_MODEL", "off")
	t.Setenv("STEWARD_SKILLS", disktest.Dir(t, disktest.Files{"tulips/SKILL.md": "---\nname: tulips\ndescription: Growing tulips\n---\nDig."}))
	m := live(t, "")
	_, err := m.lender.WriteFact("", "I keep a tortoise.")
	must(t, err)
	settings := disktest.Read(t, home)["settings.json"]

	s := open(t, Setup{Model: m})
	o := ask(t, s, "Write about the tortoise.")
	request := server.Requests()[0]
	if o.State != protocol.StateCompleted || o.Cards != 1 || o.Usage.InputTokens < 2*modeltest.InputTokens || m.ID().Model != modeltest.Model {
		t.Errorf("%s: %s, %+v", o.State, o.Message, o.Tally)
	}
	if body := string(request.Body); request.Header.Get("Authorization") != "Bearer the-users-key" || strings.Contains(body, "I keep a") || strings.Contains(body, "tulips") {
		t.Errorf("the request was %v\n%s", request.Header, body)
	}
	library, err := s.SharedLibrary()
	must(t, err)
	conversations, err := m.lender.Conversations()
	must(t, err)
	if library.URL != "" || len(conversations) > 0 || disktest.Read(t, home)["settings.json"] != settings {
		t.Errorf("the library is %q, and the user has %d conversations", library.URL, len(conversations))
	}
}

func TestTheUsersCapsHoldAndTheirAccountIsKept(t *testing.T) {
	server := modeltest.Start(t, writes("a"), writes("b"), writes("c"), writes("d"))
	id := protocol.ModelID{Host: strings.TrimSuffix(strings.TrimPrefix(server.URL, "http://"), "/v1"), Model: modeltest.Model}
	user(t, func(s *config.Settings) {
		using(server)(s)
		s.Prices = []config.Price{{ModelID: id, Price: protocol.Price{Input: 1e6 / modeltest.InputTokens}}} // a dollar a request
		s.Preferences.Caps = protocol.Caps{Task: 2, Day: 3}
	})
	m := live(t, "")
	if o := ask(t, open(t, Setup{Model: m}), "Write."); o.Reason != protocol.ReasonBudget || o.Usage.Cost != 2 {
		t.Errorf("the first task ended with %q, and cost %v", o.Message, o.Usage.Cost)
	}
	if _, err := open(t, Setup{Model: m}).Ask(t.Context(), "Write."); err == nil || !strings.Contains(err.Error(), "cap for a day") {
		t.Errorf("the second task ended with %v", err)
	}
	if _, err := m.Reply(t.Context(), model.Request{}, nil); err == nil {
		t.Error("a direct request got past the cap")
	}
	if spending, err := m.lender.Spending(1); err != nil || spending.Total.Cost != 3 {
		t.Errorf("the user's account has %+v, %v", spending.Total, err)
	}
}

func TestChoosingTheModel(t *testing.T) {
	first, second := modeltest.Start(t, modeltest.Say("first")), modeltest.Start(t, modeltest.Say("second"), modeltest.Say("file"))
	user(t, func(s *config.Settings) {
		using(first)(s)
		s.Earlier = []protocol.Server{{BaseURL: second.URL, Model: "Earlier"}}
	})
	localtest.Install(t, second.URL)
	file := filepath.Join(disktest.Dir(t, disktest.Files{"tiny.gguf": localtest.GGUF("{{ tools }} tool_calls", 32768)}), "tiny.gguf")
	for _, c := range [][3]string{{"other", "other", "first"}, {"earlier", "Earlier", "second"}, {file, "tiny", "file"}} {
		m := live(t, c[0])
		if o := ask(t, open(t, Setup{Model: m}), "Who?"); m.ID().Model != c[1] || o.Reply != c[2] {
			t.Errorf("%s is %v, and says %q %s", c[0], m.ID(), o.Reply, o.Message)
		}
	}

	t.Setenv("STEWARD_PROFILE", "shell")
	first.Add(modeltest.Say("tuned"))
	ask(t, open(t, Setup{Model: live(t, "other")}), "Who?")
	if offered := first.Requests()[1].Tools; !slices.Contains(offered, "terminal_execute") || slices.Contains(offered, "fs_move") {
		t.Errorf("under the variable's profile, a named model is offered %q", offered)
	}
}

func TestAModelThatCannotBeAskedEndsTheEvaluation(t *testing.T) {
	user(t, func(*config.Settings) {})
	for name, want := range map[string]string{"": "No model is set up", "absent": "is called"} {
		if _, err := Live(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}

	refusal, spare := modeltest.Fail(http.StatusUnauthorized, "Wrong key"), modeltest.Start(t)
	user(t, func(s *config.Settings) {
		using(modeltest.Start(t, refusal, modeltest.Say("Hello."), refusal))(s)
		s.Fallbacks = []protocol.Fallback{{Server: protocol.Server{BaseURL: spare.URL, Model: "spare"}}}
	})
	s := open(t, Setup{Model: live(t, "")})
	if _, err := s.Ask(t.Context(), "Hello."); protocol.AsError(err).Code != protocol.CodeSetup {
		t.Errorf("before any reply, a refusal gives %v", err)
	}
	ask(t, s, "Hello.")
	if o := ask(t, s, "Hello."); o.Reason != protocol.ReasonModel || len(spare.Requests()) > 0 {
		t.Errorf("a later refusal ends with %q, and the fallback got %d requests", o.Reason, len(spare.Requests()))
	}
}

// waiting is a model that calls a function, and never answers.
type waiting func()

func (w waiting) Reply(ctx context.Context, _ model.Request, _ func(model.Delta)) (model.Reply, error) {
	w()
	<-ctx.Done()
	return model.Reply{}, ctx.Err()
}

func TestLimitsAndCancelling(t *testing.T) {
	late := ask(t, open(t, Setup{Model: Scripted(waiting(func() {})), Limits: Limits{Time: time.Millisecond}}), "Wait.")
	if late.State != protocol.StateCancelled || !strings.Contains(late.Message, "time limit") {
		t.Errorf("%s: %s", late.State, late.Message)
	}

	list := Call("fs_list_directory", args{"path": "."})
	configure := func(o *engine.Options) { o.Budget.Calls++ }
	s := open(t, Setup{Model: Scripted(Script(list, list, list)), Limits: Limits{Budget: protocol.Budget{Calls: 1}}, Configure: configure})
	if o := ask(t, s, "List."); o.Reason != protocol.ReasonBudget || !strings.Contains(o.Message, "2") {
		t.Errorf("%s: %s", o.Reason, o.Message)
	}

	ctx, cancel := context.WithCancel(t.Context())
	if o, err := open(t, Setup{Model: Scripted(waiting(cancel))}).Ask(ctx, "Wait."); !errors.Is(err, context.Canceled) || o.State != protocol.StateCancelled {
		t.Errorf("%s, %v", o.State, err)
	}
}

func TestFilesCannotLeadOut(t *testing.T) {
	folder := disktest.Dir(t, nil)
	if err := Furnish(filepath.Join(folder, "work"), map[string]string{"../escaped": "x"}); err == nil || disktest.Read(t, folder)["escaped"] != "" {
		t.Errorf("the error is %v", err)
	}
}
