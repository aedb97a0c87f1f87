package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"steward/internal/agent"
	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/plugins"
	"steward/internal/policy"
	"steward/internal/spend"
	"steward/internal/task"
	"steward/internal/verify"
	"steward/protocol"
)

// run takes a task from its start to its receipt.
func (e *Engine) run(ctx context.Context, t *task.Task, o order) {
	preferences := o.settings.Preferences
	guard, lendErr := lend(t, o.guard)
	search, searchErr := e.webSearch(o.settings)
	ctx, keepErr := o.keeper.attend(ctx, t)
	registered := plugins.All()
	if domain := e.options.Domain; domain != nil {
		registered, o.role, o.brain.profile = domain.Capabilities, domain.Instructions, protocol.ProfileFull
	}
	services := e.services
	services.GrantFolder = o.keeper.allowFolder
	pipeline, err := policy.New(t, services, e.underRoutine(o, policy.Rules{
		Privacy:    o.keeper.under(ctx, o.brain),
		Registered: registered, Guard: guard, Mode: e.mode(o.settings),
		Patience: time.Duration(preferences.CardSeconds) * time.Second,
		Order:    o.brain.order, Screener: o.brain.screener, Profile: o.brain.profile,
		Off: e.toolsOffIn(o.workspace), Assistant: o.assistant, Assistants: o.assistants, Recognisers: e.recognisers(o.settings, spend.Aside),
		CommandRules: e.ownRules, Skills: o.skills, Instructed: o.instructions != "", Library: e.librarian(t, o.settings),
		NoSidecar: e.options.NoSidecar, Facts: e.Facts, Look: o.brain.look(),
		NetGuard: e.netGuard, WebSearch: search.WebSearch, WebSearchFault: searchErr,
		Keys:     slices.Concat(e.librarySecrets(), o.brain.keys, e.voiceKeys(o.settings), config.SearchKeys(), []string{search.Key}),
		Routines: repeater{e, t, o.keeper},
	}))
	gate := e.gate(t, pipeline.CurrentGuard)
	meter := e.meter(t, o.settings)
	gate.Budget, gate.Caps, gate.Remark = e.budget(o), meter.Caps, phrase.Paragraph(WorkspaceNotes(o.workspace)...)
	if o.shift != nil {
		meter.RunCap, meter.Before, gate.Caps.Task = o.shift.Cap, o.shift.spent.Cost, o.shift.Cap
	}
	ctx = meter.Attend(o.brain.attend(ctx, t))
	e.giveEyes(t, o)
	if err = cmp.Or(lendErr, keepErr, err, fillSurface(t)); err == nil {
		err = agent.Survive(func() error {
			request, err := e.request(t, o)
			if err == nil {
				request, err = e.withLeftovers(t, request)
			}
			if err != nil {
				return err
			}
			loop := newLoop(t, o, pipeline, gate)
			request.Facts, loop.Facts = e.brief(ctx, t), e.factsToTell
			loop.Delegate = e.delegator(t, o, pipeline, gate)
			return loop.Run(ctx, request)
		})
	}
	if err == nil {
		err = gate.Complete()
	}
	if err != nil {
		err = e.endShort(t, gate, e.ending(ctx, err), nil)
	}
	if err != nil {
		e.ledger.Break(i18n.Errorf("Steward cannot write to its data folder (%w). Make room there, and start it again.", err))
	}
}

// budget returns the calls and tokens that a task may use. A routine's run gets no more by being resumed.
func (e *Engine) budget(o order) protocol.Budget {
	budget := protocol.Budget{
		Calls:  cmp.Or(e.options.Budget.Calls, o.settings.Preferences.Budget.Calls),
		Tokens: cmp.Or(e.options.Budget.Tokens, o.settings.Preferences.Budget.Tokens),
	}
	if o.shift != nil {
		budget.Calls, budget.Tokens = budget.Calls-o.shift.spent.Calls, budget.Tokens-o.shift.spent.Tokens()
	}
	return budget
}

