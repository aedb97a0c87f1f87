package engine

import (
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"steward/internal/agent"
	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/model"
	"steward/internal/plugins"
	"steward/protocol"
)

// maxKeep limits what a user asks a compaction to keep, in characters.
const maxKeep = 1000

// Compact puts a digest in the place of a conversation's earlier messages now, and has it hold what keep names.
// Its request to the model counts as one of the last task's: for the spending caps, and in what was sent to whom.
func (e *Engine) Compact(ctx context.Context, conversation, keep string) (done protocol.HistoryCompacted, err error) {
	if utf8.RuneCountInString(keep) > maxKeep {
		return done, protocol.Errorf(protocol.CodeInvalid, "Say what to keep in %d characters at most.", maxKeep)
	}
	condensing := agent.Condensing{Keep: keep, Window: model.DefaultWindow}
	if err := e.idle(func() (err error) {
		condensing.Lull, err = e.ledger.Lull(conversation)
		return err
	}); err != nil {
		return done, err
	}
	t, o := condensing.Lull.Task, order{conversation: conversation}
	if o.settings, err = config.Load(e.home); err != nil {
		return done, err
	}
	if err = e.assign(&o); err != nil {
		return done, err
	}
	if o.brain, err = e.brain(o.settings, o.assistant); err != nil {
		return done, err
	}
	if o.guard, err = e.guard(o.settings); err != nil {
		return done, err
	}
	if o, err = underWorkspace(o); err != nil {
		return done, err
	}
	filled, err := e.ContextOf(conversation)
	if err != nil {
		return done, err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.ctx, cancel)()
	o.keeper = e.keeperOf(o.settings)
	o.keeper.task = t
	ctx = e.meter(t, o.settings).Attend(o.brain.attend(model.WithGate(ctx, o.keeper.gate), t))
	e.giveEyes(t, o)
	condensing.Model, condensing.Used = o.brain.name, filled.Used
	if o.brain.servers != nil { // a script would spend a turn on the notes
		condensing.Summariser, condensing.Window = o.brain.model, o.brain.window(ctx)
	}
	off, err := e.toolsOffIn(o.workspace)()
	if err != nil {
		return done, err
	}
	condensing.Withheld = plugins.All().Where(func(c *capability.Capability) bool {
		return slices.Contains(off, c.Name) || o.assistant.Tools != nil && !slices.Contains(o.assistant.Tools, c.Name)
	})
	if done, err = condensing.Run(ctx); err == nil {
		return done, nil
	} else if ctx.Err() != nil {
		return done, protocol.Errorf(protocol.CodeConflict, "The compaction was stopped, and the conversation is as it was.")
	}
	return done, asSentence(protocol.AsError(err).Code, err)
}

// ContextOf returns how full the model's window was after a conversation's last reply or compaction. It is zero before either.
func (e *Engine) ContextOf(conversation string) (filled protocol.Context, err error) {
	replies, repliesErr := e.ledger.Logged(conversation, protocol.ModelReplied{})
	compactions, compactionsErr := e.ledger.Logged(conversation, protocol.HistoryCompacted{})
	var reply protocol.Event
	if len(replies) > 0 {
		reply = replies[len(replies)-1]
		body, _ := reply.Body.(protocol.ModelReplied)
		filled = body.Context
	}
	for _, event := range compactions {
		if body, _ := event.Body.(protocol.HistoryCompacted); event.Seq > reply.Seq && body.Context.Window > 0 {
			filled = body.Context
		}
	}
	return filled, errors.Join(repliesErr, compactionsErr)
}
