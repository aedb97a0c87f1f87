package engine

import (
	"errors"
	"log/slog"
	"sync/atomic"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/routine"
	"steward/internal/trigger"
	"steward/protocol"
)

// recentRuns is how many runs the triggers look through, for one that started just before a crash.
const recentRuns = 10

// triggers start the routines' runs. They are the [trigger.Host] too.
type triggers struct {
	*trigger.Triggers
	engine   *Engine
	follower atomic.Pointer[func()]
}

func (e *Engine) newTriggers() *triggers {
	t := &triggers{engine: e}
	t.Triggers = trigger.New(t, e.db, e.services.Journal, e.home, e.options.Clock)
	return t
}

// FireTriggers starts the runs of routines, the overdue ones first, until the engine closes. Call it once at most.
func (e *Engine) FireTriggers() {
	e.background.Go(func() { e.triggers.Run(e.ctx, e.ledger.Glances(e.ctx, tendEvery)) })
}

// FollowRoutines has changed called whenever this process changes a routine, or finds that something holds one up.
func (e *Engine) FollowRoutines(changed func()) { e.triggers.follower.Store(&changed) }

// PreviewRoutine returns a draft with its grant in words and, if it has a trigger that could be saved, that and its first run too.
// It stores nothing.
func (e *Engine) PreviewRoutine(draft protocol.Routine) (_ protocol.Routine, err error) {
	draft.ID, draft.Since, draft.Paused = "", e.options.Clock.Now(), false
	if draft.Trigger.Folder != "" || !draft.Trigger.At.IsZero() {
		untriggered := draft
		untriggered.Trigger = protocol.Trigger{}
		if draft, err = e.amendRoutine(untriggered, draft); err != nil {
			return protocol.Routine{}, err
		}
	}
	err = e.describeRoutine(&draft)
	return draft, err
}

// notice takes in a change to a routine.
func (t *triggers) notice(id string) {
	if r, err := t.engine.routines.Find(id); err == nil {
		if err := t.Arm(r); err != nil {
			slog.Error("cannot note what a routine's folder holds", "cause", err)
		}
	}
	t.Wake()
	t.Changed()
}

func (t *triggers) Changed() {
	if changed := t.follower.Load(); changed != nil {
		(*changed)()
	}
}

func (t *triggers) Routines() ([]protocol.Routine, error) { return t.engine.routines.All() }

func (t *triggers) Runs(id string) ([]protocol.RoutineRun, error) {
	return t.engine.ledger.Runs(id, recentRuns)
}

func (t *triggers) Start(id string, cause protocol.Cause) error {
	_, err := t.engine.RunRoutine(id, cause)
	if errors.Is(err, routine.ErrBusy) || err != nil && t.engine.ctx.Err() != nil {
		return trigger.ErrLater
	}
	return err
}

func (t *triggers) Folder(r protocol.Routine) (string, error) {
	if _, err := pathguard.Lstat(r.Trigger.Folder); pathguard.IsAbsent(err) {
		return r.Trigger.Folder, nil // to be watched for, though no guard grants what is missing
	}
	settings, err := config.Load(t.engine.home)
	if err != nil {
		return "", err
	}
	guard, err := t.engine.routineGuard(settings, r)
	if err != nil {
		return "", err
	}
	place, err := guard.Resolve(r.Trigger.Folder)
	if err == nil && place.Grant == "" {
		err = i18n.New("it is no longer granted; grant it again in Settings, under Folders")
	}
	return place.Path, err
}

// IsRun takes a task that cannot be found for a run, since a missed file does less harm than a loop.
func (t *triggers) IsRun(id string) bool {
	task, err := t.engine.ledger.Find(id)
	return err != nil || task.Started.Routine != nil
}
