package policy

import (
	"context"
	"io"
	"slices"

	"steward/internal/act"
	"steward/internal/browser"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

// bindMove adds the row of a move on the page and, if it submits a form, a second one for what that sends.
func (p *Pipeline) bindMove(ctx context.Context, r *reply, c *call, part *browsing, move act.Move) error {
	page, err := p.peek(r.ahead(), part)
	if err != nil {
		return err
	}
	step, err := r.planner.Plan(ctx, page, part.address, move)
	if err != nil {
		return err
	}
	send := protocol.Send{
		Channel: protocol.ChannelBrowser, URL: fetchable(step.Address),
		Action: string(move.Verb), Target: step.Target, Payload: move.Payload(), Apart: step.Apart(), Secret: step.Secret(),
	}
	if move.Download {
		send.Action = "download"
	}
	if err := p.bindSurroundings(r, c, part, send); err != nil {
		return err
	}
	first, err := p.bindSend(c, send)
	if err != nil {
		return err
	}
	if first.step = step; c.browsing == nil {
		c.browsing = part
	}
	if step.Submission == nil {
		return nil
	}
	if err := p.checkNotInterrupted(c); err != nil {
		return err
	}
	second, err := p.bindSend(c, protocol.Send{
		Channel: protocol.ChannelBrowser, URL: step.Submission.Address,
		Action: protocol.ActionSubmit, Target: i18n.Sprintf("a form (%s)", step.Submission.Method), Payload: step.Submission.Listing(), Apart: true,
	})
	if err != nil {
		return err
	}
	if to, from := browser.Site(step.Submission.Address), browser.Site(step.Address); to != from {
		second.Warnings = append(second.Warnings, i18n.Sprintf("The form is on %s, but goes to %s.", from, to))
	}
	first.twin, second.twin = second, first
	return nil
}

// checkNotInterrupted has a person decide on a submission whose last attempt may have gone through.
func (p *Pipeline) checkNotInterrupted(c *call) error {
	earlier, err := p.task.Earlier(c.Fingerprint)
	submits := func(e protocol.Effect) bool { return e.Send != nil && e.Send.Action == protocol.ActionSubmit }
	if earlier == nil || !slices.ContainsFunc(earlier.Effects, submits) {
		return err
	}
	if !earlier.Outcome.Succeeded() && earlier.Outcome != protocol.OutcomeFailed {
		c.rows[len(c.rows)-1].needPerson(i18n.Text("The same submission was interrupted earlier, and may have gone through."))
	}
	return nil
}

// Act implements [capability.Actor]. The rows of a step stand or fall together, so one that is unticked leaves it out.
func (h handles) Act(ctx context.Context) (capability.Result, error) {
	var steps []*act.Step
	for _, row := range h.call.ticked() {
		if row.step != nil {
			steps = append(steps, row.step)
		}
	}
	means := act.Means{
		Open:    func(path string) (io.ReadCloser, error) { return h.Open(path) },
		Receive: func(origin string, content io.Reader) error { return h.Receive(ctx, origin, content) },
		Limit:   capability.MaxDownloadBytes,
	}
	return h.Drive(ctx, func(page *browser.Page) (capability.Result, error) {
		text, err := act.Perform(ctx, page, steps, means)
		if len(h.call.ticked()) < len(h.call.rows) {
			text += "\nThe user unticked the rest, so it was not done."
		}
		return capability.Result{Text: text}, err
	})
}
