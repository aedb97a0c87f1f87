package policy

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// common is what the pipelines of a task and of its subtasks share.
type common struct {
	// guard is the latest, which a card may have widened.
	guard    atomic.Pointer[pathguard.Guard]
	writings writings
	grants   grants
	answers  webAnswers
	intakes  task.IntakeCache
	handouts handouts
	// builtIn are the registered capabilities that are no server's.
	builtIn capability.Set

	// floor is held from a change's preview until it is applied, and while a card waits. So cards
	// come one by one, and each shows the disk as the one before left it. It guards the fields below.
	floor       sync.Mutex
	taskFolders []string
	refusals    int
	// unticked has the hash of each effect that the user has left out.
	unticked map[string]bool
	// ending is there once a card has ended the task, which the other subtasks may have yet to hear.
	ending *task.Ending
}

// CurrentGuard returns the task's guard, with every folder that was allowed or marked since it started.
func (p *Pipeline) CurrentGuard() *pathguard.Guard { return p.keeping(p.guard.Load()) }

// takeFloor waits until no other subtask has the floor. One that has gives it up when the task is stopped.
func (p *Pipeline) takeFloor(r *reply) {
	if !r.hasFloor {
		p.floor.Lock()
		r.hasFloor = true
	}
}

// leaveFloor lets the next subtask go on, or tells it that err has ended the task.
func (p *Pipeline) leaveFloor(r *reply, err error) {
	if !r.hasFloor {
		return
	}
	if ending, ok := errors.AsType[*task.Ending](err); ok {
		p.ending = ending
	}
	r.hasFloor = false
	p.floor.Unlock()
}

// Fork returns the pipeline of a subtask. Its scope is that of p without planning, narrowed to tools if there are any.
func (p *Pipeline) Fork(subtask string, tools []string) (*Pipeline, error) {
	return p.ForkFor(protocol.Assistant{}, subtask, tools)
}

// ForkFor is [Pipeline.Fork] with a scope that is also narrowed to an assistant's tools.
func (p *Pipeline) ForkFor(assistant protocol.Assistant, subtask string, tools []string) (*Pipeline, error) {
	if len(p.Order) > 0 {
		return nil, i18n.New("a script that fixes the order of calls cannot have subtasks")
	}
	sub := &Pipeline{Services: p.Services, Rules: p.Rules, common: p.common, task: p.task, subtask: subtask, delegate: assistant, off: p.off}
	sub.hasLibrary = p.hasLibrary
	sub.loaded = slices.Clone(p.loaded)
	sub.rescope()
	for _, name := range tools {
		c := sub.inScope.Find(name)
		if c == nil {
			return nil, i18n.Errorf("a subtask cannot have %.100q; choose among %s", name, phrase.Listed(sub.inScope.Names()))
		}
		sub.loaded = append(sub.loaded, c.Group)
	}
	sub.only = tools
	return sub, nil
}

// Assistants implements [capability.Roster].
func (h handles) Assistants() []protocol.Assistant { return h.pipeline.Assistants }

func (h handles) Dispatch(ctx context.Context, subtasks []capability.Subtask) (string, error) {
	h.reply.waited = true
	return h.Conductor.Dispatch(ctx, subtasks)
}

// steerAll runs the calls that steer the task, in order. They come last, with the floor given up,
// since they may wait for the user or for subtasks.
func (p *Pipeline) steerAll(ctx context.Context, r *reply, calls []*call) error {
	for _, c := range calls {
		p.leaveFloor(r, nil)
		if p.stillInScope(r, c); !c.open() {
			continue
		}
		if r.wentWrong() {
			c.holdBack()
			continue
		}
		if ending, ok := errors.AsType[*task.Ending](p.run(ctx, r, c)); ok {
			return ending
		}
		if err := errors.Join(p.settle(c), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
