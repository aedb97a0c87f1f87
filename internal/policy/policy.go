// Package policy is the path of every call: eight layers, each of which leaves
// its verdict in the task's record. It is the only code that runs a capability.
package policy

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/schedule"
	"steward/internal/task"
	"steward/protocol"
)

// Services are what approved effects are carried out with.
type Services struct {
	Queue     *task.Queue
	Journal   *changeset.Journal
	Reminders *schedule.Book
	Documents *document.Reader
	Notify    func(ctx context.Context, title, message string) error
	// GrantFolder makes the answer "Allow this folder" last beyond the task.
	GrantFolder func(folder string) error
}

// Rules are what one task may do.
type Rules struct {
	// Registered are all capabilities. The mode narrows them to the task's scope.
	Registered capability.Set
	Guard      *pathguard.Guard
	Mode       protocol.Mode
	// Patience is how long a visible card waits, and how long an approval is good for.
	Patience time.Duration
	// Order is the sequence of capabilities that a script allows, if any.
	Order []string
	// Screener gives the sidecar a second opinion, if it is not nil.
	Screener model.Model
	// Key is the model server's. It is taken out of every result.
	Key string
}

// A Pipeline serves one task, one reply at a time. Whatever the user allows "for
// this task" is kept here and nowhere else, and so ends with it.
type Pipeline struct {
	Services
	Rules
	task    *task.Task
	inScope capability.Set

	taskFolders   []string
	changesAsked  int
	callsInOrder  int
	groupsMu      sync.Mutex
	groupsOffered []capability.Group
}

// New returns the pipeline of a task.
func New(t *task.Task, services Services, rules Rules) (*Pipeline, error) {
	p := &Pipeline{Services: services, Rules: rules, task: t}
	p.inScope = rules.Registered.Where(func(c *capability.Capability) bool {
		return rules.Mode != protocol.ModeReadOnly || c.ReadOnly()
	})
	loaded, err := t.Groups()
	p.groupsOffered = append([]capability.Group{capability.Core}, loaded...)
	return p, err
}

// Tools returns the capabilities in scope whose groups are loaded.
func (p *Pipeline) Tools() []model.Tool {
	p.groupsMu.Lock()
	defer p.groupsMu.Unlock()
	var tools []model.Tool
	for _, c := range p.inScope {
		if slices.Contains(p.groupsOffered, c.Group) {
			tools = append(tools, model.Tool{Name: c.Name, Description: c.Description, Schema: c.Schema()})
		}
	}
	return tools
}

func (p *Pipeline) load(group capability.Group) error {
	p.groupsMu.Lock()
	defer p.groupsMu.Unlock()
	if slices.Contains(p.groupsOffered, group) {
		return nil
	}
	p.groupsOffered = append(p.groupsOffered, group)
	return p.task.LoadGroup(group)
}

// Execute takes the calls of one reply through the layers, and returns a result for each,
// even with an error. The error is a [*task.Ending], that of ctx, or a fault of the host.
//
// The calls pass the first six layers one by one, each seeing the effects of the
// earlier ones. They share the seventh, and so one card and one change set.
func (p *Pipeline) Execute(ctx context.Context, message model.Message) ([]capability.Result, error) {
	r := newReply(message, p.Journal.NewPlan())
	err := p.admit(ctx, r)
	if err == nil {
		err = p.permission(ctx, r)
	}
	if err == nil {
		err = p.idempotency(ctx, r)
	}
	var results []capability.Result
	for _, c := range r.calls {
		if c.open() {
			c.end(protocol.OutcomeDeclined, "Not run, because the task ended first.")
		}
		err = errors.Join(err, p.settle(c))
		results = append(results, c.result)
	}
	return results, err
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
