// Package verify is the deliverable gate. The model's "done" is a claim: the gate
// checks it against the host's own record and the disk, writes the receipt, and
// is the only code that completes a task.
package verify

import (
	"errors"
	"slices"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/schedule"
	"steward/internal/shelf"
	"steward/internal/task"
	"steward/protocol"
)

// A Gate judges one task.
type Gate struct {
	Task      *task.Task
	Journal   *changeset.Journal
	Reminders *schedule.Book
	Shelves   *shelf.Book
	// Guard returns the task's guard, which a card may have widened.
	Guard func() *pathguard.Guard
	// Budget is zero if it is not known.
	Budget protocol.Budget
	Caps   protocol.Caps
	// Remark, unless it is empty, is a note on the receipt.
	Remark string

	claim    capability.Claim
	accepted *findings
}

// evidence is what the checks go by.
type evidence struct {
	*Gate
	guard *pathguard.Guard
	// job has the calls of the tasks that this one resumes too, and calls only its own.
	job, calls []task.Call
	// done are the effects that the task's calls had, in order.
	done []protocol.Effect
	sets []changeset.Set
	sent []string
	// reasons say in the user's language why calls failed.
	reasons map[string]string

	findings
}

type findings struct {
	receipt   protocol.Receipt
	citations []protocol.Citation
}

var checks = []struct {
	name protocol.CheckName
	run  func(*evidence) (finding, error)
}{
	{protocol.CheckCitations, checkCitations},
	{protocol.CheckDeliverables, checkDeliverables},
	{protocol.CheckMoves, checkMoves},
	{protocol.CheckUntouched, checkUntouched},
	{protocol.CheckReminders, checkReminders},
	{protocol.CheckApprovals, checkApprovals},
	{protocol.CheckTimeline, checkTimeline},
	{protocol.CheckBudget, checkBudget},
}

// Judge checks a claim, and returns the checks that failed.
func (g *Gate) Judge(claim capability.Claim) ([]protocol.Check, error) {
	g.claim, g.accepted = claim, nil
	found, err := g.examine()
	if err != nil {
		return nil, err
	}
	failed := slices.DeleteFunc(slices.Clone(found.receipt.Checks), func(c protocol.Check) bool {
		return c.Result != protocol.Failed
	})
	if len(failed) == 0 {
		g.accepted = &found
	}
	return failed, nil
}

// Complete completes the task. Its last claim must have passed.
func (g *Gate) Complete() error {
	if g.accepted == nil {
		return i18n.New("no answer has passed the checks")
	}
	followUps, err := g.followUps()
	if err != nil {
		return err
	}
	return g.Task.Finish(protocol.TaskFinished{
		State: protocol.StateCompleted, Reply: g.claim.Summary, Citations: g.accepted.citations, Receipt: g.accepted.receipt,
		FollowUps: followUps,
	})
}

// Receipt returns the receipt of a task that ends without completing.
func (g *Gate) Receipt() (protocol.Receipt, error) {
	found, err := g.examine()
	return found.receipt, err
}

func (g *Gate) examine() (findings, error) {
	e := &evidence{Gate: g, guard: g.Guard()}
	var callsErr, setsErr, sentErr, reasonsErr error
	e.job, callsErr = g.Task.Calls()
	e.sets, setsErr = g.Journal.Sets(g.Task.ID)
	e.sent, sentErr = g.Task.Recipients()
	e.reasons, reasonsErr = g.Task.Reasons()
	room, roomErr := g.Journal.Room(g.Task.ID, nil)
	e.calls = slices.DeleteFunc(slices.Clone(e.job), func(c task.Call) bool { return c.Task != g.Task.ID })
	for _, c := range e.calls {
		e.done = append(append(e.done, e.sharedFolders(c)...), effectsOf([]task.Call{c})...)
	}
	e.receipt = e.account()
	if !room.Fits {
		e.receipt.Undoable = false
		e.note("This task cannot be undone, since what it deleted or replaced does not fit in the vault.")
	}
	if err := errors.Join(callsErr, setsErr, sentErr, reasonsErr, roomErr, e.itemize()); err != nil {
		return e.findings, err
	}
	for _, check := range checks {
		found, err := check.run(e)
		if err != nil {
			return e.findings, err
		}
		e.receipt.Checks = append(e.receipt.Checks, found.as(check.name))
	}
	return e.findings, nil
}

// effectsOf returns what calls did. A command comes before its changes.
func effectsOf(calls []task.Call) (effects []protocol.Effect) {
	for _, c := range calls {
		if tookEffect(c) {
			effects = append(append(effects, c.Effects...), changesBy(c)...)
		}
	}
	return effects
}

// tookEffect is also true of a command that was started and then failed, since it may have done anything by then.
func tookEffect(c task.Call) bool {
	return c.Outcome == protocol.OutcomeDone || ranCommand(c)
}

func wasRun(e protocol.Effect) bool { return e.Ending != "" }
