package tau

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"steward/internal/eval"
	"steward/internal/phrase"
	"steward/internal/stage"
	"steward/protocol"
)

// DefaultTurns is how many messages of the customer's the agent answers at most.
const DefaultTurns = 50

// A Cast is the models of a live run, which may be one and the same.
type Cast struct {
	Agent, Customer *stage.Model
	// Turns is as [DefaultTurns].
	Turns int
}

// A Conversation is what was said and done in one attempt.
type Conversation struct {
	Case  string `json:"case"`
	Try   int    `json:"try"`
	Turns int    `json:"turns"`
	// Customer is what the customer's model took.
	Customer protocol.Usage `json:"customer"`
	Lines    []Line         `json:"lines"`
}

// A Line is a message, a call with its arguments, or why a call did not succeed.
type Line struct {
	// By is "customer", "agent", "call" or "error".
	By   string `json:"by"`
	Text string `json:"text"`
}

// Live has the agent's model serve a simulated customer in each task. With an error, the report has the attempts that were finished.
func (d *Data) Live(ctx context.Context, cast Cast, options Options) (Report, error) {
	run := &liveRun{Data: d, Cast: cast, limits: options.Limits}
	report := Report{CustomerModel: cast.Customer.Name()}
	var attempts []eval.Attempt
	var err error
	for i := range options.Tries * len(d.tasks) {
		options.Progress("Conversations", i, options.Tries*len(d.tasks))
		t := d.tasks[i%len(d.tasks)]
		talk := Conversation{Case: t.name(), Try: i/len(d.tasks) + 1}
		var attempt eval.Attempt
		if attempt, err = run.attempt(ctx, t, &talk); err != nil {
			break
		}
		attempts, report.Conversations = append(attempts, attempt), append(report.Conversations, talk)
	}
	report.Report = eval.Tabulate(Suite, cast.Agent.Name(), attempts)
	report.Tables = append(report.Tables, report.customerTable())
	unjudged := slices.DeleteFunc(slices.Clone(d.tasks), func(t task) bool { return len(t.Criteria.Assertions) == 0 })
	report.note("The customer was played by %s, whose tokens are counted apart.", report.CustomerModel)
	report.note("This is not the leaderboard's score. The prompts and the harness are Steward's, and the verdict is the database's alone: "+
		"%d of these %d tasks also assert what the agent must say, which is not judged.", len(unjudged), len(d.tasks))
	return report, err
}

type liveRun struct {
	*Data
	Cast
	limits stage.Limits
	// customerWorks is true once its model has answered.
	customerWorks bool
}

// A customerError says that the customer did not play its part, so that the attempt shows nothing of the agent.
type customerError struct{ error }

func (r *liveRun) attempt(ctx context.Context, t task, talk *Conversation) (_ eval.Attempt, err error) {
	c, err := r.openCounter(r.Agent, r.limits)
	if err != nil {
		return eval.Attempt{}, err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	customer := newCustomer(r.Customer, t)
	fault, err := r.converse(ctx, c, customer, talk)
	talk.Customer = customer.usage
	attempt := c.Tally().Attempt(t.name(), t.kind(), talk.Try, cmp.Or(fault, r.verdict(t, c.shop)))
	if absent, ok := errors.AsType[customerError](err); ok {
		attempt.Result, attempt.Reason = protocol.Skipped, "The customer's model failed. "+phrase.Sentence(absent.Error())
		if err = cmp.Or(ctx.Err(), r.Customer.Exhausted(ctx)); err == nil && !r.customerWorks {
			err = protocol.Errorf(protocol.CodeSetup, "%s", attempt.Reason)
		}
	}
	return attempt, err
}

// converse goes on until the customer leaves. If it ends otherwise, fault says how, and the task is failed whatever the database holds.
func (r *liveRun) converse(ctx context.Context, c counter, customer *customer, talk *Conversation) (fault string, err error) {
	for heard := "Hello. What can I do for you?"; ; talk.Turns++ {
		said, left, err := customer.answer(ctx, heard)
		if err != nil {
			return "", customerError{err}
		}
		r.customerWorks, talk.Lines = true, append(talk.Lines, Line{"customer", said})
		switch {
		case left && talk.Turns == 0:
			return "", customerError{errors.New("it left before the agent had heard anything")}
		case left:
			return "", nil
		case talk.Turns == r.Turns:
			return fmt.Sprintf("The customer had not left after turn %d.", r.Turns), nil
		}
		outcome, err := c.Ask(ctx, said)
		if talk.noteCalls(outcome.Events); err != nil || outcome.State != protocol.StateCompleted {
			return "The agent's turn did not end. " + outcome.Message, err
		}
		heard, talk.Lines = outcome.Reply, append(talk.Lines, Line{"agent", outcome.Reply})
	}
}

func (talk *Conversation) noteCalls(events []protocol.Event) {
	for _, event := range events {
		switch body := event.Body.(type) {
		case protocol.CallStarted:
			talk.Lines = append(talk.Lines, Line{"call", body.Call.Name + " " + body.Call.Arguments})
		case protocol.CallFinished:
			if !body.Outcome.Succeeded() {
				talk.Lines = append(talk.Lines, Line{"error", body.Result})
			}
		}
	}
}

func (r *Report) customerTable() eval.Table {
	table := eval.Table{Key: "customer", Title: "Customer", Columns: []eval.Column{
		{Key: "turns", Title: "Turns", Format: "%.0f"}, {Key: "input", Title: "Tokens in", Format: "%.0f"}, {Key: "output", Title: "Tokens out", Format: "%.0f"},
	}}
	var turns int
	var usage protocol.Usage
	for _, talk := range r.Conversations {
		turns, usage = turns+talk.Turns, usage.Plus(talk.Customer)
	}
	figures := map[string]float64{"turns": float64(turns), "input": float64(usage.InputTokens), "output": float64(usage.OutputTokens)}
	if usage.Cost > 0 && usage.Unpriced == 0 {
		table.Columns, figures["cost"] = append(table.Columns, eval.Column{Key: "cost", Title: "Dollars", Format: "%.4f"}), usage.Cost
	}
	table.Rows = []eval.Row{{Name: "In all", Figures: figures}}
	return table
}
