package engine

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/agent"
	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/policy"
	"steward/internal/task"
	"steward/internal/verify"
	"steward/protocol"
)

// serverOf returns the server of an assistant's model. Only a saved one will do, so no key or conversation goes anywhere new.
func serverOf(a protocol.Assistant, active config.Active, settings config.Settings) (protocol.Server, error) {
	if a.Model == nil {
		return active.Server, nil
	}
	saved := slices.DeleteFunc(active.Servers(settings), func(s protocol.Server) bool {
		return cmp.Or(s.BaseURL, s.File) != a.Model.Server
	})
	if len(saved) == 0 {
		return protocol.Server{}, protocol.Errorf(protocol.CodeSetup,
			"The model of the assistant %s is on %s, which is not in the settings. Choose another for it in Settings, under Assistants.",
			a.Name, a.Model.Server)
	}
	if at := slices.IndexFunc(saved, func(s protocol.Server) bool { return s.Model == a.Model.Name || isServed(s) }); at >= 0 {
		return saved[at], nil
	}
	// The window and the rest of the tuning are another model's.
	return protocol.Server{BaseURL: saved[0].BaseURL, API: saved[0].API, ScreeningModel: saved[0].ScreeningModel, Model: a.Model.Name}, nil
}

type delegation = func(ctx context.Context, id string, subtask capability.Subtask) (*agent.Loop, error)

// delegator returns the [agent.Loop.Delegate] of a task.
func (e *Engine) delegator(t *task.Task, o order, pipeline *policy.Pipeline, gate *verify.Gate) delegation {
	return func(ctx context.Context, id string, subtask capability.Subtask) (*agent.Loop, error) {
		part := o
		if err := e.delegate(ctx, t, &part, subtask.Assistant); err != nil {
			return nil, err
		}
		sub, err := pipeline.ForkFor(part.assistant, id, subtask.Tools)
		if err != nil {
			return nil, err
		}
		sub.Privacy = o.keeper.under(ctx, part.brain, o.brain)
		return newLoop(t, part, sub, gate), nil
	}
}

// delegate gives a copy of a task's order to another assistant. One without a model of its own keeps the task's.
func (e *Engine) delegate(ctx context.Context, t *task.Task, o *order, name string) (err error) {
	own := o.brain
	if o.assistant, err = findAssistant(o.assistants, name); err != nil || o.assistant.Model == nil || own.servers == nil {
		return err
	}
	if o.brain, err = e.brain(o.settings, o.assistant); err != nil {
		return err
	}
	servers := o.brain.servers
	servers.announce, servers.private = t.Emit, own.servers.isPrivate(ctx)
	if servers.private && !o.assistant.Model.AllowCloud && servers.link().place(ctx) != model.Local {
		return i18n.Errorf("the model of %s is not local, and the user has not allowed a local model to hand it work", o.assistant.Name)
	}
	if err := model.Admit(ctx, o.brain.onThisPC); err != nil {
		return err
	}
	o.brain.profile = own.profile // as the pipeline's offer does
	e.giveEyes(t, *o)
	return nil
}

// isPrivate reports whether the conversation is, or has been, with a model that is not surely in the cloud.
func (f *failover) isPrivate(ctx context.Context) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.private || f.current.place(ctx) != model.Cloud
}
