package policy

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

const (
	parallelReads = 8
	rowsInResult  = 20
)

// runAll runs calls that change nothing on this computer.
func (p *Pipeline) runAll(ctx context.Context, r *reply, calls []*call) error {
	var group errgroup.Group
	group.SetLimit(parallelReads)
	var before chan struct{}
	for _, c := range calls {
		turn, done := before, make(chan struct{})
		before = done
		group.Go(func() error {
			defer close(done)
			c.fault = p.run(ctx, r, c)
			if turn != nil {
				<-turn
			}
			r.makeRoom(c)
			if c.result.Claim != nil {
				return nil // its outcome depends on the other calls
			}
			return p.settle(c)
		})
	}
	return errors.Join(group.Wait(), ctx.Err())
}

// makeRoom fails a read whose result the model's window has no room for, so that it does not count as read.
// The first always gets through.
func (r *reply) makeRoom(c *call) {
	const short = 60 // tokens, which is little more than the error
	tokens := model.TextTokens(c.result.Text)
	r.placed++
	others := short * (len(r.calls) - r.placed) // each needs room to say that it has none
	if tokens > short && (!c.Attempted || c.onlyLooks()) && r.taken > 0 && r.taken+tokens+others > r.room() {
		c.result, c.Suspect = capability.Result{}, ""
		c.endFailed("this did not fit beside the other results. Note what you need from those, then call again.")
		tokens = short
	}
	r.taken += tokens
}

// run gives a call its outcome, and returns the error that it failed with.
func (p *Pipeline) run(ctx context.Context, r *reply, c *call) error {
	start := time.Now()
	c.Effects = effectsOf(c.ticked())
	result, err := c.bound.Run(ctx, handles{r.conductor, p, r, c})
	c.spent += time.Since(start)
	c.judge(protocol.LayerIdempotency, c.ranVerdict())
	c.result.Source = cmp.Or(result.Source, c.result.Source) // an error may quote it too
	if task.Ends(err) || err != nil && ctx.Err() != nil {
		if c.endUnfinished(); c.Attempted && !c.onlyLooks() {
			c.endShort(protocol.OutcomeUnknown, interruptedSend.In)
		}
		c.result.Text = strings.TrimSpace(c.result.Text + "\n" + result.Text)
		return err
	}
	if err != nil {
		c.endFailed("%v", err)
		return err
	}
	result.Source = c.result.Source
	c.Outcome, c.result = protocol.OutcomeDone, result
	remote := c.sends() || c.kept != nil
	for i, reading := range result.Read.All() {
		if !remote && !c.rows[i].inWiki() { // those are known by their address
			reading.Path = filepath.Join(c.rows[i].Path, reading.Below)
		}
	}
	if p.recordExcerpts(c); remote {
		p.spellAddresses(c.result.Read)
	}
	p.screenResult(c)
	return nil
}

// applyAll carries out approved effects: first the change set, and only if that stands, the rest, with commands last.
func (p *Pipeline) applyAll(ctx context.Context, r *reply, calls []*call) error {
	if len(calls) == 0 {
		return nil
	}
	start := time.Now()
	var records []*task.Call
	var approval string
	for _, c := range calls {
		c.Effects = effectsOf(c.ticked())
		records = append(records, &c.Call)
		approval = cmp.Or(approval, c.Approval) // they share it, if they need one
	}
	if err := p.task.Attempt(records); err != nil {
		return err
	}
	var unapplied error
	if changes := fileChanges(calls); len(changes) > 0 {
		unapplied = p.Journal.Apply(ctx, p.task.ID, approval, changes)
	}
	for _, c := range calls {
		if r.checkTurn(c); !c.open() {
			c.Effects = nil // it was recorded with the others, and never sent
			continue
		}
		c.judge(protocol.LayerIdempotency, pass("recorded before it ran, and run once"))
		err := unapplied
		if err == nil && slices.ContainsFunc(c.Effects, isSend) {
			err = p.applyOthers(ctx, c) // a slow server must not keep the task from stopping
		} else if err == nil {
			err = p.applyOthers(context.WithoutCancel(ctx), c)
		}
		switch {
		case err != nil:
			c.endFailed("%v", err)
		case c.awaited() != nil:
			p.runAndDeliver(ctx, r, c, fileChanges(calls))
			continue
		case c.sends():
			_ = p.run(ctx, r, c) // its result tells the model
			continue
		case !c.runsCommand():
			c.end(protocol.OutcomeDone, p.account(c)+c.noted()+p.Shelves.Follow(ctx, c.Effects))
			p.writings.wrote(p.subtask, c.Effects)
		}
		c.spent += time.Since(start)
	}
	return p.runCommands(ctx, r, calls)
}

