package policy

import (
	"context"
	"slices"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/routine"
	"steward/protocol"
)

const routineLapsed i18n.Message = "the routine no longer runs"

// A Run is what the run of a routine may do. The grant is its only standing
// authority: no mode, earlier answer or allowed tool approves anything in it.
type Run struct {
	// Name is the routine's.
	Name string
	// Now returns the grant and the granted folders as they are by now, in any process.
	// Its error is a [*task.Ending] if the routine no longer runs.
	Now func() ([]protocol.Permit, *pathguard.Guard, error)
	// Alone is true if no person can be asked.
	Alone bool
}

// followRoutine returns the grant as it is by now, and has the guard lose the folders that were revoked.
func (p *Pipeline) followRoutine() ([]protocol.Permit, error) {
	if p.Run == nil {
		return nil, nil
	}
	grant, guard, err := p.Run.Now()
	if err == nil {
		p.guard.Store(guard)
	}
	return grant, err
}

// decideInRun is [Pipeline.decide] for a run.
func (p *Pipeline) decideInRun(ctx context.Context, card *card) (protocol.CardDecided, error) {
	grant, err := p.followRoutine()
	if err != nil {
		return protocol.CardDecided{}, err
	}
	var why string
	switch beyond := p.beyondGrant(grant, card.rows); {
	case card.NeedsPerson:
		why = i18n.Sprintf("The routine “%s” asks, since only a person can allow this.", p.Run.Name)
	case beyond != nil:
		why = i18n.Sprintf("The routine “%s” asks, since its grant does not let it %s.", p.Run.Name,
			phrase.Clip(phrase.Row(beyond.Effect, phrase.Proposed, p.name), maxClauseLength))
	case !card.ordinary:
		why = i18n.Sprintf("The routine “%s” asks, since no grant covers what is in doubt or cannot be undone.", p.Run.Name)
	default:
		return protocol.CardDecided{Answer: protocol.Answer{Card: card.ID, Decision: protocol.DecisionApprove}, By: protocol.ByRoutine}, nil
	}
	card.Warnings = slices.Insert(card.Warnings, 0, why)
	card.remark(i18n.Text("Approving allows only this, this once. The routine's grant stays as it is."))
	p.illustrate(ctx, card)
	return p.present(ctx, card.Card, "")
}

// sign names the routine on a card, and returns the answer that stands for a person's where there is none.
func (r *Run) sign(card protocol.Card, byMode protocol.Decision) (protocol.Card, protocol.Decision) {
	card.Routine = r.Name
	switch {
	case !r.Alone:
		return card, byMode
	case card.Question != nil:
		return card, protocol.DecisionApprove // which leaves it unanswered
	}
	return card, protocol.DecisionReject
}

// beyondGrant returns the first row that a grant does not cover, or nil.
func (p *Pipeline) beyondGrant(grant []protocol.Permit, rows []*row) *row {
	guard := p.CurrentGuard()
	for _, row := range rows {
		var covered bool
		switch {
		case row.sends():
			covered = row.cleared != nil && (routine.Covers(grant, row.Effect) || row.link && routine.CoversLink(grant, *row.Send))
		case row.Kind == protocol.EffectRead:
			covered = !row.needsPerson
		default:
			covered = grantable(guard, row.Effect) && routine.Covers(grant, row.Effect) && !routine.Stretches(grant, row.Effect)
		}
		if !covered {
			return row
		}
	}
	return nil
}

// grantable reports whether a routine may have an effect at all: it stays within the granted folders,
// away from keys and from what is obeyed, and writes no program, which a permitted command might run.
func grantable(guard *pathguard.Guard, e protocol.Effect) bool {
	writes := (e.Kind == protocol.EffectCreate || e.Kind == protocol.EffectReplace) && e.From == "" && !e.Folder
	paths := e.Paths()
	if e.Command != nil {
		paths = []string{guard.Workspace(), e.Command.Folder}
	}
	return !(writes && hasExtension(e.Path, programs)) && !slices.ContainsFunc(paths, func(path string) bool {
		place, err := guard.Classify(path)
		return err != nil || place.Grant == "" || place.Secret || place.Instructs && e.Command == nil && path != e.From
	})
}

// stillGranted refuses calls once their routine is paused or deleted, or has lost the permit that approved them.
func (p *Pipeline) stillGranted(r *reply, calls []*call) {
	if p.Run == nil {
		return
	}
	grant, lapse := p.followRoutine()
	if lapse != nil {
		r.lapse = lapse
	}
	for _, c := range calls {
		switch {
		case !c.open():
		case lapse != nil:
			c.judge(protocol.LayerContext, fail("%s", routineLapsed))
		case c.byRoutine && p.beyondGrant(grant, c.rows) != nil:
			c.byRoutine = false
			c.judge(protocol.LayerPermission, fail("the routine's grant has just been narrowed, and no longer covers this"))
		}
	}
}

// judgeInRun is the gate's say on a run's send. The grant names requests that were fixed before the run read anything,
// and otherwise goes no further than an approval of research that was given as the run began.
func (g gate) judgeInRun(row *row) error {
	grant, err := g.followRoutine()
	if err != nil {
		return err
	}
	send := *row.Send
	named := routine.Covers(grant, row.Effect)
	row.link = !named && routine.CoversLink(grant, send) && g.held.saw(send)
	if len(g.held.suspects) > 0 || !named && !row.link {
		row.why = g.cautions(send, true)
		return nil
	}
	var objection string
	if row.link {
		if objection, err = g.objectionToLink(send); err != nil {
			return err
		}
	}
	if objection == "" && (row.link || slices.Contains(g.grants.sent, send)) {
		if g.grants.routine.links == nil {
			g.grants.routine.links = map[string]int{}
		}
		objection = g.grants.routine.count(send)
	}
	if objection != "" {
		row.why = append([]string{objection}, g.cautions(send, true)...)
		return nil
	}
	row.cleared, g.grants.sent = i18n.Defer("the routine's grant covers it"), append(g.grants.sent, send)
	return nil
}

// objectionToLink says why a run may not open a link that its grant would cover, or returns "".
func (g gate) objectionToLink(send protocol.Send) (string, error) {
	if g.held.closeSearches() {
		return i18n.Text("A routine opens links by itself only until it has read private data, " +
			"since a choice of links can give that away."), nil
	}
	objection, err := g.objection(send, research, g.held.privateBeyond(research))
	if objection != "" || err != nil {
		return objection, err
	}
	return g.fromInside(send)
}

// weighRoutine leaves every change to a routine to a person. A grant comes of what was done, and so cannot share a reply with its job.
func (p *Pipeline) weighRoutine(r *reply, row *row, entry protocol.ShelfEntry) error {
	if entry.Action != protocol.EntryAdd {
		row.needPerson(i18n.Text("Only you can change a routine."))
		return nil
	}
	row.needPerson(i18n.Text("It will run by itself, and do what its grant allows without asking."))
	if slices.ContainsFunc(r.calls, func(c *call) bool {
		found := p.inScope.Find(c.Name)
		return found != nil && found.Group != capability.Repeating && !found.ReadOnly()
	}) {
		return i18n.Errorf("a routine is made of a job that is done%s", i18n.ForModel("; do the job first, and send this call alone in a later reply"))
	}
	return nil
}

// Routines implements [capability.Repeater].
func (v *view) Routines() capability.Routines { return v.pipeline.Routines }

// Routines implements [capability.Repeater].
func (h handles) Routines() capability.Routines { return h.pipeline.Routines }
