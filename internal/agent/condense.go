package agent

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// lastTurnShare is the part of a request that the last turn may take, and still be kept word for word.
const lastTurnShare = 8

// A Condensing is a compaction that the user has asked for, between two tasks.
type Condensing struct {
	Lull task.Lull
	// Summariser writes the notes, unless it is nil. Its name is Model, and Window its context in tokens.
	Summariser model.Model
	Model      string
	Window     int
	// Withheld are the tools that the digest must not name.
	Withheld capability.Set
	// Keep is what the user wants kept. It holds for later compactions too.
	Keep string
	// Used is how many tokens the last request and its reply took.
	Used int
}

// withholding is the [Executor] of a loop that executes nothing.
type withholding struct {
	Executor
	tools capability.Set
}

func (w withholding) Withheld() capability.Set { return w.tools }

// Run puts a digest in the place of all but the last request and its answer. Unlike a compaction that a task
// cannot do without, it changes nothing unless it gets its notes, and the result is shorter.
func (c Condensing) Run(ctx context.Context) (done protocol.HistoryCompacted, err error) {
	l := &Loop{Setting: Setting{Task: c.Lull.Task, Summariser: c.Summariser}, Executor: withholding{tools: c.Withheld}}
	v := &l.view
	later, err := l.Task.Recent(v)
	if err != nil {
		return done, err
	}
	v.add(later...)
	v.Gauge.use(c.Model, c.Window)
	v.Keep = cmp.Or(c.Keep, v.Keep)
	before, room := v.all(), digestShare(v.Gauge.limit())
	dropped := v.dropAllButLastTurn(v.Gauge.limit() / lastTurnShare)
	if len(dropped) == 0 {
		return done, protocol.Errorf(protocol.CodeConflict, "There is nothing to compact: the model sees no more than the last request and its answer in full.")
	}
	if c.Summariser != nil {
		if err := l.writeNotes(ctx, dropped, room/3); err != nil {
			return done, err
		}
	}
	if v.Digest, err = l.digest(room); err != nil {
		return done, err
	}
	saved := before - v.all()
	if saved <= 0 {
		return done, protocol.Errorf(protocol.CodeConflict, "The conversation is no longer than its digest would be, so it stays as it is.")
	}
	v.Stated = v.Told
	done = protocol.HistoryCompacted{Messages: len(dropped), Before: max(c.Used, before), Digest: v.Digest}
	done.After = done.Before - saved
	done.Context = protocol.Context{Used: done.After, Window: v.Gauge.Window, Limit: v.Gauge.Limit}
	return done, c.Lull.Compact(v, done)
}

// all estimates the tokens of all that is shown.
func (w *window) all() int { return model.TextTokens(w.Digest) + size(w.Messages...) }

// dropAllButLastTurn takes out and returns every message but the last request and its answer.
// Those go too if they do not fit in tokens, or if there is no answer.
func (w *window) dropAllButLastTurn(tokens int) (dropped []model.Message) {
	dropped, w.Messages = w.Messages, nil
	answer := len(dropped) - 1
	for answer > 0 && dropped[answer].Role == model.User { // such as word of an undo
		answer--
	}
	request := answer
	for request > 0 && dropped[request].Role != model.User {
		request--
	}
	if request == answer || dropped[answer].Role != model.Assistant || len(dropped[answer].Calls) > 0 {
		return dropped
	}
	turn := slices.Concat(dropped[request:request+1], dropped[answer:])
	if size(turn...) > tokens {
		return dropped
	}
	w.Messages = turn
	if request == 0 && answer == 1 {
		return nil
	}
	return slices.Concat(dropped[:request], dropped[request+1:answer])
}
