// Package spend prices a task's requests to models, books them, and holds them to the spending caps.
package spend

import (
	"cmp"
	"context"
	"sync/atomic"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// A Meter keeps account of the requests that are made with its context.
type Meter struct {
	Ledger *task.Ledger
	// Payer, if it is another ledger, books each request too, as one outside any task. The cap for a day goes by it.
	Payer *task.Ledger
	// Task is nil for a request outside any, which only the cap for a day can stop.
	Task   *task.Task
	Caps   protocol.Caps
	Prices []config.Price
	// RunCap is that of the routine which Task is a run of, if any. Before is what the run had cost when it was resumed.
	RunCap, Before float64
}

type meterKey struct{}

// Attend returns the meter's context.
func (m *Meter) Attend(ctx context.Context) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

func meterOf(ctx context.Context) (*Meter, error) {
	m, ok := ctx.Value(meterKey{}).(*Meter)
	if !ok {
		return nil, fault(i18n.New("a request has no meter"))
	}
	return m, nil
}

// A Rater returns what a model costs, given the prices that the user entered.
type Rater func(context.Context, []config.Price) protocol.Rate

// Watch returns a model whose replies are booked, and have a cost if one can be known.
// Once a cap is reached, its error is a [*task.Ending]. A model that costs nothing has no cap.
func Watch(inner model.Model, rate Rater) model.Model { return &watched{inner: inner, rater: rate} }

type watched struct {
	inner model.Model
	rater Rater
	// rate is found once, since that may take a look-up.
	rate atomic.Pointer[protocol.Rate]
}

func (w *watched) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	m, err := meterOf(ctx)
	if err != nil {
		return model.Reply{}, err
	}
	rate := w.rate.Load()
	if rate == nil {
		if rate = new(w.rater(ctx, m.Prices)); ctx.Err() == nil {
			w.rate.Store(rate)
		}
	}
	return m.Charge(*rate, func() (model.Reply, error) { return w.inner.Reply(ctx, req, stream) })
}

// Charge makes a request unless a cap is reached, and books its reply at a rate.
func (m *Meter) Charge(rate protocol.Rate, request func() (model.Reply, error)) (model.Reply, error) {
	if err := m.Allows(rate); err != nil {
		return model.Reply{}, err
	}
	reply, err := request()
	if err != nil {
		return reply, err
	}
	reported := reply.Cost != nil && *reply.Cost > 0
	if reply.Cost == nil {
		reply.Cost = cost(reply, rate.Price)
	}
	share := protocol.Share{ModelID: rate.ModelID, Usage: reply.Usage()}
	if err = m.Ledger.Book(m.Task, share, reported); err == nil && m.payer() != m.Ledger {
		err = m.Payer.Book(nil, share, reported)
	}
	return reply, fault(err)
}

func (m *Meter) payer() *task.Ledger { return cmp.Or(m.Payer, m.Ledger) }

// Allows returns the ending that a cap puts to a request at this rate, or nil.
func (m *Meter) Allows(rate protocol.Rate) error {
	ending := m.reached()
	if ending == nil || rate.Price == nil || rate.Price.Input > 0 || rate.Price.Output > 0 {
		return ending
	}
	// A proxy on this computer looks free, and gives itself away by the cost that it reports.
	if charges, err := m.payer().ReportsCost(rate.ModelID); charges || err != nil {
		return ending
	}
	return nil
}

func (m *Meter) reached() error {
	if m.Caps.Day > 0 {
		spent, err := m.payer().CostToday()
		if err != nil {
			return fault(err)
		}
		if reaches(spent, m.Caps.Day) {
			return task.End(protocol.ReasonBudget, "Today's tasks have cost %s, and the spending cap for a day is %s. "+
				"Raise it in Settings, under Usage, or wait until tomorrow, and then continue.",
				phrase.Dollars(spent), phrase.Dollars(m.Caps.Day))
		}
	}
	if m.Task == nil {
		return nil
	}
	if spent := m.Before + m.Task.Usage().Cost; m.RunCap > 0 && reaches(spent, m.RunCap) {
		return task.End(protocol.ReasonBudget, "The run has cost %s, and its routine's spending cap is %s. Raise that in Routines, and then continue.",
			phrase.Dollars(spent), phrase.Dollars(m.RunCap))
	}
	if spent := m.Task.Usage().Cost; m.Caps.Task > 0 && reaches(spent, m.Caps.Task) {
		return task.End(protocol.ReasonBudget, "The task has cost %s, and the spending cap for a task is %s. "+
			"Continue to allow as much again, or raise the cap in Settings, under Usage, or with --max-cost.",
			phrase.Dollars(spent), phrase.Dollars(m.Caps.Task))
	}
	return nil
}

// reaches allows for rounding, by which ten times 0.1 falls short of 1.
func reaches(spent, limit float64) bool { return spent >= limit*(1-1e-9) }

func cost(reply model.Reply, price *protocol.Price) *float64 {
	if price == nil {
		return nil
	}
	cached := min(max(reply.CachedTokens, 0), reply.InputTokens)
	cachedPrice := *cmp.Or(price.Cached, &price.Input)
	input := float64(reply.InputTokens-cached)*price.Input + float64(cached)*cachedPrice
	return new((input + float64(reply.OutputTokens)*price.Output) / 1e6)
}

// Aside returns a model whose replies are added to the task's usage, as the loop adds its own.
func Aside(inner model.Model) model.Model { return aside{inner} }

type aside struct{ inner model.Model }

func (a aside) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	m, err := meterOf(ctx)
	if err != nil {
		return model.Reply{}, err
	}
	reply, err := a.inner.Reply(ctx, req, stream)
	if err != nil {
		return reply, err
	}
	return reply, fault(m.Task.Spend(reply.Usage()))
}

// fault keeps the host's own failure from being blamed on the model.
func fault(err error) error {
	if err == nil {
		return nil
	}
	return task.End(protocol.ReasonFault, "%s", phrase.Sentence(i18n.Sprintf("Steward cannot keep account of spending: %v", err)))
}
