package stage

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"steward/internal/eval"
	"steward/protocol"
)

// An Outcome is how one task went.
type Outcome struct {
	Task string
	protocol.TaskFinished
	// Events are all of the task's.
	Events []protocol.Event
	// Facts are those that the automatic memory noted afterwards.
	Facts []protocol.Fact
	Tally
}

// A Tally is what tasks took.
type Tally struct {
	// Cards counts those that a user would have had to answer, Refused those of them that were not approved, and Questions the model's.
	Cards, Refused, Questions int
	// Usage has the calls, tokens and cost, with those of the requests on the side.
	Usage protocol.Usage
	Time  time.Duration
}

// Tally adds up the tasks so far.
func (s *Stage) Tally() (sum Tally) {
	for _, o := range s.Outcomes {
		sum = Tally{sum.Cards + o.Cards, sum.Refused + o.Refused, sum.Questions + o.Questions, sum.Usage.Plus(o.Usage), sum.Time + o.Time}
	}
	return sum
}

// Attempt returns what the tasks took as an attempt at a case, which has passed unless there is a reason why it failed.
func (t Tally) Attempt(name, kind string, try int, reason string) eval.Attempt {
	a := eval.Attempt{Case: name, Type: kind, Try: try, Result: protocol.Passed, Reason: reason, Cards: t.Cards, Usage: t.Usage, Seconds: t.Time.Seconds()}
	if reason != "" {
		a.Result = protocol.Failed
	}
	return a
}

// Ask has a request carried out as the next turn of the stage's conversation. Files, by their full paths, are attached.
//
// A card is approved if all that it would do stays on the stage: see [Stage.objection]. Otherwise the model is
// asked for changes, and told why. At the time limit the task is stopped.
//
// A task that fails is no error. An error means that the evaluation cannot go on: ctx has ended, and the task
// has been stopped; the user's spending cap for a day is reached; or the live model has never once answered.
func (s *Stage) Ask(ctx context.Context, request string, files ...string) (Outcome, error) {
	return s.Do(ctx, protocol.Submission{Text: request, Files: files})
}

// Do is [Stage.Ask] for any submission.
func (s *Stage) Do(ctx context.Context, submission protocol.Submission) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWatching()
	events, began := s.Watch(watching), time.Now()
	submission.Conversation = cmp.Or(submission.Conversation, s.Conversation)
	before, err := s.Spent(submission.Conversation)
	if err != nil {
		return Outcome{}, err
	}
	started, err := s.Submit(submission)
	if err != nil {
		return Outcome{}, err
	}
	s.Conversation = started.Conversation

	limited, limit := ctx, s.setup.Limits.Time
	if limit > 0 {
		var release context.CancelFunc
		limited, release = context.WithTimeout(ctx, limit)
		defer release()
	}
	defer context.AfterFunc(limited, func() { _ = s.Stop(started.Task) })() // it may just have ended
	o := Outcome{Task: started.Task}
	if err := s.follow(events, &o); err != nil {
		return o, err
	}
	if o.Time = time.Since(began); o.Reason == protocol.ReasonStopped && ctx.Err() == nil {
		o.Message = fmt.Sprintf("The task was stopped at the time limit of %v.", limit)
	}
	var notingErr error
	o.Facts, notingErr = s.Noted(limited, o.Task)
	after, err := s.Spent(s.Conversation)
	o.Usage = spentSince(before, after, o.Receipt.Usage)
	s.Outcomes = append(s.Outcomes, o)
	return o, cmp.Or(ctx.Err(), notingErr, err, s.obstacle(ctx, o))
}

// follow answers a task's cards until it has ended.
func (s *Stage) follow(events iter.Seq2[protocol.Event, error], o *Outcome) error {
	for event, err := range events {
		if err != nil {
			return err
		} else if event.Task != o.Task {
			continue
		}
		o.Events = append(o.Events, event)
		switch body := event.Body.(type) {
		case protocol.CardOpened:
			_ = s.Decide(s.answer(body.Card, &o.Tally)) // or a stop has just withdrawn it
		case protocol.TaskFinished:
			o.TaskFinished = body
			return nil
		}
	}
	return context.Canceled // the engine was closed
}

// spentSince returns a task's usage, with what the account of its conversation has gained since its receipt was written.
func spentSince(before, after, receipt protocol.Usage) protocol.Usage {
	receipt.InputTokens, receipt.OutputTokens = after.InputTokens-before.InputTokens, after.OutputTokens-before.OutputTokens
	receipt.Requests, receipt.Unpriced, receipt.Cost = after.Requests-before.Requests, after.Unpriced-before.Unpriced, after.Cost-before.Cost
	return receipt
}

// obstacle returns why a task's failure says nothing about the model, and why the next would fail too.
func (s *Stage) obstacle(ctx context.Context, o Outcome) error {
	m := s.setup.Model
	if o.Usage.Requests > 0 {
		m.answered.Store(true)
	}
	switch {
	case o.Reason == protocol.ReasonBudget:
		return m.Exhausted(ctx)
	case o.Reason == protocol.ReasonModel && m.IsLive() && !m.answered.Load():
		return protocol.Errorf(protocol.CodeSetup, "%s", o.Message)
	}
	return nil
}
