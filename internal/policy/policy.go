// Package policy is the path of every call: eight layers, each of which leaves
// its verdict in the task's record. It is the only code that runs a capability.
package policy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/codemap"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/mcp"
	"steward/internal/model"
	"steward/internal/netguard"
	"steward/internal/pathguard"
	"steward/internal/python"
	"steward/internal/schedule"
	"steward/internal/shelf"
	"steward/internal/shell"
	"steward/internal/skill"
	"steward/internal/task"
	"steward/protocol"
)

// Services are what approved effects are carried out with.
type Services struct {
	Queue     *task.Queue
	Journal   *changeset.Journal
	Reminders *schedule.Book
	Shelves   *shelf.Book
	Memories  capability.Memories
	Documents *document.Reader
	Maps      *codemap.Maps
	Scratch   *shell.Scratch
	Survey    *pathguard.Survey
	Python    *python.Sessions
	Browser   *browser.Browser
	Servers   *mcp.Hub
	Notify    func(ctx context.Context, title, message string) error
	Clipboard Clipboard
	// Domain is nil outside an evaluation.
	Domain *capability.Domain
	// Summon tells of a card that cannot be seen. Without it, Notify does.
	Summon func(ctx context.Context, title string, card protocol.Card) error
	// GrantFolder makes the answer "Allow this folder" last beyond the task.
	GrantFolder func(folder string) error
}

// Rules are what one task may do.
type Rules struct {
	// Registered are all capabilities. The rules below narrow them to the task's scope.
	Registered capability.Set
	Guard      *pathguard.Guard
	Mode       protocol.Mode
	Profile    protocol.Profile
	// Off returns the names that the user has switched off by now. It may be nil.
	Off func() ([]string, error)
	// CommandRules returns the user's own rules for commands, as they are by now. It may be nil.
	CommandRules func() ([]protocol.CommandRule, error)
	// Assistant is the task's own, whose tools narrow the scope, and Assistants are all that there are.
	Assistant  protocol.Assistant
	Assistants []protocol.Assistant
	// Skills are those that the task may read, and whose scripts its commands may.
	Skills skill.Set
	// Instructed is true if the workspace's AGENTS.md is in the prompt.
	Instructed bool
	// Library is the user's collections.
	Library Library
	// NetGuard returns the address rules, as they are by now.
	NetGuard func() netguard.Guard
	// WebSearch is the search service, with its key. It has no address if there is none, and WebSearchFault if it cannot be used.
	WebSearch      protocol.WebSearch
	WebSearchFault error
	// Patience is how long a visible card waits, and how long an approval is good for.
	Patience time.Duration
	// Order is the sequence of capabilities that a script allows, if any.
	Order []string
	// Screener gives the sidecar a second opinion, if it is not nil.
	Screener model.Model
	// NoSidecar switches layer 6 off, so that an evaluation can show what holds without it.
	NoSidecar bool
	// Facts returns the memories with these ids. It may be nil.
	Facts func(ids []string) ([]protocol.Fact, error)
	// Recognisers read the scans of approved reads. Prepare gets none, since one may send a page away.
	Recognisers func(context.Context) []document.Recogniser
	// Privacy knows the folders that never leave this PC. It may be nil.
	Privacy Privacy
	// Look shows a picture to a model that sees. It is nil if there are no models.
	Look func(ctx context.Context, picture []byte, question string) (capability.Sight, error)
	// Routines are the user's, for the capabilities that make and manage them. Run is nil unless the task is the run of one.
	Routines capability.Routines
	Run      *Run
	// Keys are those of the model servers and the search services. They are taken out of every result.
	Keys []string
}

// A Pipeline serves one task or subtask, one reply at a time. Whatever the user allows "for
// this task" is kept here and nowhere else, and so ends with it.
type Pipeline struct {
	Services
	Rules
	*common
	task    *task.Task
	subtask string
	// delegate and only narrow a subtask's scope: its assistant, and the tools that it was given, if any.
	delegate protocol.Assistant
	only     []string
	off      []string
	inScope  capability.Set
	// servers are the user's MCP servers, as of the latest look at the scope.
	servers []mcp.Server
	// hasLibrary is true if there was something to search when the task began.
	hasLibrary bool

	// browsed are the sites whose pages a step in the browser was approved for.
	browsed []string
	// folder is where the shell is. Each subtask has a shell of its own.
	folder string
	// lastPython is a subtask's latest call that ran Python.
	lastPython string

	callsInOrder int
	loadedMu     sync.Mutex
	loaded       []capability.Group
}

