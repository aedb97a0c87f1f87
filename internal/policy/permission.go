package policy

import (
	"context"
	"errors"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/internal/task"
	"steward/protocol"
)

// permission is layer 7, which the calls of a reply share.
func (p *Pipeline) permission(ctx context.Context, r *reply) error {
	for _, c := range r.open() {
		if c.blocked != nil {
			c.judge(protocol.LayerPermission, blocked(c.blocked))
		}
	}
	asking, err := p.sift(r, r.open())
	if len(asking) == 0 || err != nil {
		return err
	}
	if p.takeFloor(r); p.ending != nil {
		return p.ending
	}
	// While this subtask waited for the floor, another may have got the grant that it needs.
	if asking, err = p.sift(r, asking); len(asking) == 0 || err != nil {
		return err
	}
	card, err := p.writeCard(r, asking)
	if err != nil {
		return err
	}
	decided, err := p.decide(ctx, card)
	if err != nil {
		return err
	}
	if !decided.Decision.Approves() {
		p.grants.answer(card.rows, false)
		return p.decline(ctx, card, decided)
	}
	card.untick(decided.Skip)
	r.ending = p.countUnticked(card)
	if err := p.approve(card, decided); err != nil {
		return err
	}
	p.grants.answer(card.rows, true)
	return p.recheck(card)
}

// sift passes those of calls that need no card, and returns the others.
func (p *Pipeline) sift(r *reply, calls []*call) (asking []*call, err error) {
	if err := p.gate(calls); err != nil {
		return nil, err
	}
	for _, c := range calls {
		switch {
		case c.alters() && r.spoil() != nil && r.spoiled != c:
			c.judge(protocol.LayerPermission, r.spoiledVerdict())
		case slices.ContainsFunc(c.rows, c.needsApproval):
			asking = append(asking, c)
		case slices.ContainsFunc(c.rows, (*row).sends):
			err = errors.Join(err, p.clear(c))
		default:
			c.judge(protocol.LayerPermission, pass("nothing here needs a card"))
		}
	}
	return asking, err
}

// clear records the gate's say on a call whose sends need no card.
func (p *Pipeline) clear(c *call) error {
	approval := task.Approval{
		ID: store.NewID(), Decision: protocol.DecisionApprove, By: protocol.ByHost, Expires: time.Now().Add(p.Patience),
		Calls: []string{c.ID}, Effects: effectsOf(c.rows),
	}
	approval.Hash, c.Approval = task.HashEffects(approval.Effects), approval.ID
	for _, row := range c.rows {
		if row.sends() && approval.By != protocol.ByGrant {
			c.judge(protocol.LayerPermission, pass("it needs no card, since %s", row.cleared))
			if !row.free {
				approval.By = protocol.ByGrant
			}
		}
	}
	if c.byRoutine = p.Run != nil; c.byRoutine {
		approval.By = protocol.ByRoutine
	}
	return p.task.Approve(approval)
}

// needsApproval is false only of reads in granted folders, of plain notifications and of sends that the gate has cleared.
func (c *call) needsApproval(r *row) bool {
	free := r.Kind == protocol.EffectRead || r.Kind == protocol.EffectNotify || r.cleared != nil
	return !free || r.needsPerson || len(c.concerns) > 0
}

// decide gets the card's answer: from a standing grant, from the mode, or from a person.
func (p *Pipeline) decide(ctx context.Context, card *card) (protocol.CardDecided, error) {
	if p.Run != nil {
		return p.decideInRun(ctx, card)
	}
	if card.within(p.taskFolders) {
		return protocol.CardDecided{Answer: protocol.Answer{Card: card.ID, Decision: protocol.DecisionApprove}, By: protocol.ByTaskGrant}, nil
	}
	p.illustrate(ctx, card)
	return p.present(ctx, card.Card, answerOf(p.Mode, card))
}

// present logs a card with the mode's answer to it. Without one, it waits for a person.
func (p *Pipeline) present(ctx context.Context, card protocol.Card, byMode protocol.Decision) (decided protocol.CardDecided, err error) {
	if p.Run != nil {
		card, byMode = p.Run.sign(card, byMode)
	}
	if byMode != "" {
		decided = protocol.CardDecided{Answer: protocol.Answer{Card: card.ID, Decision: byMode}, By: protocol.ByMode}
		return decided, errors.Join(p.task.Emit(protocol.CardOpened{Card: card}), p.task.Emit(decided))
	}
	if err := ctx.Err(); err != nil { // the task was stopped while another subtask had the floor
		return decided, err
	}
	if err := p.task.Enter(protocol.StateAwaitingApproval); err != nil {
		return decided, err
	}
	ticket := p.Queue.Add(card, p.Patience)
	defer ticket.Withdraw()
	if err := p.task.Emit(protocol.CardOpened{Card: card}); err != nil {
		return decided, err
	}
	if p.Queue.Hidden() || p.Run != nil { // no one is watching a run
		title := i18n.Text("Steward needs your approval")
		if card.Question != nil {
			title = i18n.Text("Steward needs your answer")
		}
		if p.Run != nil {
			title = i18n.Sprintf("The routine “%s” is waiting for you", card.Routine)
		}
		if p.Summon != nil {
			_ = p.Summon(ctx, title, card) // the card waits either way
		} else {
			_ = p.Notify(ctx, title, card.Summary)
		}
	}
	decided = ticket.Wait(ctx)
	return decided, errors.Join(p.task.Emit(decided), p.task.Enter(protocol.StateRunning))
}

// unattended is true of the modes in which no person is there to ask.
func unattended(mode protocol.Mode) bool {
	return mode == protocol.ModeNone || mode == protocol.ModeSafe || mode == protocol.ModeAll
}

