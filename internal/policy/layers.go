package policy

import (
	"context"

	"steward/internal/capability"
	"steward/internal/phrase"
)

// retriever is layer 2. A call to a capability whose group is not loaded just loads it.
// Under a small profile the call is served all the same, but the offer stays as it is.
func (p *Pipeline) retriever(_ context.Context, _ *reply, c *call) (verdict, error) {
	if c.capability = p.inScope.Find(c.Name); c.capability == nil {
		known := p.inScope
		if p.Profile.Small() {
			known = p.Offer()
		}
		return fail("there is no tool %.100q; the nearest are %s", c.Name, phrase.Listed(known.Nearest(c.Name))), nil
	}
	found := pass("found in the group %s", c.capability.Group)
	if p.Profile.Small() || p.hasLibrary && c.Name == capability.LibrarySearch {
		return found, nil
	}
	return found, p.load(c.capability.Group)
}

// context is layer 3.
func (p *Pipeline) context(ctx context.Context, r *reply, _ *call) (verdict, error) {
	switch state := p.task.State(); {
	case !state.Live():
		return fail("the task is already %s", state), nil
	case ctx.Err() != nil:
		return fail("the task was stopped"), nil
	case r.lapse != nil:
		return fail("%s", routineLapsed), nil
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
