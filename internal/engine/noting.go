package engine

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"steward/internal/agent"
	"steward/internal/capability"
	"steward/internal/embed"
	"steward/internal/memory"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

const (
	// briefTime is how long a task waits for an encoder, before it goes by words alone.
	briefTime  = 2 * time.Second
	notingTime = 2 * time.Minute
	// knownFacts is how many the extracting model is shown: the nearest, and then the latest.
	knownFacts = 30
)

// glance is [memories.find] for when no one asked: it is quick, has no reranker, and never fails.
func (m *memories) glance(ctx context.Context, text string, limit int) ([]protocol.Fact, []memory.Found) {
	text = phrase.Clip(text, 1000)
	brief, cancel := context.WithTimeout(ctx, briefTime)
	defer cancel()
	facts, found, err := m.find(brief, func() embed.Models { return embed.Models{Encoder: m.engine.searchModels().Encoder} }, text, limit)
	if err != nil {
		facts, found, err = m.find(ctx, noModels, text, limit)
	}
	if err != nil && ctx.Err() == nil {
		slog.Error("cannot search the memory", "cause", err)
	}
	return facts, found
}

// brief returns the ids of the facts that go with a task's request.
func (e *Engine) brief(ctx context.Context, t *task.Task) []string {
	if t.Started.Replay || !e.remembers() {
		return nil
	}
	typed, _, _ := strings.Cut(t.Started.Request, model.NoteMark)
	return memory.Brief(e.memories.glance(ctx, typed, knownFacts))
}

// factsToTell returns those of the facts that a model may be told by now.
func (e *Engine) factsToTell(ids []string) []protocol.Fact {
	if !e.remembers() {
		return nil
	}
	facts, _ := e.memories.Among(ids...) // a task can do without them
	return facts
}

// noteLater returns the function that notes a task's facts once it has ended. Until that returns, [Engine.Noted] waits.
func (e *Engine) noteLater(t *task.Task, o order) func() {
	done := make(chan struct{})
	e.memories.pending.Store(t.ID, done)
	return func() {
		defer e.memories.pending.Delete(t.ID)
		defer close(done)
		if err := agent.Survive(func() error { return e.note(t, o) }); err != nil && e.ctx.Err() == nil {
			slog.Debug("nothing was noted", "cause", err)
		}
	}
}

// Noted waits until a task's facts are noted or ctx ends, and returns them.
func (e *Engine) Noted(ctx context.Context, id string) ([]protocol.Fact, error) {
	pending, _ := e.memories.pending.Load(id)
	if done, ok := pending.(chan struct{}); ok {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	t, err := e.ledger.Find(id)
	if err != nil {
		return nil, err
	}
	events, err := t.Logged(protocol.FactsNoted{})
	for _, event := range events {
		if noted, ok := event.Body.(protocol.FactsNoted); ok && event.Task == id {
			return e.Facts(noted.Facts)
		}
	}
	return nil, err
}

// note draws lasting facts from what the user typed in a task that has ended.
func (e *Engine) note(t *task.Task, o order) error {
	readOnly := e.mode(o.settings) == protocol.ModeReadOnly || t.Started.Brainstorm
	if t.State() != protocol.StateCompleted || o.brain.servers == nil || o.shift != nil || readOnly || !e.remembers() {
		return nil
	}
	if o.keeper.gate() != nil { // a fact would go with any later request, to any model
		return nil
	}
	// Where the model has proposed a change to the memory, the user's answer to that stands.
	typed, heard, err := t.Typed(memoryTools().Where(func(c *capability.Capability) bool { return !c.ReadOnly() }).Names())
	if t.Started.Revises == "" && t.Started.Resumes == "" {
		heard = nil // what is typed again is meant again
	}
	text := memory.Sift(typed, heard, o.brain.keys)
	if text == "" || err != nil {
		return err
	}
	e.memories.noting.Lock()
	defer e.memories.noting.Unlock()
	ctx, cancel := context.WithTimeout(e.meter(t, o.settings).Attend(model.WithGate(e.ctx, o.keeper.gate)), notingTime)
	defer cancel()
	// The server that answered has seen these words already, which a further fallback has not.
	findings, err := memory.Extract(ctx, o.brain.servers.link(), text, e.memories.known(ctx, text), t.At)
	if err != nil || !e.remembers() {
		return err
	}
	ids, err := e.memories.Note(findings, t.Conversation, t.At)
	if len(ids) == 0 {
		return err
	}
	return cmp.Or(err, t.Emit(protocol.FactsNoted{Facts: ids, Dated: t.At.Truncate(time.Millisecond)}), e.memories.changed(ctx))
}

// known returns the facts that text may repeat or supersede.
func (m *memories) known(ctx context.Context, text string) (known []protocol.Fact) {
	facts, found := m.glance(ctx, text, knownFacts/2)
	for _, f := range found {
		known = append(known, f.Fact)
	}
	for _, fact := range facts {
		if len(known) < knownFacts && !slices.Contains(idsOf(known), fact.ID) {
			known = append(known, fact)
		}
	}
	return known
}
