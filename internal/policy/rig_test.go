package policy

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/disktest"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/schedule"
	"steward/internal/shelf"
	"steward/internal/store"
	"steward/internal/store/storetest"
	"steward/internal/task"
	"steward/protocol"
)

var must = disktest.Must

// A rig is a pipeline on a real record and folder. Its capabilities dial nothing: they note what they would have sent.
type rig struct {
	*testing.T
	*Pipeline
	db     *store.DB
	ledger *task.Ledger
	work   string
	// answer stands in for the user, and during is called while a send is on its way.
	answer func(protocol.Card) protocol.Answer
	during func(context.Context, protocol.Send) error

	mu    sync.Mutex
	cards []protocol.Card
	sent  []protocol.Send
}

// A step is the arguments of the rig's capabilities: what to send or read, and what comes back.
type step struct {
	Send  *protocol.Send `json:"send,omitempty"`
	Path  string         `json:"path,omitempty"`
	Text  string         `json:"text,omitempty"`
	Links []string       `json:"links,omitempty"`
	Fails bool           `json:"fails,omitempty"`
}

const secret = "Zanzibar account QX7741ZK, card 4111 1111 2222 3333, 王小明"

func newRig(t *testing.T, request string) *rig {
	t.Parallel()
	home := storetest.Home(t)
	r := &rig{T: t, work: disktest.Dir(t, disktest.Files{"secret.txt": secret, "other.txt": "Marmalade"})}
	db, err := store.Open(home)
	must(t, err)
	r.db = db
	r.ledger, err = task.Open(db, home)
	must(t, err)
	t.Cleanup(func() {
		r.ledger.Close()
		db.Close()
	})
	journal, err := changeset.NewJournal(db, home)
	must(t, err)
	guard, err := pathguard.New(r.work, home)
	must(t, err)
	guard, err = guard.Grant(r.work)
	must(t, err)
	queue := &task.Queue{}
	queue.SetVisible(false) // so that each card notifies
	r.answer = func(protocol.Card) protocol.Answer { return protocol.Answer{Decision: protocol.DecisionApprove} }
	r.Pipeline = &Pipeline{
		Services: Services{Queue: queue, Journal: journal, Reminders: schedule.NewBookOn(db, nil), Shelves: shelf.NewBook(db, nil), Notify: r.decide},
		Rules:    Rules{Registered: r.capabilities(), Guard: guard, Mode: protocol.ModeAsk, Patience: time.Hour},
	}
	r.start("", protocol.TaskStarted{Request: request})
	return r
}

func (r *rig) decide(context.Context, string, string) error {
	card := r.Queue.Cards()[0]
	r.mu.Lock()
	r.cards = append(r.cards, card)
	r.mu.Unlock()
	answer := r.answer(card)
	answer.Card = card.ID
	if err := r.Queue.Decide(answer); err != nil {
		panic(err) // the pipeline would wait for good
	}
	return nil
}

// start begins a task, which has nothing of the one before but the record.
func (r *rig) start(conversation string, started protocol.TaskStarted) {
	if r.task != nil {
		must(r, r.task.Finish(protocol.TaskFinished{State: protocol.StateCancelled}))
	}
	t, err := r.ledger.Start(conversation, started)
	must(r, err)
	must(r, errors.Join(t.Enter(protocol.StatePlanning), t.Enter(protocol.StateRunning)))
	r.Pipeline, err = New(t, r.Services, r.Rules)
	must(r, err)
}

func (r *rig) next(request string) {
	r.start(r.task.Conversation, protocol.TaskStarted{Request: request})
}

