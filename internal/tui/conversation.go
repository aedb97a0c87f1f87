package tui

import (
	"context"
	"slices"
	"strings"

	"steward/internal/narrate"
	"steward/internal/picture"
	"steward/protocol"
)

// An order is a draft that was entered.
type order struct {
	draft   string
	command bool
}

// adopt takes a stance, and opens its conversation if that is another.
func (c *chat) adopt(stance protocol.Stance) {
	another := stance.Conversation != c.stance.Conversation || c.transcript.entries == nil
	if c.stance = stance; !another {
		return
	}
	if c.transcript.task.live() {
		c.holdQueue()
	}
	c.reload()
	c.engine.Listen(stance.Conversation)
}

// reload reads the end of the open conversation anew.
func (c *chat) reload() {
	c.transcript = transcript{}
	var thread protocol.Thread
	if id := c.stance.Conversation; id == "" {
		c.transcript.add(look.welcome)
	} else {
		var err error
		thread, err = c.engine.Thread(protocol.ThreadQuery{Conversation: id})
		c.failed(err)
	}
	for _, event := range thread.Events {
		if started, ok := event.Body.(protocol.TaskStarted); ok && !c.commands.Is(started.Request) {
			c.composer.remember(c.composer.abridge(started.Request))
		}
		c.transcript.fold(event)
	}
	c.transcript.seq, c.transcript.more = thread.Seq, thread.More
	c.tally()
}

func (c *chat) readEarlier() {
	page, err := c.engine.Thread(protocol.ThreadQuery{Conversation: c.stance.Conversation, Before: c.transcript.earliest})
	if !c.failed(err) {
		c.transcript.prepend(page)
	}
}

// catchUp folds in the open conversation's new events.
func (c *chat) catchUp() {
	if c.stance.Conversation == "" {
		return
	}
	events, err := c.engine.Events(c.stance.Conversation, c.transcript.seq)
	c.failed(err)
	for _, event := range events {
		started, _ := event.Body.(protocol.TaskStarted)
		if _, switched := event.Body.(protocol.BranchSwitched); switched || started.Revises != "" {
			c.reload()
			return
		}
		c.transcript.fold(event)
		c.transcript.seq = event.Seq
		c.react(event.Body)
	}
}

func (c *chat) react(body protocol.Body) {
	switch body := body.(type) {
	case protocol.TaskStarted, protocol.ModelReplied, protocol.HistoryCompacted:
		c.tally()
	case protocol.TaskFinished:
		if c.tally(); body.State != protocol.StateCompleted {
			c.holdQueue()
		}
	case protocol.FactsNoted:
		facts, err := c.engine.Facts(body.Facts)
		c.failed(err)
		for _, fact := range facts {
			c.transcript.note(narrate.Noted(fact))
		}
	}
}

// tally brings the cost and the follow-ups up to date.
func (c *chat) tally() {
	c.status.spent, c.composer.ideas, c.composer.recalled = protocol.Usage{}, nil, min(c.composer.recalled, 0)
	if c.stance.Conversation != "" {
		c.status.spent, _ = c.engine.Spent(c.stance.Conversation) // the status line does without
	}
	if finished := c.transcript.task.finished; finished != nil && !c.look.hideFollowUps {
		// A model must not put a command where Enter runs it.
		c.composer.ideas = slices.DeleteFunc(slices.Clone(finished.FollowUps), c.commands.Is)
	}
}

// holdQueue gives the waiting requests back, since they may have counted on the task before them.
func (c *chat) holdQueue() {
	var drafts []string
	for _, waiting := range c.queue {
		drafts = append(drafts, waiting.draft)
	}
	if c.queue = nil; drafts != nil {
		c.composer.restore(drafts...)
	}
}

// startNext starts the first order that can. A command does not wait for a task, and a request does.
func (c *chat) startNext() {
	at := slices.IndexFunc(c.queue, func(o order) bool { return o.command || !c.transcript.task.live() })
	if at < 0 || c.busy != "" {
		return
	}
	next := c.queue[at]
	if c.queue = slices.Delete(c.queue, at, at+1); next.command {
		c.run(next.draft)
	} else {
		c.submit(next.draft)
	}
}

// occupy runs one piece of slow work at a time. If that fails, the draft goes back to the composer with all that waits.
func (c *chat) occupy(doing, draft string, work func(context.Context) (step, error)) {
	ctx, cancel := context.WithCancel(c.ctx)
	c.busy, c.cancel = doing, cancel
	c.aside(func() step {
		then, err := work(ctx)
		return func() {
			defer cancel()
			if c.busy = ""; err == nil {
				then()
				return
			}
			if ctx.Err() == nil {
				c.failed(err)
			}
			c.queue = slices.Insert(c.queue, 0, order{draft: draft})
			c.holdQueue()
		}
	})
}

// start begins a task in the open conversation, or in a new one.
func (c *chat) start(draft string, begin func() (protocol.Started, error)) {
	c.occupy("Starting", draft, func(ctx context.Context) (step, error) {
		started, err := begin()
		return func() {
			c.stance.Conversation = started.Conversation
			c.engine.Listen(started.Conversation)
			if c.catchUp(); ctx.Err() != nil {
				c.stop()
			}
		}, err
	})
}

func (c *chat) submit(draft string) {
	text, files := c.composer.expand(draft)
	submission := c.stance.Submission(text)
	c.start(draft, func() (started protocol.Started, err error) {
		for _, path := range files {
			if !picture.Named(path) {
				submission.Files = append(submission.Files, path)
				continue
			}
			image, err := c.engine.AttachFile(path)
			if err != nil {
				return started, err
			}
			defer c.engine.Detach(image.ID)
			submission.Images = append(submission.Images, image.ID)
		}
		return c.engine.Submit(submission)
	})
}

// stop ends the command or the task that is running, and reports whether there was one.
func (c *chat) stop() bool {
	c.engine.StopSpeaking()
	if c.busy != "" {
		c.cancel()
		return true
	}
	task := c.transcript.task
	if task.live() {
		c.aside(func() step {
			err := c.engine.Stop(task.id)
			return func() { c.failed(err) }
		})
	}
	return task.live()
}

// enter queues the draft.
func (c *chat) enter() {
	if strings.TrimSpace(c.composer.text()) == "" {
		return
	}
	draft := c.composer.take()
	c.queue, c.transcript.top = append(c.queue, order{draft, c.commands.Is(draft)}), nil
}
