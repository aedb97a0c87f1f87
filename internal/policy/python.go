package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/python"
	"steward/internal/sandbox"
	"steward/internal/shell"
	"steward/internal/task"
	"steward/protocol"
)

// What Python hands over is held to the scope and the schemas of these capabilities.
const (
	dispatcher = "dispatch_task"
	completer  = "task_complete"
)

// maxAnswerBytes is about the longest answer that a model could have written itself.
const maxAnswerBytes = 64_000

// changeable returns the folders in which a task may have left a program.
func (p *Pipeline) changeable() []string { return append(p.Guard.Folders(), p.Guard.Workspace()) }

func (p *Pipeline) findPython(ctx context.Context) (python.Interpreter, error) {
	found, err := python.Find(ctx, p.changeable())
	if err != nil {
		return found, i18n.Errorf("%w%s", err, i18n.ForModel(`. Use "language": "javascript" instead, or tell the user`))
	}
	return found, nil
}

// CheckPython implements [capability.PythonChecker].
func (v *view) CheckPython(text string) (at int, fault string) {
	found, err := v.pipeline.findPython(v.ctx)
	if err != nil {
		return 0, ""
	}
	return found.Check(v.ctx, v.pipeline.changeable(), text)
}

func (p *Pipeline) launchPython(ctx context.Context, l *launch) (shell.Exit, error) {
	interpreter, err := p.findPython(ctx)
	if err != nil {
		return shell.Exit{}, err
	}
	if l.command.Confinement.Full() {
		interpreter = interpreter.InProject(l.bounds.Workspace, p.changeable())
	}
	outcome, err := p.runPython(ctx, l.call.ID, python.Job{
		Command: l.command, Interpreter: interpreter, Bounds: l.bounds, Output: l.output,
		Subtask: func(arguments json.RawMessage) (string, sandbox.Bounds, error) {
			return p.serveSubtask(ctx, l, arguments)
		},
	})
	if err != nil {
		return shell.Exit{}, err
	}
	l.plots, l.notes = outcome.Plots, append(l.notes, outcome.Notes...)
	if !outcome.OK && !outcome.Stopped {
		l.notes = append(l.notes, pythonHints(l, interpreter)...)
	}
	if outcome.Answer != nil {
		if l.call.result.Claim, err = p.claimOf(ctx, l, outcome.Answer); err != nil {
			l.notes = append(l.notes, fmt.Sprintf("The code ran, but its final_answer was refused: %v", err))
		} else {
			l.notes = append(l.notes, "The answer went to the host's checks.")
		}
	}
	return outcome.Exit, nil
}

// runPython runs a job among the conversation's variables, or the subtask's.
func (p *Pipeline) runPython(ctx context.Context, call string, job python.Job) (outcome python.Outcome, err error) {
	owner, last := python.Owner{Conversation: p.task.Conversation, Subtask: p.subtask}, p.lastPython
	if p.subtask == "" {
		if last, err = p.task.LastPython(); err != nil {
			return outcome, err
		}
	}
	session := p.Python.Take(owner, last)
	if outcome, err = session.Run(ctx, job); err == nil {
		last, p.lastPython = call, call
	}
	if p.Python.Keep(session, last); p.subtask != "" {
		context.AfterFunc(ctx, func() { p.Python.End(owner) })
	}
	return outcome, err
}

func pythonHints(l *launch, interpreter python.Interpreter) (hints []string) {
	printed := l.output.String()
	if strings.Contains(printed, "ModuleNotFoundError") {
		hints = append(hints, fmt.Sprintf("This Python is %s. Do without that module, or tell the user how to install it there.", interpreter.Path))
	}
	return append(hints, confinementHints(printed, l.command)...)
}