func (p *Pipeline) applyOthers(ctx context.Context, c *call) error {
	if err := p.stillKeptLocal(c.Effects...); err != nil {
		return err
	}
	for _, e := range c.Effects {
		switch {
		case e.Send != nil && e.Send.Channel == protocol.ChannelMCP: // see CallServer
		case e.Send != nil && !e.Send.ReadsClipboard() && !e.Send.StaysInBrowser(): // Run makes the request, or the keeper of the entry that follows
			if err := p.task.Sending(e.Send.Recipient()); err != nil {
				return err
			}
		case e.Reminder != nil:
			if err := p.Reminders.Add(p.task.ID, p.task.Conversation, *e.Reminder); err != nil {
				return i18n.Errorf("the reminder could not be stored: %w", err)
			}
		case e.Notification != nil:
			if err := p.Notify(ctx, e.Notification.Title, e.Notification.Message); err != nil {
				return i18n.Errorf("the notification was not shown: %w; tell the user in your answer instead", err)
			}
		}
	}
	if err := p.shelve(ctx, entriesOf(c.Effects)); err != nil {
		return i18n.Errorf("it could not be stored: %w", err)
	}
	return p.vouch(c.Effects)
}

const unchanged i18n.Message = "Nothing needed changing: it is that way already."

func (p *Pipeline) account(c *call) string {
	if c.script != nil {
		return c.script.recount()
	}
	return p.report(c)
}

// report tells the model what was done, and what the user left out.
func (p *Pipeline) report(c *call) string {
	if !slices.ContainsFunc(effectsOf(c.rows), isChange) {
		c.result.Summary = unchanged.String()
		return string(unchanged)
	}
	var done, skipped []string
	for _, row := range c.rows {
		if row.skipped {
			skipped = append(skipped, phrase.English.Row(row.Effect, phrase.Proposed, p.Guard.Show))
		} else {
			done = append(done, phrase.English.Row(row.Effect, phrase.Done, p.Guard.Show))
		}
	}
	text := "Done: " + strings.Join(done, "; ")
	if len(done) > rowsInResult {
		text = "Done: " + phrase.English.Summary(c.Effects, phrase.Done)
	}
	if len(skipped) > 0 {
		text += "\nThe user unticked these, so they were not done; do not propose them again: " +
			strings.Join(phrase.English.Some(skipped, 10*rowsInResult), "; ")
	}
	return text
}

func (c *call) noted() (text string) {
	for _, note := range slices.Concat(c.notes.remarks, c.notes.warnings) {
		text += "\n" + note.English()
	}
	return text
}

// wentWrong reports whether a call of the reply has ended without doing all that it asked to.
func (r *reply) wentWrong() bool {
	return slices.ContainsFunc(r.calls, func(c *call) bool {
		return !c.open() && !c.Outcome.Succeeded() || len(c.ticked()) < len(c.rows)
	})
}

// holdBackClaims keeps an answer that was written before a call beside it went wrong, or before the user's answer came.
func (r *reply) holdBackClaims() {
	wentWrong := r.wentWrong()
	for _, c := range r.calls {
		if c.result.Claim != nil && (wentWrong || r.waited) {
			c.holdBack()
		}
	}
}

func (c *call) holdBack() {
	if c.result.Claim = nil; c.runsCommand() { // which has run, whatever becomes of its answer
		c.result.Text += "\n[The answer was not handed in, because of how the other calls of this reply ended. Read their results first.]"
		return
	}
	c.endFailed("this was written before the other calls of its reply had ended as they did; read their results first")
}
