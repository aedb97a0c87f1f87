package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"steward/internal/agent"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/sample"
	"steward/internal/skill"
	"steward/internal/task"
	"steward/protocol"
)

// MaxRequestBytes limits a request, with whatever is attached to it.
const MaxRequestBytes = 1 << 20

const sampleModel = "sample"

// An order is all that a task starts from.
type order struct {
	conversation string
	started      protocol.TaskStarted
	// prompt is what the model is told.
	prompt string
	images []attachment
	// inherited are the images of the request that this one revises.
	inherited []model.Image
	settings  config.Settings
	guard     *pathguard.Guard
	brain     brain
	keeper    *keeper
	// shift is nil unless the task is a routine's run.
	shift *shift
	// assistantName is what the submission asked for, and assistant is the one among assistants that does the task.
	assistantName string
	assistant     protocol.Assistant
	assistants    []protocol.Assistant
	skills        skill.Set
	// instructions are those of a trusted workspace.
	instructions string
	// role is the instructions of an evaluation's domain.
	role string
	// workspace has narrowed the settings already.
	workspace protocol.WorkspaceFile
}

// Submit starts a task, and returns at once.
func (e *Engine) Submit(submission protocol.Submission) (protocol.Started, error) {
	text := strings.ToValidUTF8(strings.TrimSpace(submission.Text), "\uFFFD")
	if text == "" && len(submission.Images)+len(submission.Files) > 0 {
		text = i18n.Text("Look at this.")
	}
	switch {
	case text == "":
		return protocol.Started{}, protocol.Errorf(protocol.CodeInvalid, "Say what you would like Steward to do.")
	case len(text) > MaxRequestBytes:
		return protocol.Started{}, protocol.Errorf(protocol.CodeInvalid,
			"A request can have %d MiB at most. Save the text as a file, and name that instead.", MaxRequestBytes>>20)
	case !slices.Contains([]protocol.Strategy{"", protocol.StrategyReact, protocol.StrategyPlan}, submission.Strategy):
		return protocol.Started{}, protocol.Errorf(protocol.CodeInvalid, "The strategy must be react or plan.")
	case submission.Revises != "":
		return e.revise(submission.Revises, text, submission.Assistant)
	}
	started := protocol.TaskStarted{Request: text, Strategy: submission.Strategy, Brainstorm: submission.Brainstorm}
	o, err := e.withFiles(order{conversation: submission.Conversation, started: started, prompt: text}, submission.Files)
	if err != nil {
		return protocol.Started{}, err
	}
	o.assistantName = submission.Assistant
	return e.startWithImages(o, submission.Images)
}

// Resume starts a task that carries on an unfinished one. What that one did is not done again.
func (e *Engine) Resume(id string) (protocol.Started, error) {
	t, err := e.ledger.Find(id)
	if err != nil {
		return protocol.Started{}, err
	}
	latest, err := e.ledger.Latest(t.Conversation)
	if err != nil {
		return protocol.Started{}, err
	}
	if latest.ID != id || t.State() == protocol.StateCompleted || isSample(t) {
		return protocol.Started{}, protocol.Errorf(protocol.CodeConflict,
			"Only the last task of a conversation can be resumed, and only if it is unfinished.")
	}
	o := order{
		conversation: t.Conversation,
		started:      protocol.TaskStarted{Request: t.Started.Request, Images: t.Started.Images, Strategy: t.Started.Strategy, Resumes: id},
		prompt:       agent.Note("The user resumed the task. Carry on with it, and do not redo what was done.").Text,
	}
	if err := e.resumeShift(&o, t); err != nil {
		return protocol.Started{}, err
	}
	return e.startWithSettings(o)
}

// ResumeLatest resumes a conversation's last task.
func (e *Engine) ResumeLatest(conversation string) (protocol.Started, error) {
	latest, err := e.ledger.Latest(conversation)
	if err != nil {
		return protocol.Started{}, err
	}
	return e.Resume(latest.ID)
}

// RunSample starts the sample job, on files of its own in a new folder.
func (e *Engine) RunSample() (protocol.Started, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.Started{}, err
	}
	folder, err := sample.Create(defaultWorkspace(), time.Now())
	if err != nil {
		return protocol.Started{}, protocol.Errorf(protocol.CodeSetup, "Cannot create the sample files: %v.", err)
	}
	guard, err := e.guardOf([]string{folder})
	if err != nil {
		return protocol.Started{}, err
	}
	request := i18n.Text(sample.Request)
	return e.start(e.keep(order{
		started: protocol.TaskStarted{Request: request}, prompt: request, settings: settings, guard: guard,
		brain: brain{model: sample.Script(time.Now()), name: sampleModel},
	}))
}

func isSample(t *task.Task) bool { return t.Started.Replay && t.Started.Model == sampleModel }

// Stop cancels a task of this process. A change set that is being applied is rolled back.
func (e *Engine) Stop(id string) error {
	e.speaker.hushTask(id)
	e.mu.Lock()
	stop := e.stops[id]
	e.mu.Unlock()
	if stop != nil {
		stop()
		return nil
	}
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	if err := e.recoverAll(); err != nil {
		return err
	}
	t, err := e.ledger.Find(id)
	if err == nil && t.State().Live() {
		err = protocol.Errorf(protocol.CodeConflict, "This task runs in another Steward, such as a terminal. Stop it there.")
	}
	return err
}

func (e *Engine) startWithSettings(o order) (started protocol.Started, err error) {
	if o.settings, err = config.Load(e.home); err != nil {
		return started, err
	}
	if err = e.assign(&o); err != nil {
		return started, err
	}
	if o.brain, err = e.brain(o.settings, o.assistant); err != nil {
		return started, err
	}
	if o.guard, err = e.guardFor(o); err != nil {
		return started, err
	}
	if o, err = underWorkspace(o); err != nil {
		return started, err
	}
	return e.start(e.briefed(e.keep(o)))
}

func (e *Engine) start(o order) (_ protocol.Started, err error) {
	if err := o.keeper.admit(o); err != nil {
		return protocol.Started{}, err
	}
	ctx, stop := context.WithCancel(e.ctx)
	defer func() {
		if err != nil {
			stop()
		}
	}()
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	if window := o.brain.window; window != nil && ctx.Err() == nil { // the server describes its model while the task is set up
		e.background.Go(func() { window(ctx) })
	}
	if err := e.recoverAll(); err != nil {
		return protocol.Started{}, err
	}
	if err := e.admitShift(o); err != nil {
		return protocol.Started{}, err
	}
	o.started.Workspace, o.started.Model, o.started.Replay = o.guard.Workspace(), o.brain.name, o.brain.host == ""
	if o.started.Strategy != protocol.StrategyPlan {
		if o.started.Strategy = protocol.StrategyReact; o.started.Replay {
			o.started.Strategy = protocol.StrategyReplay
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock() // so that whoever sees the task can stop it
	t, err := e.ledger.Start(o.conversation, o.started)
	if err != nil {
		return protocol.Started{}, err
	}
	e.stops[t.ID] = stop
	e.heed(t, o.conversation == "")
	note := e.noteLater(t, o)
	e.background.Go(func() {
		defer note()
		e.run(ctx, t, o)
		e.endShift(t, o)
		defer e.services.Scratch.Trim(e.releaseScratch)
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.stops, t.ID)
		stop()
	})
	return protocol.Started{Conversation: t.Conversation, Task: t.ID}, nil
}