// claimOf turns the arguments of final_answer into a claim for the gate.
func (p *Pipeline) claimOf(ctx context.Context, l *launch, arguments json.RawMessage) (*capability.Claim, error) {
	if len(arguments) > 8*maxAnswerBytes { // which allows for JSON's escapes
		return nil, errLongAnswer
	}
	bound, err := p.Registered.Find(completer).Bind(string(arguments))
	if err != nil {
		return nil, err
	}
	result, err := bound.Run(ctx, handles{l.reply.conductor, p, l.reply, l.call})
	if err != nil {
		return nil, err
	}
	if len(result.Claim.Summary) > maxAnswerBytes {
		return nil, errLongAnswer
	}
	result.Claim.Summary = model.Defuse(p.redact(result.Claim.Summary))
	p.screenScript(l.call, textIn(bound.Arguments))
	return result.Claim, nil
}

var errLongAnswer = errors.New("it is too long; save the details in a file, and name that")

// screenScript holds the conversation's later changes if text from a script tries to instruct a model.
// The host does not see what a script reads, so any of its text may be a file's.
func (p *Pipeline) screenScript(c *call, text string) {
	if !p.NoSidecar && c.Suspect == "" && LooksPlanted(text) {
		c.Suspect = commandOutput.String()
	}
}

// serveSubtask implements [python.Job.Subtask].
func (p *Pipeline) serveSubtask(ctx context.Context, l *launch, arguments json.RawMessage) (report string, after sandbox.Bounds, err error) {
	subtask, err := p.bindSubtask(arguments)
	if err != nil {
		return "", l.bounds, python.RefusalError(err.Error())
	}
	if p.screenScript(l.call, subtask.Goal); l.call.Suspect != "" {
		if err := p.task.Suspect(&l.call.Call); err != nil {
			return "", after, err
		}
	}
	p.handouts.add(subtask.Goal, l.command.Text)
	var finished protocol.SubtaskFinished
	var failure error
	err = p.unwatched(ctx, l, func() { finished, failure = p.consult(ctx, l.reply, subtask) })
	if task.Ends(failure) || ctx.Err() != nil {
		l.reply.ending = cmp.Or(failure, l.reply.ending)
		return "", after, context.Canceled
	}
	if err == nil {
		after, err = p.boundsAsLabelled(ctx, l)
	}
	switch after.Temp = l.bounds.Temp; {
	case err != nil:
		return "", after, err
	case failure != nil:
		return "", after, python.RefusalError(failure.Error())
	case finished.Stage != protocol.StageDone:
		return "", after, python.RefusalError("the subtask failed: " + finished.Report)
	}
	return finished.Report, after, nil
}

func (p *Pipeline) bindSubtask(arguments json.RawMessage) (subtask capability.Subtask, err error) {
	const most = 64 << 10 // far above what the schema lets through
	c := p.Registered.Find(dispatcher)
	switch p.rescope(); {
	case p.subtask != "":
		return subtask, errors.New("a subtask cannot have subtasks")
	case p.exclusion(c) != "":
		return subtask, fmt.Errorf("%s is not available, since %s", c.Name, string(p.exclusion(c)))
	case len(arguments) > most:
		return subtask, errors.New("the goal is too long; save its data in a file, and name that")
	}
	bound, err := c.Bind(fmt.Sprintf(`{"tasks": [%s]}`, arguments))
	if err != nil {
		return subtask, err
	}
	var valid struct{ Tasks []capability.Subtask }
	if err := json.Unmarshal([]byte(bound.Arguments), &valid); err != nil || len(valid.Tasks) == 0 {
		return subtask, errors.New("there is no goal")
	}
	subtask = valid.Tasks[0]
	subtask.Goal = p.redact(subtask.Goal)
	return subtask, nil
}

// consult gives a subtask the floor while it runs.
func (p *Pipeline) consult(ctx context.Context, r *reply, subtask capability.Subtask) (protocol.SubtaskFinished, error) {
	consultant, ok := r.conductor.(capability.Consultant)
	if !ok {
		return protocol.SubtaskFinished{}, errors.ErrUnsupported
	}
	p.leaveFloor(r, nil)
	defer p.takeFloor(r)
	return consultant.Consult(ctx, subtask)
}
