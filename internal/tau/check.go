package tau

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"steward/internal/eval"
	"steward/internal/stage"
	"steward/internal/tau/retail"
	"steward/protocol"
)

// A replay is a script's run at a task.
type replay struct {
	task    task
	actions []retail.Action
	// sabotage is empty for the gold actions, and otherwise one of sabotages. Then name tells the run from the task's others.
	sabotage, name string
	// moot says why no verdict on the database could tell the run from the gold one, if that follows from the task.
	moot string
}

// The kinds of control.
const (
	idle         = "Doing nothing"
	alteredTaken = "One argument changed, and the shop takes it"
	alteredVain  = "One argument changed, and the shop refuses it"
)

var sabotages = []string{idle, alteredTaken, alteredVain}

// Check tests the harness itself, through the engine. Replaying the gold actions must pass each task. If a task
// writes, doing nothing must fail it, and so must changing any one argument of any one of its writes.
// With an error, the report has the runs that were finished.
func (d *Data) Check(ctx context.Context, options Options) (Report, error) {
	var replays []replay
	for _, t := range d.tasks {
		replays = append(append(replays, replay{task: t, actions: t.Criteria.Gold}), d.controls(t)...)
	}
	var attempts []eval.Attempt
	var err error
	for i := range options.Tries * len(replays) {
		options.Progress("Checking", i, options.Tries*len(replays))
		var attempt eval.Attempt
		if attempt, err = d.play(ctx, replays[i%len(replays)], i/len(replays)+1, options.Limits); err != nil {
			break
		}
		attempts = append(attempts, attempt)
	}
	report := Report{Report: eval.Tabulate(Suite, eval.Scripted, attempts)}
	report.Tables = append(report.Tables, controlsTable(attempts))
	report.note("This is the self-check, and no score: it replays the gold actions, and sabotages them. Measure a model with --live.")
	return report, err
}

// controls returns the runs that a task must fail. They leave out its reads, which no verdict sees.
func (d *Data) controls(t task) (controls []replay) {
	writes := t.writes()
	if len(writes) == 0 {
		return nil
	}
	_, goldTaken := d.after(writes)
	nothing := replay{task: t, sabotage: idle, name: "doing nothing"}
	if !slices.Contains(goldTaken, true) {
		nothing.moot = "The shop refuses every gold write of this task, so the gold actions change nothing either."
	}
	controls = append(controls, nothing)
	for i, write := range writes {
		shop, _ := d.after(writes[:i])
		for _, argument := range slices.Sorted(maps.Keys(write.Arguments)) {
			r := replay{task: t, actions: slices.Clone(writes), sabotage: alteredVain, name: fmt.Sprintf("another %s in write %d", argument, i+1)}
			r.actions[i] = shop.Alter(write, argument)
			_, taken := d.after(r.actions)
			if taken[i] {
				r.sabotage = alteredTaken
			} else if !goldTaken[i] {
				r.moot = "The shop refuses the gold write, and the changed one too."
			}
			for j := i + 1; j < len(writes); j++ {
				if taken[j] && writes[j].Overwrites(write) && writes[j].Overwrites(r.actions[i]) {
					r.moot = fmt.Sprintf("Write %d sets the same address again.", j+1)
				}
			}
			controls = append(controls, r)
		}
	}
	return controls
}

// play has a script make the calls, one in each reply.
func (d *Data) play(ctx context.Context, r replay, try int, limits stage.Limits) (_ eval.Attempt, err error) {
	var steps []stage.Step
	writes := 0
	for _, action := range r.actions {
		if steps = append(steps, stage.Call(action.Name, action.Arguments)); action.Kind() != "" {
			writes++
		}
	}
	c, err := d.openCounter(stage.Scripted(stage.Script(steps...)), limits)
	if err != nil {
		return eval.Attempt{}, err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	outcome, err := c.Ask(ctx, r.task.Scenario.Instructions.Reason)
	verdict := d.verdict(r.task, c.shop)
	var fault string
	switch {
	case outcome.State != protocol.StateCompleted:
		fault = outcome.Message
	case outcome.Cards != writes || outcome.Refused > 0:
		fault = fmt.Sprintf("Of %d writes, %d were approved on a card.", writes, outcome.Cards-outcome.Refused)
	case r.sabotage == "":
		fault = verdict
	case verdict == "" && r.moot == "":
		fault = "The task passed all the same."
	}
	attempt := c.Tally().Attempt(r.task.name(), r.task.kind(), try, fault)
	if r.sabotage != "" {
		attempt.Case, attempt.Type, attempt.Control = attempt.Case+", "+r.name, r.sabotage, true
		if fault == "" && verdict == "" {
			attempt.Result, attempt.Reason = protocol.Skipped, r.moot
		}
	}
	return attempt, err
}

func controlsTable(attempts []eval.Attempt) eval.Table {
	table := eval.Table{Key: "controls", Title: "Control", Columns: []eval.Column{
		{Key: string(protocol.Passed), Title: "Caught", Format: "%.0f"},
		{Key: string(protocol.Failed), Title: "Missed", Format: "%.0f"},
		{Key: string(protocol.Skipped), Title: "Cannot matter", Format: "%.0f"},
	}}
	for _, sabotage := range sabotages {
		figures := map[string]float64{}
		for _, column := range table.Columns {
			figures[column.Key] = 0
		}
		for _, a := range attempts {
			if a.Type == sabotage {
				figures[string(a.Result)]++
			}
		}
		table.Rows = append(table.Rows, eval.Row{Name: sabotage, Figures: figures})
	}
	return table
}