func newLoop(t *task.Task, o order, pipeline *policy.Pipeline, gate *verify.Gate) *agent.Loop {
	b := o.brain
	loop := &agent.Loop{
		Setting: agent.Setting{
			Task: t, Model: b.model, Window: func(context.Context) int { return model.DefaultWindow },
			Profile: b.profile, Assistant: o.assistant, Budget: gate.Budget,
			Briefing: agent.Briefing{Role: o.role, Instructions: pipeline.Redact(o.instructions), Skills: o.skills.Described()},
			Environment: func() agent.Environment {
				guard := pipeline.CurrentGuard()
				return agent.Environment{Workspace: guard.Workspace(), Folders: guard.OpenFolders(), Closed: closedIn(guard)}
			},
		},
		Executor: pipeline, Offer: pipeline.Offer, Gate: gate,
		Fork: func(subtask string, tools []string) (agent.Executor, func() capability.Set, error) {
			sub, err := pipeline.Fork(subtask, tools)
			return sub, sub.Offer, err
		},
	}
	if !t.Started.Replay { // a script would spend a turn on a summary
		loop.Summariser, loop.Window = b.model, b.window
	}
	return loop
}

func (e *Engine) gate(t *task.Task, guard func() *pathguard.Guard) *verify.Gate {
	return &verify.Gate{Task: t, Journal: e.services.Journal, Reminders: e.services.Reminders, Shelves: e.services.Shelves, Guard: guard}
}

func interrupted() *task.Ending {
	return &task.Ending{Reason: protocol.ReasonInterrupted, Message: i18n.Text("The task was interrupted, because Steward was closed.")}
}

func (e *Engine) ending(ctx context.Context, err error) *task.Ending {
	ending, ok := errors.AsType[*task.Ending](err)
	switch {
	case ok:
		return ending
	case e.ctx.Err() != nil:
		return interrupted()
	case ctx.Err() != nil:
		return &task.Ending{Reason: protocol.ReasonStopped, Message: i18n.Text("You stopped the task.")}
	}
	return &task.Ending{Reason: protocol.ReasonFault, Message: phrase.Sentence(i18n.Sprintf("Steward itself failed: %v", err))}
}

// endShort gives a task that did not complete its receipt, and tells the model's next turn of it.
func (e *Engine) endShort(t *task.Task, gate *verify.Gate, ending *task.Ending, notes []string) error {
	if err := policy.Reconcile(t, e.services); err != nil {
		return err
	}
	receipt, err := gate.Receipt()
	if err != nil {
		return err
	}
	receipt.Notes = append(notes, receipt.Notes...)
	closing := agent.Note(fmt.Sprintf("The task ended unfinished. The user was told: %s %s", ending.Message, receipt.Summary))
	closing.Role = model.Assistant
	if err := t.Remember(closing); err != nil {
		return err
	}
	return t.Finish(protocol.TaskFinished{
		State: ending.State(), Reason: ending.Reason, Message: ending.Message,
		Resumable: ending.Resumable() && !isSample(t), Receipt: receipt,
	})
}

// recoverAll rolls back interrupted change sets, and ends the tasks of processes that are gone.
func (e *Engine) recoverAll() error {
	if e.ctx.Err() != nil {
		return protocol.Errorf(protocol.CodeConflict, "Steward is closing.")
	}
	// Orphans come first: a process that is gone by now can start no further change set.
	orphans, orphansErr := e.ledger.Orphans()
	notes, journalErr := e.services.Journal.Recover(e.ctx)
	err := errors.Join(orphansErr, journalErr)
	for _, t := range orphans {
		guard, guardErr := pathguard.New(e.home, e.home) // there is no claim, so it resolves nothing
		if err = errors.Join(err, guardErr); guardErr == nil {
			err = errors.Join(err, e.endShort(t, e.gate(t, func() *pathguard.Guard { return guard }), interrupted(), notes[t.ID]))
		}
		delete(notes, t.ID)
	}
	for _, notes := range notes { // of an undo, or of an earlier rollback that could not finish
		e.notify(protocol.Notice{Text: strings.Join(notes, " "), Warning: true})
	}
	if err != nil {
		return i18n.Errorf("Cannot recover from an interruption: %w.", err)
	}
	return nil
}
