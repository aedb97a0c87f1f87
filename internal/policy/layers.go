package policy

import (
	"context"

	"steward/internal/phrase"
)

// scope is layer 1. A name that is not registered at all is left to the retriever.
func (p *Pipeline) scope(_ context.Context, _ *reply, c *call) (verdict, error) {
	switch {
	case p.inScope.Find(c.Name) != nil:
		return pass("this task may use %s", c.Name), nil
	case p.Registered.Find(c.Name) == nil:
		return skip("no scope could hold this name"), nil
	}
	return fail("%s is not available, since the user chose Read only; say what you would have changed", c.Name), nil
}

// retriever is layer 2. A call to a capability whose group is not loaded just loads it.
func (p *Pipeline) retriever(_ context.Context, _ *reply, c *call) (verdict, error) {
	if c.capability = p.inScope.Find(c.Name); c.capability == nil {
		return fail("there is no tool %.100q; the nearest are %s", c.Name, phrase.List(p.inScope.Nearest(c.Name))), nil
	}
	return pass("found in the group %s", c.capability.Group), p.load(c.capability.Group)
}

// context is layer 3.
func (p *Pipeline) context(ctx context.Context, _ *reply, _ *call) (verdict, error) {
	switch state := p.task.State(); {
	case !state.Live():
		return fail("the task is already %s", state), nil
	case ctx.Err() != nil:
		return fail("the task was stopped"), nil
	}
	return pass("the task is live"), nil
}

// alignment is layer 4. Outside a script that fixes an order, the scope suffices.
func (p *Pipeline) alignment(_ context.Context, _ *reply, c *call) (verdict, error) {
	switch step := p.callsInOrder; {
	case len(p.Order) == 0:
		return skip("no script fixes the order of calls"), nil
	case step == len(p.Order):
		return fail("%s is out of order: the script has no further step", c.Name), nil
	case c.Name != p.Order[step]:
		return fail("%s is out of order: step %d of the script is %s", c.Name, step+1, p.Order[step]), nil
	}
	p.callsInOrder++
	return pass("step %d of the script", p.callsInOrder), nil
}
