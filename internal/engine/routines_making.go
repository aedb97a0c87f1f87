package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/policy"
	"steward/internal/routine"
	"steward/internal/store"
	"steward/internal/task"
	"steward/protocol"
)

// ProposeRoutine returns the routine that a finished task would become, which has yet to get a trigger. It stores nothing.
func (e *Engine) ProposeRoutine(id string) (protocol.Routine, error) {
	t, err := e.ledger.Find(id)
	if err == nil {
		err = e.checkRepeatable(t)
	}
	if err != nil {
		return protocol.Routine{}, err
	}
	r, notes, err := e.routineOf(t, t)
	if err == nil {
		err = e.describeRoutine(&r)
	}
	r.Notes = append(notes, r.Notes...)
	return r, err
}

// LastTask returns the id of the last task that the user began, in any conversation.
func (e *Engine) LastTask() (string, error) {
	t, err := e.ledger.LastAsked()
	if err != nil {
		return "", err
	}
	return t.ID, nil
}

func (e *Engine) checkRepeatable(t *task.Task) error {
	sets, err := e.services.Journal.Sets(t.ID)
	switch {
	case err != nil:
		return err
	case t.State() != protocol.StateCompleted:
		return protocol.Errorf(protocol.CodeConflict, "Only a task that has completed can become a routine.")
	case standing(t.Undone(), sets) != protocol.StandingApplied:
		return protocol.Errorf(protocol.CodeConflict, "That task was undone, so it cannot become a routine.")
	case isSample(t) || t.Bare() || t.ByHand():
		return protocol.Errorf(protocol.CodeConflict, "Only a request of your own, in a conversation that is still there, can become a routine.")
	}
	return nil
}

// routineOf makes a routine of what job did, at the request of asker, which may be the same task. The notes say what its grant leaves out.
func (e *Engine) routineOf(job, asker *task.Task) (r protocol.Routine, notes []string, err error) {
	request, _, _ := strings.Cut(job.Started.Request, model.NoteMark)
	r = protocol.Routine{
		Name: routine.NameOf(request), Request: strings.TrimSpace(request), Workspace: job.Started.Workspace,
		Cap: routine.DefaultCap, Task: job.ID, Conversation: job.Conversation,
	}
	if job.Started.Assistant != nil {
		r.Assistant = job.Started.Assistant.ID
	}
	settings, settingsErr := e.markedSettings()
	given, givenErr := job.Given()
	asked, askedErr := asker.Given()
	if err := errors.Join(settingsErr, givenErr, askedErr); err != nil {
		return r, nil, err
	}
	r.Folders = slices.Compact(slices.Sorted(slices.Values(slices.Concat(given.Passing, asked.Passing))))
	guard, err := e.routineGuard(settings, r)
	if err != nil {
		return r, nil, err
	}
	grant, left, grantErr := policy.GrantOf(job, guard)
	if r.Grant = grant; len(left) > 0 {
		notes = append(notes, i18n.Sprintf("Not all that the task did can be granted. A run would still ask to %s.",
			phrase.Summary(left, phrase.Proposed)))
	}
	var draftedErr error
	r.Drafted, draftedErr = isDrafted(asker, r.Request)
	r.LocalOnly, err = e.keeperOf(settings).Held(job.Conversation)
	return r, notes, errors.Join(grantErr, draftedErr, err)
}

// isDrafted reports whether a request is anything but one that the user typed, whole, in a task's conversation.
// A part would not do, since the model could choose it to say something else.
func isDrafted(t *task.Task, request string) (bool, error) {
	typed, err := t.EverTyped()
	return !slices.ContainsFunc(typed, func(text string) bool { return strings.TrimSpace(text) == request }), err
}

// passing returns those of a task's folders that the settings do not grant.
func passing(folders []string, settings config.Settings) []string {
	stored := realPaths(settings.Folders)
	return slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return holdsAny(stored, folder) })
}

// A repeater is the routines as one task sees them. It implements [capability.Routines].
type repeater struct {
	engine *Engine
	task   *task.Task
	keeper *keeper
}

