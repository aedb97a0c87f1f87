package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	maxReplans    = 2
	maxNoteLength = 300
)

// A plan is the steps that the model set itself. The loop walks them, and the model does each.
type plan struct {
	protocol.PlanUpdated
	// over is true once the model was told that no step is left to start.
	over bool
	// acted and stumbled are true if the running step has made calls, and if its last ones all failed.
	acted, stumbled bool
}

func (p *plan) find(stage protocol.Stage) int {
	return slices.IndexFunc(p.Steps, func(step protocol.PlanStep) bool { return step.Stage == stage })
}

func (p *plan) openSteps() (lines []string) {
	for i, step := range p.Steps {
		if step.Stage.Open() {
			lines = append(lines, fmt.Sprintf("%d (%s): %q", i+1, step.Stage, step.Do))
		}
	}
	return lines
}

func (p *plan) notice(results []capability.Result) {
	p.acted = true
	p.stumbled = !slices.ContainsFunc(results, func(r capability.Result) bool { return r.Outcome.Succeeded() })
}

func (p *plan) end(step int, stage protocol.Stage, note string) {
	p.Steps[step].Stage, p.Steps[step].Note = stage, phrase.Clip(note, maxNoteLength)
	p.Halted = p.Halted || stage == protocol.StageFailed
}

// openPlan takes up the plan of a task that is resumed, or asks for one if that is the strategy.
func (l *Loop) openPlan() (err error) {
	if l.plan.PlanUpdated, err = l.Task.ResumedPlan(); err != nil {
		return err
	}
	for i, step := range l.plan.Steps {
		if step.Stage.Open() {
			l.plan.Steps[i].Stage = protocol.StageWaiting
		}
	}
	switch {
	case len(l.plan.Steps) > 0:
		return l.Task.Plan(l.plan.PlanUpdated)
	case l.Task.Started.Strategy == protocol.StrategyPlan && l.mayPlan():
		return l.remember(Note("the user wants a plan first. Look around if you must, then call make_plan before you change anything."))
	}
	return nil
}

func (l *Loop) mayPlan() bool { return l.withheld().Find("make_plan") == nil }

// Plan implements [capability.Conductor].
func (l *Loop) Plan(steps []protocol.PlanStep) error {
	p := &l.plan
	if len(p.Steps) > 0 {
		if p.Replans == maxReplans {
			return i18n.Errorf("the plan was changed %d times, which is the most; go on with it, or tell the user what stops you", maxReplans)
		}
		p.Replans++
	}
	p.Steps = append(slices.DeleteFunc(p.Steps, func(step protocol.PlanStep) bool { return step.Stage.Open() }), steps...)
	p.Halted, p.over = false, false
	return l.Task.Plan(p.PlanUpdated)
}

// EndStep implements [capability.Conductor].
func (l *Loop) EndStep(stage protocol.Stage, note string) error {
	step := l.plan.find(protocol.StageRunning)
	if step < 0 {
		return i18n.New("no step is running; end one step at a time, after the host has named it")
	}
	l.plan.end(step, stage, note)
	return l.Task.Plan(l.plan.PlanUpdated)
}

// advance starts the plan's next step, unless one is running, and tells the model.
func (l *Loop) advance(ctx context.Context) error {
	p := &l.plan
	for len(p.Steps) > 0 && !p.over && p.find(protocol.StageRunning) < 0 {
		next := p.find(protocol.StageWaiting)
		if p.over = p.Halted || next < 0; p.over {
			return l.remember(Note(p.parting(l.mayPlan())))
		}
		if abreast := p.abreast(next); abreast > 1 {
			if err := l.runAbreast(ctx, next, abreast); err != nil {
				return err
			}
			continue
		}
		p.Steps[next].Stage, p.acted, p.stumbled = protocol.StageRunning, false, false
		l.guards = guards{} // a new step is progress
		return errors.Join(l.Task.Plan(p.PlanUpdated), l.remember(Note(p.cue(next))))
	}
	return nil
}

// abreast counts the steps from first that run side by side. A condition is judged with the whole conversation at hand.
func (p *plan) abreast(first int) (count int) {
	for _, step := range p.Steps[first:] {
		if !step.Parallel || step.If != "" || step.Stage != protocol.StageWaiting {
			break
		}
		count++
	}
	return count
}

func (l *Loop) runAbreast(ctx context.Context, first, count int) error {
	p := &l.plan
	var subtasks []capability.Subtask
	for i := first; i < first+count; i++ {
		p.Steps[i].Stage = protocol.StageRunning
		subtasks = append(subtasks, capability.Subtask{Goal: p.Steps[i].Do})
	}
	if err := l.Task.Plan(p.PlanUpdated); err != nil {
		return err
	}
	reports, err := l.dispatch(ctx, subtasks, func(i int, finished protocol.SubtaskFinished) error {
		p.end(first+i, finished.Stage, finished.Report)
		return l.Task.Plan(p.PlanUpdated)
	})
	note := Note(fmt.Sprintf("steps %d to %d ran as subtasks.", first+1, first+count))
	note.Text += "\n" + reports
	return errors.Join(err, l.remember(note)) // a resumed task needs the reports of those that finished
}

func (p *plan) cue(i int) string {
	step := p.Steps[i]
	cue := fmt.Sprintf("step %d of %d of your plan: %q.", i+1, len(p.Steps), step.Do)
	if step.If != "" {
		cue += fmt.Sprintf(" Its condition is %q; unless that holds, call end_step with skipped.", step.If)
	}
	if i == len(p.Steps)-1 {
		return cue + " Do it, then give the user your answer."
	}
	return cue + " Do only this, then call end_step."
}

func (p *plan) parting(mayPlan bool) string {
	switch {
	case !p.Halted:
		return "your plan has no further step. Give the user your answer."
	case mayPlan && p.Replans < maxReplans:
		return "a step failed. Call make_plan with another way to do what is left, or tell the user what stops you."
	}
	return "a step failed, and the plan cannot be changed again. Tell the user what was done, and what stops you."
}

// weigh takes an answer as the report on the running step. It returns the claim only if no step is left to start.
func (l *Loop) weigh(claim *capability.Claim) (*capability.Claim, error) {
	p := &l.plan
	if claim == nil || len(p.openSteps()) == 0 {
		return claim, nil
	}
	if step := p.find(protocol.StageRunning); step >= 0 {
		p.end(step, p.stageOf(step), claim.Summary)
	}
	if p.find(protocol.StageWaiting) < 0 || p.over {
		for step := p.find(protocol.StageWaiting); step >= 0; step = p.find(protocol.StageWaiting) {
			p.end(step, protocol.StageSkipped, "")
		}
		p.over = true
	} else {
		claim = nil
	}
	return claim, l.Task.Plan(p.PlanUpdated)
}

// stageOf judges, by what it did, a step that the model ended without saying how.
func (p *plan) stageOf(step int) protocol.Stage {
	switch {
	case p.stumbled:
		return protocol.StageFailed
	case p.acted:
		return protocol.StageDone
	case p.Steps[step].If != "":
		return protocol.StageSkipped
	}
	return protocol.StageAnswered
}
