package agent

import (
	"cmp"
	"context"
	"errors"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// ask gets the model's next reply, and charges it to the budget.
func (l *Loop) ask(ctx context.Context) (model.Reply, error) {
	if err := l.update(); err != nil {
		return model.Reply{}, err
	}
	l.view.Gauge.use(l.view.Gauge.Model, l.Window(ctx))
	if _, err := l.compact(ctx, false); err != nil {
		return model.Reply{}, err
	}
	for {
		request := l.request()
		estimate := model.EstimateTokens(request)
		reply, failure := l.Model.Reply(ctx, request, l.stream())
		l.view.Gauge.Model = cmp.Or(reply.Model, l.view.Gauge.Model) // so that the next task forgets a fallback's window
		if failure == nil {
			l.view.Gauge.calibrate(estimate, reply)
			return reply, l.charge(reply.Usage(), estimate)
		}
		if errors.Is(failure, model.ErrOverflow) {
			l.view.Gauge.overflowed(estimate, failure)
			if shorter, err := l.compact(ctx, true); err != nil {
				return reply, err
			} else if shorter {
				continue
			}
		}
		if task.Ends(failure) || ctx.Err() != nil {
			return reply, failure
		}
		return reply, task.End(protocol.ReasonModel, "%v", failure)
	}
}

// stream is nil for a subtask, whose words would mingle with those of the others.
func (l *Loop) stream() func(model.Delta) {
	if l.subtask != "" {
		return nil
	}
	return l.Task.Stream
}

func (l *Loop) charge(cost protocol.Usage, estimate int) (err error) {
	if l.subtask != "" {
		err = l.Task.Spend(cost)
	} else {
		err = errors.Join(l.Task.RepliedIn(cost, l.view.Gauge.fill(estimate, cost)), l.Task.Enter(protocol.StateRunning))
	}
	const spent = "The task used up its budget of %d %s. Continue gives it as much again, and Settings can raise the budget."
	switch usage := l.Task.Usage(); {
	case err != nil:
		return err
	case usage.Calls > l.Budget.Calls:
		return task.End(protocol.ReasonBudget, spent, l.Budget.Calls, i18n.Text("calls"))
	case usage.Tokens() > l.Budget.Tokens:
		return task.End(protocol.ReasonBudget, spent, l.Budget.Tokens, i18n.Text("tokens"))
	}
	return nil
}