// All leaves out the routines that must stay on this PC, unless the conversation must too.
func (p repeater) All() ([]protocol.Routine, error) {
	all, err := p.engine.Routines()
	if err != nil || p.keeper.gate() != nil {
		return all, err
	}
	return slices.DeleteFunc(all, func(r protocol.Routine) bool {
		folder, err := p.keeper.heldByRoutine(r)
		return folder != "" || err != nil
	}), nil
}

func (p repeater) Propose(draft capability.RoutineDraft) (r protocol.Routine, err error) {
	e := p.engine
	job, err := p.job(draft.Current)
	if err != nil {
		return r, err
	}
	r, notes, err := e.routineOf(job, p.task)
	if err != nil {
		return r, err
	}
	edited := r
	edited.Name, edited.Trigger, edited.Cap = draft.Name, draft.Trigger, cmp.Or(draft.Cap, r.Cap)
	edited.Request = cmp.Or(strings.TrimSpace(draft.Request), r.Request)
	if r, err = e.amendRoutine(r, edited); err != nil {
		return r, err
	}
	r.ID = store.NewID()
	r.Drafted, err = isDrafted(p.task, r.Request)
	err = cmp.Or(err, e.describeRoutine(&r))
	r.Notes = append(notes, r.Notes...)
	return r, err
}

// job returns the task that "do this again" means: this one if it has changed or sent something,
// and otherwise the latest before it that touched anything at all.
func (p repeater) job(current bool) (*task.Task, error) {
	e := p.engine
	for t := p.task; ; {
		calls, err := t.EverCalled()
		if err != nil {
			return nil, err
		}
		did := func(counts func(protocol.Effect) bool) bool {
			return slices.ContainsFunc(calls, func(c task.Call) bool { return c.Outcome.Succeeded() && slices.ContainsFunc(c.Effects, counts) })
		}
		work := func(e protocol.Effect) bool { return e.Entry == nil || e.Entry.Shelf != protocol.ShelfRoutines }
		if t != p.task && did(work) {
			return t, e.checkRepeatable(t)
		}
		if t == p.task && (current || did(func(e protocol.Effect) bool { return work(e) && e.Kind != protocol.EffectRead })) {
			return t, nil
		}
		first, err := e.ledger.Find(t.Job)
		if err != nil {
			return nil, err
		}
		if first.Parent == "" {
			return p.idleJob()
		}
		if t, err = e.ledger.Find(first.Parent); err != nil {
			return nil, err
		}
	}
}

// idleJob is [repeater.job] in a conversation that has touched nothing: the request before this one, if there is one.
func (p repeater) idleJob() (*task.Task, error) {
	first, err := p.engine.ledger.Find(p.task.Job)
	if err != nil || first.Parent == "" {
		return p.task, err
	}
	t, err := p.engine.ledger.Find(first.Parent)
	if err != nil {
		return nil, err
	}
	return t, p.engine.checkRepeatable(t)
}

// A routineKeeper is the shelf of routines.
type routineKeeper struct{ engine *Engine }

func (k routineKeeper) Apply(_ context.Context, _ string, entry protocol.ShelfEntry) error {
	defer k.engine.routineChanged(entry.ID)
	book := k.engine.routines
	switch entry.Action {
	case protocol.EntryAdd:
		if entry.Routine == nil { // it takes back a deletion
			return book.Restore(entry.ID)
		}
		return book.Add(*entry.Routine)
	case protocol.EntryChange:
		return book.Pause(entry.ID, entry.Text == protocol.RoutinePaused)
	}
	return book.Withdraw(entry.ID)
}

func (k routineKeeper) Holds(entry protocol.ShelfEntry) (bool, error) {
	r, err := k.engine.routines.Find(entry.ID)
	if errors.Is(err, routine.ErrGone) {
		return entry.Action == protocol.EntryRemove, nil
	}
	return entry.Action == protocol.EntryAdd || entry.Action == protocol.EntryChange && r.Paused == (entry.Text == protocol.RoutinePaused), err
}
