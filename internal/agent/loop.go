// Package agent is the loop that lets a model work on a task: ask, execute, repeat,
// until the gate accepts its answer.
//
// The three strategies share it. In ReAct the model picks each step; with a plan, the
// loop tells it which step is next; and in a replay the model is a script.
//
// It decides nothing about safety. It hands calls to an [Executor] and claims to a [Gate].
package agent

import (
	"context"
	"errors"
	"time"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// An Executor runs the calls of one reply. It returns a result for each, even with an error.
type Executor interface {
	Execute(ctx context.Context, reply model.Message, conductor capability.Conductor) ([]capability.Result, error)
}

// A Gate returns the checks that a claim fails.
type Gate interface {
	Judge(claim capability.Claim) ([]protocol.Check, error)
}

// A Withholder is an [Executor] that keeps some tools from the model, which then hears nothing of them.
type Withholder interface {
	Withheld() capability.Set
}

// A Setting is what a loop works with.
type Setting struct {
	Task  *task.Task
	Model model.Model
	// Summariser writes notes on the messages that are dropped, unless it is nil.
	Summariser model.Model
	// Window returns the model's context in tokens, which changes if a fallback takes over.
	Window  func(context.Context) int
	Profile protocol.Profile
	// Assistant is zero for the default one.
	Assistant   protocol.Assistant
	Briefing    Briefing
	Budget      protocol.Budget
	Environment func() Environment
	// Facts returns those of the memories with these ids that the model may be told. It may be nil.
	Facts func(ids []string) []protocol.Fact
}

// A Loop runs one task, or one subtask.
type Loop struct {
	Setting
	Executor Executor
	// Offer returns the tools of the next request.
	Offer func() capability.Set
	Gate  Gate
	// Fork returns the Executor and Offer of a subtask, or says why it may not have these tools.
	Fork func(subtask string, tools []string) (Executor, func() capability.Set, error)
	// Delegate returns the loop of a subtask that names an assistant, or says why that one may not do it.
	Delegate func(ctx context.Context, id string, subtask capability.Subtask) (*Loop, error)

	subtask  string
	view     view
	toldTime time.Time
	plan     plan
	guards   guards
	// refusals counts the gate's, and empties the latest replies in a row that held nothing.
	refusals, empties int
}

// Run returns nil once the gate has accepted an answer to request. Otherwise
// its error is a [*task.Ending], that of ctx, or a fault of the host.
func (l *Loop) Run(ctx context.Context, request model.Message) error {
	if err := l.open(ctx, request); err != nil {
		return err
	}
	if err := l.openPlan(); err != nil {
		return err
	}
	for {
		claim, err := l.work(ctx)
		if err != nil {
			return err
		}
		if accepted, err := l.handIn(*claim); accepted || err != nil {
			return err
		}
	}
}

// work goes on until the model has an answer.
func (l *Loop) work(ctx context.Context) (claim *capability.Claim, err error) {
	for claim == nil {
		if err := l.advance(ctx); err != nil {
			return nil, err
		}
		reply, err := l.ask(ctx)
		if err != nil {
			return nil, err
		}
		if claim, err = l.act(ctx, reply); err != nil {
			return nil, err
		}
		if claim, err = l.weigh(claim); err != nil {
			return nil, err
		}
	}
	return claim, nil
}

// act runs a reply's calls. It returns the answer, if the reply holds one.
func (l *Loop) act(ctx context.Context, reply model.Reply) (*capability.Claim, error) {
	message := reply.Message
	if len(message.Calls) == 0 {
		return l.plainAnswer(reply)
	}
	l.empties = 0
	if err := l.remember(message); err != nil {
		return nil, err
	}
	results, ending := l.Executor.Execute(ctx, message, l)
	var claim *capability.Claim
	var answers []model.Message
	for i, result := range results {
		answers = append(answers, model.Message{Role: model.ToolResult, CallID: message.Calls[i].ID, Text: result.Text})
		if result.Claim != nil {
			claim = result.Claim
		}
	}
	if reply.Truncated {
		answers = append(answers, Note("the length limit cut your reply short. Send less at once."))
	}
	if err := errors.Join(ending, l.remember(answers...)); err != nil {
		return nil, err
	}
	l.plan.notice(results)
	return claim, l.watch(message.Calls, results)
}
