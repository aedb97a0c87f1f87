package policy

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

// scope is layer 1. A name that is not registered at all is left to the retriever.
func (p *Pipeline) scope(ctx context.Context, _ *reply, c *call) (verdict, error) {
	if refusal, err := p.wake(ctx, c); refusal != nil || err != nil {
		return *cmp.Or(refusal, &verdict{}), err
	}
	registered := p.Registered.Find(c.Name)
	switch {
	case p.inScope.Find(c.Name) != nil:
		return pass("this task may use %s", c.Name), nil
	case registered == nil:
		return skip("no scope could hold this name"), nil
	}
	return p.outOfScope(registered), nil
}

func (p *Pipeline) outOfScope(c *capability.Capability) verdict {
	return fail("%s is not available, since %s", c.Name, cmp.Or(p.exclusion(c), noLongerOffered))
}

// exclusion says why a capability is outside the scope, or returns "".
func (p *Pipeline) exclusion(c *capability.Capability) i18n.Message {
	switch {
	case p.readOnly() != "" && !c.ReadOnly() && !c.Looks:
		return p.readOnly()
	case p.Run != nil && c.Group == capability.Repeating:
		return i18n.Message("a routine's run can neither make nor change a routine")
	case !c.Essential && slices.Contains(p.off, c.Name):
		return i18n.Message("the user switched it off; do without it, or say what you would have done")
	case !c.Essential && p.assistantLacks(c):
		return i18n.Message("it is not among this assistant's tools; do without it, or say what you would have done")
	case c.Essential && c.Group.OfServer(): // it goes with any tool of its server
	case p.subtask != "" && c.Group == capability.Planning, len(p.only) > 0 && !slices.Contains(p.only, c.Name):
		return i18n.Message("it is outside this subtask's scope; report what you would have done")
	}
	return ""
}

// readOnly says why the task may change nothing, or returns "".
func (p *Pipeline) readOnly() i18n.Message {
	switch {
	case p.task.Started.Brainstorm:
		return "the user is brainstorming; say what you would have changed"
	case p.Mode == protocol.ModeReadOnly:
		return "the user chose Read only; say what you would have changed"
	}
	return ""
}

func (p *Pipeline) assistantLacks(c *capability.Capability) bool {
	lacks := func(a protocol.Assistant) bool { return a.Tools != nil && !slices.Contains(a.Tools, c.Name) }
	return lacks(p.Assistant) || lacks(p.delegate)
}

// sidestepped returns a capability that the user took away, and whose work a prepared call would do all the same.
func (p *Pipeline) sidestepped(c *call) *capability.Capability {
	for _, governor := range p.takenAway() {
		if slices.ContainsFunc(c.rows, func(r *row) bool { return r.Kind == governor.Governs }) {
			return governor
		}
	}
	return nil
}

// takenAway returns the capabilities that govern a kind of effect, and that the user has taken away.
func (p *Pipeline) takenAway() capability.Set {
	return p.Registered.Where(func(c *capability.Capability) bool {
		return c.Governs != "" && (slices.Contains(p.off, c.Name) || p.assistantLacks(c))
	})
}

// rescope follows the user's switches, which may change at any moment and in any process.
func (p *Pipeline) rescope() {
	if p.Off != nil {
		if off, err := p.Off(); err == nil { // settings that cannot be read switch nothing back on
			p.off = off
		}
	}
	p.followServers()
	p.inScope = p.Registered.Where(func(c *capability.Capability) bool { return p.exclusion(c) == "" })
}

// stillInScope refuses those of calls whose capability was switched off since they passed, as while their card waited.
func (p *Pipeline) stillInScope(r *reply, calls ...*call) {
	p.rescope()
	p.stillGranted(r, calls)
	for _, c := range calls {
		if c.open() && p.inScope.Find(c.Name) == nil {
			c.judge(protocol.LayerScope, p.outOfScope(c.capability))
		} else if governor := p.sidestepped(c); c.open() && governor != nil {
			c.judge(protocol.LayerScope, p.outOfScope(governor))
		}
	}
	for _, c := range calls {
		if c.open() && c.alters() && r.spoil() != nil && r.spoiled != c {
			c.judge(protocol.LayerPermission, r.spoiledVerdict())
		}
	}
}

// Withheld returns the capabilities that were outside the scope at the latest [Pipeline.Offer].
func (p *Pipeline) Withheld() capability.Set {
	withheld := p.Registered.Where(func(c *capability.Capability) bool { return p.inScope.Find(c.Name) == nil })
	if loader := p.inScope.Find(capability.Loader); loader != nil && p.inScope.Advertise(withheld).Find(loader.Name) == nil {
		withheld = append(withheld, loader) // it has nothing to load
	}
	return withheld
}

// Offer returns the capabilities that the model is shown.
func (p *Pipeline) Offer() capability.Set {
	p.rescope()
	told := p.inScope.Advertise(p.Withheld())
	offered := told.Offer(p.Profile, p.loaded)
	if search := told.Find(capability.LibrarySearch); search != nil && p.hasLibrary {
		// It comes before the loaded groups, so that loading one only adds to the end.
		offered = slices.DeleteFunc(offered, func(c *capability.Capability) bool { return c == search })
		offered = slices.Insert(offered, len(told.Offer(p.Profile, nil)), search)
	}
	return offered
}