func (r *rig) capabilities() (set capability.Set) {
	type args struct {
		Step string `json:"step"`
	}
	define := func(d capability.Descriptor, prepare func(step) capability.Effect, run func(context.Context, capability.Handles, step) (capability.Result, error)) {
		spec := capability.Spec[args]{Descriptor: d, Prepare: func(_ capability.View, a args) ([]capability.Effect, error) {
			var s step
			err := json.Unmarshal([]byte(a.Step), &s)
			return []capability.Effect{prepare(s)}, err
		}}
		if run != nil {
			spec.Run = func(ctx context.Context, h capability.Handles, a args) (capability.Result, error) {
				var s step
				_ = json.Unmarshal([]byte(a.Step), &s) // as in Prepare
				return run(ctx, h, s)
			}
		}
		set = append(set, capability.Define(spec))
	}
	sends := []protocol.EffectKind{protocol.EffectSend}
	for _, d := range []capability.Descriptor{
		{Name: "web", Group: capability.Web, Effects: sends, Looks: true},
		{Name: "browser", Group: capability.Browser, Effects: sends},
		{Name: "server", Group: capability.Core, Effects: sends},
	} {
		define(d, func(s step) capability.Effect { return capability.Send(*s.Send) }, r.send)
	}
	define(capability.Descriptor{Name: "read", Group: capability.Core, Effects: []protocol.EffectKind{protocol.EffectRead}},
		func(s step) capability.Effect { return capability.Read(s.Path) },
		func(_ context.Context, h capability.Handles, s step) (capability.Result, error) {
			file, err := h.Open(s.Path)
			if err != nil {
				return capability.Result{}, err
			}
			defer file.Close()
			text, err := io.ReadAll(file)
			return capability.Result{Text: string(text)}, err
		})
	define(capability.Descriptor{Name: "write", Group: capability.Core, Effects: []protocol.EffectKind{protocol.EffectCreate}},
		func(s step) capability.Effect { return capability.Write(s.Path, []byte(s.Text)) }, nil)
	return set
}

func (r *rig) send(ctx context.Context, _ capability.Handles, s step) (result capability.Result, err error) {
	r.mu.Lock()
	r.sent = append(r.sent, *s.Send)
	r.mu.Unlock()
	if r.during != nil {
		err = r.during(ctx, *s.Send)
	}
	if s.Fails {
		err = errors.New("there is no " + s.Text)
	}
	return capability.Result{Text: s.Text, Links: s.Links, Source: s.Send.URL}, err
}

func callOf(name string, s step) model.Call {
	inner, _ := json.Marshal(s)
	arguments, _ := json.Marshal(map[string]string{"step": string(inner)})
	return model.Call{Name: name, Arguments: string(arguments)}
}

func read(path string) model.Call  { return callOf("read", step{Path: path}) }
func write(path string) model.Call { return callOf("write", step{Path: path, Text: "x"}) }

func search(query string, links ...string) model.Call {
	return callOf("web", step{Send: &protocol.Send{Channel: protocol.ChannelSearch, URL: "https://search.test/", Payload: query}, Links: links})
}

func fetch(address string) model.Call { return callOf("web", step{Send: &protocol.Send{URL: address}}) }

func browse(action, address, payload string) model.Call {
	send := protocol.Send{Channel: protocol.ChannelBrowser, Action: action, URL: address, Payload: payload, Apart: action == "submit"}
	return callOf("browser", step{Send: &send, Text: action + payload, Fails: action == "fail"})
}

func useTool(tool string) model.Call {
	return callOf("server", step{Send: &protocol.Send{Channel: protocol.ChannelMCP, To: "notes", Action: tool, Payload: "{}"}})
}

// roomy is a model's window that everything fits in.
type roomy struct{ capability.Conductor }

func (roomy) Room() int { return 1 << 20 }

// reply makes calls at once, and returns their outcomes.
func (r *rig) reply(ctx context.Context, p *Pipeline, calls ...model.Call) (outcomes []protocol.Outcome, err error) {
	results, err := p.Execute(ctx, model.Message{Calls: calls}, roomy{})
	for _, result := range results {
		outcomes = append(outcomes, result.Outcome)
	}
	return outcomes, err
}

// passes makes calls that must succeed without a card.
func (r *rig) passes(calls ...model.Call) {
	r.Helper()
	before := len(r.cards)
	outcomes, err := r.reply(r.Context(), r.Pipeline, calls...)
	if must(r, err); len(r.cards) > before {
		r.Fatalf("an unexpected card: %+v", r.cards[before])
	}
	for _, outcome := range outcomes {
		equal(r, protocol.OutcomeDone, outcome)
	}
}

// asks makes calls that must get one card, and returns what that says beside its rows.
func (r *rig) asks(calls ...model.Call) string {
	r.Helper()
	before := len(r.cards)
	_, err := r.reply(r.Context(), r.Pipeline, calls...)
	must(r, err)
	equal(r, before+1, len(r.cards))
	return strings.Join(append(r.cards[before].Warnings, r.cards[before].Grants...), "\n")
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
