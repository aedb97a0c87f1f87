package policy

import (
	"context"
	"errors"
	"slices"

	"steward/internal/i18n"
	"steward/internal/task"
	"steward/protocol"
)

const interruptedSend i18n.Message = "The task was stopped during this call, which may have taken effect."

// onlySends reports whether the call's Run tells another party something, and nothing on this computer changes.
func (c *call) onlySends() bool {
	return c.bound.Run != nil && slices.Contains(c.capability.Effects, protocol.EffectSend) && !slices.ContainsFunc(c.rows, (*row).alters)
}

// onlyLooks reports whether all that the call sends is sent in order to read.
func (c *call) onlyLooks() bool {
	return c.capability.Looks && c.onlySends() && !slices.ContainsFunc(c.rows, func(r *row) bool { return r.sends() && !r.Send.Looks() })
}

// leading parts the calls that the browser must make before its downloads, which belong to the change set, from the rest.
func (r *reply) leading(outgoing, changing []*call) (before, after []*call) {
	first := slices.IndexFunc(r.calls, func(c *call) bool { return c.browses() && slices.Contains(changing, c) })
	for _, c := range outgoing {
		if c.browses() && slices.Index(r.calls, c) < first {
			before = append(before, c)
		} else {
			after = append(after, c)
		}
	}
	return before, after
}

// stillDue returns the calls of the change set, or none if a step in the browser that one of them counts on has failed.
func (r *reply) stillDue(changing []*call) []*call {
	for _, c := range changing {
		if r.checkTurn(c); !c.open() && r.spoiled == nil {
			r.spoiled = c
		}
	}
	if !slices.Contains(changing, r.spoiled) {
		return changing
	}
	for _, c := range changing {
		if c.open() {
			c.judge(protocol.LayerIdempotency, r.spoiledVerdict())
		}
	}
	return nil
}

// sendAll runs calls that only send: those that read the web side by side, and then the others in order.
// What follows a request that may change something waits for it.
func (p *Pipeline) sendAll(ctx context.Context, r *reply, calls []*call) error {
	var together, inTurn []*call
	for _, c := range calls {
		if c.onlyLooks() && !c.browses() && !slices.ContainsFunc(inTurn, (*call).fetches) {
			together = append(together, c)
		} else {
			inTurn = append(inTurn, c)
		}
	}
	err := p.sendTogether(ctx, r, together)
	for _, c := range inTurn {
		if err == nil {
			err = p.sendTogether(ctx, r, []*call{c})
		}
	}
	return err
}

func (p *Pipeline) sendTogether(ctx context.Context, r *reply, calls []*call) error {
	if len(calls) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	p.stillInScope(r, calls...)
	var records []*task.Call
	var err error
	for _, c := range calls {
		if r.checkTurn(c); !c.open() {
			continue
		}
		if c.Effects = effectsOf(c.ticked()); slices.ContainsFunc(c.Effects, isSend) {
			records = append(records, &c.Call)
		}
	}
	if len(records) > 0 {
		err = p.task.Attempt(records)
	}
	calls = slices.DeleteFunc(slices.Clone(calls), func(c *call) bool { return !c.open() })
	for _, c := range calls {
		if refusal := p.applyOthers(ctx, c); refusal != nil {
			c.Effects = nil
			c.endFailed("%v", refusal)
		}
	}
	if err != nil {
		return err
	}
	err = p.runAll(ctx, r, slices.DeleteFunc(calls, func(c *call) bool { return !c.open() }))
	return errors.Join(err, r.ended())
}

// ended returns the task's ending, if a call of the reply met it.
func (r *reply) ended() error {
	for _, c := range r.calls {
		if task.Ends(c.fault) {
			return c.fault
		}
	}
	return nil
}

// checkTurn fails a call that counts on an earlier one which did not succeed: a step in the browser, or the making of a file that it sends.
func (r *reply) checkTurn(c *call) {
	for i, earlier := range r.calls[:slices.Index(r.calls, c)] {
		failed := !earlier.open() && (!earlier.Outcome.Succeeded() || len(earlier.ticked()) < len(earlier.rows))
		if c.open() && failed && (c.browses() && earlier.browses() || c.late && earlier.alters()) {
			c.endFailed("not run, because call %d of this reply (%s) did not succeed", i+1, earlier.Name)
			c.judge(protocol.LayerIdempotency, skip("the call did not get this far"))
		}
	}
}

// ranVerdict is that of layer 8 on a call that has a Run.
func (c *call) ranVerdict() verdict {
	switch {
	case !c.Attempted:
		return pass("it changes nothing, and so runs each time")
	case c.onlyLooks():
		return pass("recorded before it was sent; it only reads, and so is sent each time")
	}
	return pass("recorded before it ran, and run once")
}

// holdIfInterrupted leaves it to a person to send again what may have taken effect already.
// The card of a request that has ended says that it is not the first.
func (p *Pipeline) holdIfInterrupted(c *call) error {
	if !c.onlySends() || c.onlyLooks() {
		return nil
	}
	earlier, err := p.task.Earlier(c.Fingerprint)
	if earlier == nil {
		return err
	}
	for _, row := range c.rows {
		if earlier.Outcome == protocol.OutcomeUnknown {
			row.needPerson(i18n.Text("The same was interrupted earlier, and may have taken effect."))
		} else if c.fetches() && row.Send.Apart {
			row.Warnings = append(row.Warnings, i18n.Text("The same was tried earlier in this task, so it may take effect twice."))
		}
	}
	return err
}
