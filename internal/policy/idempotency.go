package policy

import (
	"context"
	"slices"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/schedule"
	"steward/internal/task"
	"steward/protocol"
)

// idempotency is layer 8: it runs what is left of a reply, and records each outcome.
// Reads go first, side by side, except those that must see the reply's changes. Sends follow those.
func (p *Pipeline) idempotency(ctx context.Context, r *reply) error {
	var early, changing, late, outgoing, steering []*call
	for _, c := range r.open() {
		switch {
		case c.earlier != nil:
			c.repeat()
		case c.withheld != nil:
			c.Effects = effectsOf(c.ticked())
			c.endFailed("%v", c.withheld)
		case c.onlySends(), c.browses() && !c.changes():
			outgoing = append(outgoing, c)
		case c.changes():
			changing = append(changing, c)
		case c.capability.Steers:
			steering = append(steering, c)
		case c.late:
			late = append(late, c)
		default:
			early = append(early, c)
		}
	}
	if err := p.runAll(ctx, r, early); err != nil {
		return err
	}
	leading, outgoing := r.leading(outgoing, changing)
	if err := p.sendAll(ctx, r, leading); err != nil {
		return err
	}
	if err := p.applyAll(ctx, r, r.stillDue(changing)); err != nil {
		return err
	}
	if err := p.runAll(ctx, r, late); err != nil {
		return err
	}
	if r.ending != nil {
		return r.ending
	}
	if len(outgoing) > 0 {
		p.leaveFloor(r, nil) // a slow server must not hold up the other subtasks
	}
	if err := p.sendAll(ctx, r, outgoing); err != nil {
		return err
	}
	err := p.steerAll(ctx, r, steering)
	r.holdBackClaims()
	return err
}

// repeatOf returns the earlier attempt that stands for c, or nil if c must run.
func (p *Pipeline) repeatOf(r *reply, c *call) (*task.Call, error) {
	if c.capability.Idempotency != capability.Once {
		return nil, nil
	}
	earlier, err := p.task.Earlier(c.Fingerprint)
	if earlier == nil || earlier.Outcome == protocol.OutcomeFailed || !slices.ContainsFunc(earlier.Effects, isChange) {
		return nil, err
	}
	if earlier.Outcome.Succeeded() && isCommand(earlier.Effects[0]) {
		return nil, nil // nothing tells whether its work still holds
	}
	if earlier.Outcome.Succeeded() && c.capability.Group == capability.Code {
		if stale, err := p.changedSince(r, earlier); stale || err != nil {
			return nil, err // a script's work depends on whatever it looked at
		}
	}
	stored, err := p.Reminders.Standing(earlier.Task)
	for _, e := range earlier.Effects {
		if r.changed.Overlaps(e.Paths()) || e.Reminder != nil && !schedule.Contains(stored, *e.Reminder) {
			return nil, err
		}
		if e.Entry != nil {
			if holds, err := p.Shelves.Holds(*e.Entry); !holds {
				return nil, err
			}
		}
	}
	if slices.ContainsFunc(changeset.Traces(earlier.Effects), func(t changeset.Trace) bool { return !t.Holds() }) {
		return nil, err
	}
	return earlier, err
}

// changedSince reports whether another call has changed something since the earlier one, or is about to.
func (p *Pipeline) changedSince(r *reply, earlier *task.Call) (bool, error) {
	calls, err := p.task.Calls()
	later := calls[slices.IndexFunc(calls, func(c task.Call) bool { return c.ID == earlier.ID })+1:]
	changes := func(c task.Call) bool { return c.Attempted && slices.ContainsFunc(c.Effects, isChange) }
	return len(r.plan.Changes()) > 0 || slices.ContainsFunc(later, changes), err
}

func isChange(e protocol.Effect) bool { return e.Kind != protocol.EffectRead }

func (c *call) repeat() {
	if !c.earlier.Outcome.Succeeded() {
		c.endShort(protocol.OutcomeUnknown, i18n.Defer("The same call was interrupted earlier, and may have taken effect. It is not run again."))
		c.judge(protocol.LayerIdempotency, fail("an earlier attempt has an unknown outcome, and is never rerun"))
		return
	}
	c.end(protocol.OutcomeRepeated, c.earlier.Result+"\n[This was done by an earlier call, and is not done again.]")
	c.judge(protocol.LayerIdempotency, pass("the effects of the same call still hold, so it got the recorded result"))
}