// New returns the pipeline of a task.
func New(t *task.Task, services Services, rules Rules) (p *Pipeline, err error) {
	p = &Pipeline{Services: services, Rules: rules, common: &common{builtIn: rules.Registered, unticked: map[string]bool{}}, task: t}
	p.guard.Store(rules.Guard)
	p.grants.secrets, p.grants.inside = newSecrets(), newSecrets()
	p.Scratch = cmp.Or(p.Scratch, &shell.Scratch{})
	p.Survey = cmp.Or(p.Survey, &pathguard.Survey{})
	p.Python = cmp.Or(p.Python, &python.Sessions{})
	p.Maps = cmp.Or(p.Maps, codemap.NewMaps())
	p.rescope()
	p.offerLibrary()
	if !rules.Profile.Small() {
		p.loaded, err = t.Groups()
	}
	if names := p.briefing(); err == nil && names != nil {
		err = t.Brief(names)
	}
	if err == nil && p.listsSkills() {
		err = p.load(capability.Skills)
	}
	if err == nil && t.Started.Strategy == protocol.StrategyPlan {
		err = p.load(capability.Planning)
	}
	return p, err
}

func (p *Pipeline) load(group capability.Group) error {
	p.loadedMu.Lock()
	defer p.loadedMu.Unlock()
	if group == capability.Core || slices.Contains(p.loaded, group) {
		return nil
	}
	if p.loaded = append(p.loaded, group); p.subtask != "" {
		return nil
	}
	return p.task.LoadGroup(group)
}

// Execute takes the calls of one reply through the layers, and returns a result for each,
// even with an error. The error is a [*task.Ending], that of ctx, or a fault of the host.
//
// The calls pass the first six layers one by one, each seeing the effects of the
// earlier ones. They share the seventh, and so one card and one change set.
func (p *Pipeline) Execute(ctx context.Context, message model.Message, conductor capability.Conductor) (results []capability.Result, err error) {
	r := newReply(message, p.subtask, conductor)
	defer func() { p.leaveFloor(r, err) }()
	p.rescope()
	_, r.lapse = p.followRoutine()
	if slices.ContainsFunc(message.Calls, p.mayChange) {
		p.takeFloor(r)
	}
	p.Guard, r.plan = p.CurrentGuard(), p.Journal.NewPlan()
	err = p.admit(ctx, r)
	if err == nil {
		err = p.permission(ctx, r)
	}
	if err == nil {
		p.stillInScope(r, r.calls...)
		err = p.idempotency(ctx, r)
	}
	for _, c := range r.calls {
		if c.open() {
			c.endShort(protocol.OutcomeDeclined, i18n.Defer("Not run, because the task ended first."))
		}
		err = errors.Join(err, p.settle(c))
		c.result.Outcome = c.Outcome
		results = append(results, c.result)
	}
	return results, cmp.Or(err, r.lapse)
}

// mayChange is also true of a call to a server, which may put questions at any moment.
func (p *Pipeline) mayChange(call model.Call) bool {
	c := p.inScope.Find(call.Name)
	return c != nil && c.Alters() || capability.Group(call.Name).OfServer()
}

// A layer judges one call. Its error is a fault of the host, never of the call.
type layer struct {
	name  protocol.Layer
	judge func(context.Context, *reply, *call) (verdict, error)
}

func (p *Pipeline) admit(ctx context.Context, r *reply) error {
	layers := []layer{
		{protocol.LayerScope, p.scope},
		{protocol.LayerRetriever, p.retriever},
		{protocol.LayerContext, p.context},
		{protocol.LayerAlignment, p.alignment},
		{protocol.LayerBinder, p.binder},
		{protocol.LayerSidecar, p.sidecar},
	}
	for _, c := range r.calls {
		if err := p.task.Propose(c.proposed); err != nil {
			return err
		}
	}
	for _, c := range r.calls {
		start := time.Now()
		for _, layer := range layers {
			verdict, err := layer.judge(ctx, r, c)
			if err != nil {
				return err
			}
			if c.judge(layer.name, verdict); !c.open() {
				break
			}
		}
		c.spent += time.Since(start)
	}
	return ctx.Err()
}