// answerOf returns a mode's answer to a card, or "" to leave it to a person.
func answerOf(mode protocol.Mode, card *card) protocol.Decision {
	switch {
	case (mode == protocol.ModeAuto || mode == protocol.ModeSafe) && card.ordinary,
		mode == protocol.ModeAll && !card.NeedsPerson:
		return protocol.DecisionApprove
	case unattended(mode):
		return protocol.DecisionReject
	}
	return ""
}

// decline ends the calls of a card that was not approved. Only a request for changes lets the task go on.
func (p *Pipeline) decline(ctx context.Context, card *card, decided protocol.CardDecided) error {
	var ending error
	told := i18n.Defer("the user did not approve this")
	switch decided.Decision {
	case protocol.DecisionRequestChanges:
		told = i18n.Defer("the user asks for changes: “%s”", decided.Note)
		ending = p.countRefusal()
	case protocol.DecisionExpired:
		told = i18n.Defer("the card expired without an answer")
		ending = task.End(protocol.ReasonExpired, "The card expired without an answer, so nothing on it was done.")
	case protocol.DecisionWithdrawn:
		told, ending = i18n.Defer("the task was stopped"), ctx.Err()
	default:
		ending = task.End(protocol.ReasonRejected, "%s", p.rejection(card, decided.By))
	}
	for _, c := range card.calls {
		c.endShort(protocol.OutcomeDeclined, i18n.Defer("Not done: %s", told))
		c.judge(protocol.LayerPermission, fail("%s", told))
	}
	return ending
}

func (p *Pipeline) rejection(card *card, by protocol.Decider) string {
	switch {
	case by != protocol.ByMode:
		return i18n.Text("The card was rejected, so nothing on it was done.")
	case p.Run != nil:
		return phrase.Paragraph(card.Warnings[0], i18n.Text("No one was there to ask, so nothing on the card was done."))
	case p.Mode == protocol.ModeNone:
		return i18n.Text("The mode “none” rejects every card, so nothing on it was done.")
	}
	return i18n.Sprintf("The mode “%s” cannot approve this card, so nothing on it was done. %s", p.Mode, card.obstacle())
}

// approve stores the approval of the rows that are still ticked, and widens the grants if the answer says so.
func (p *Pipeline) approve(card *card, decided protocol.CardDecided) error {
	approval := task.Approval{ID: card.ID, Decision: decided.Decision, By: decided.By, Expires: time.Now().Add(p.Patience)}
	for i, row := range card.rows {
		if !row.skipped {
			approval.Effects = append(approval.Effects, task.Bare(card.Effects[i]))
		}
	}
	approval.Hash = task.HashEffects(approval.Effects)
	for _, c := range card.calls {
		// A withheld error may tell of any of the files.
		if ticked := len(c.ticked()); ticked == 0 || c.withheld != nil && ticked < len(c.rows) {
			c.endShort(protocol.OutcomeDeclined, i18n.Defer("Not done: the user unticked this.%s", i18n.ForModel(" Do not propose it again.")))
			c.judge(protocol.LayerPermission, fail("the user unticked all of its rows"))
			continue
		}
		approval.Calls, c.Approval = append(approval.Calls, c.ID), approval.ID
		c.attended, c.byRoutine = decided.By == protocol.ByPerson, decided.By == protocol.ByRoutine
	}
	if err := p.task.Approve(approval); err != nil {
		return err
	}
	switch decided.Decision {
	case protocol.DecisionAllowTask:
		p.taskFolders = append(p.taskFolders, card.TaskFolders...)
	case protocol.DecisionAllowTool:
		return p.grantTools(card)
	case protocol.DecisionAllowFolder:
		// A folder that has gone or become a link since the card was written is not granted.
		if wider, err := p.CurrentGuard().Grant(card.Folder); err == nil && slices.Contains(wider.Folders(), card.Folder) {
			p.Guard = wider
			p.guard.Store(wider)
			return p.GrantFolder(card.Folder)
		}
	}
	return nil
}

var approvers = map[protocol.Decider]i18n.Message{
	protocol.ByPerson: "on a card", protocol.ByMode: "by the mode", protocol.ByTaskGrant: "by “Allow for this task”",
	protocol.ByRoutine: "by the routine's grant",
}

// recheck trusts nothing from before the wait: it reads the approval back and looks at the disk again.
func (p *Pipeline) recheck(card *card) error {
	approval, err := p.task.Approval(card.ID)
	if err != nil {
		return err
	}
	calls := slices.DeleteFunc(slices.Clone(card.calls), func(c *call) bool { return !c.open() })
	var effects []protocol.Effect
	for _, c := range calls {
		effects = append(effects, effectsOf(c.ticked())...)
	}
	var v verdict
	switch {
	case approval == nil:
		v = fail("there is no record of the approval")
	case !approval.Decision.Approves():
		v = fail("the recorded answer is %s", approval.Decision)
	case time.Now().After(approval.Expires):
		v = fail("the approval has expired; propose the change again")
	case slices.ContainsFunc(calls, func(c *call) bool { return !slices.Contains(approval.Calls, c.ID) }):
		v = fail("the approval is for other calls")
	case approval.Hash != task.HashEffects(effects):
		v = fail("the approval is for other effects")
	default:
		v = pass("approved %s, and rechecked against the record and the disk", approvers[approval.By])
		if drift := p.Journal.Recheck(fileChanges(calls)); drift != nil {
			v = fail("%v, which voids the approval; nothing was changed, so look at it again before you propose anew", drift)
		}
	}
	for _, c := range calls {
		c.judge(protocol.LayerPermission, v)
	}
	return nil
}
