package speech

import (
	"context"
	"errors"
	"iter"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Reader reads aloud. Its methods return once all has been said, a voice has failed, or ctx has ended,
// which is no error.
type Reader struct {
	Voice Voice
	// Redact takes secrets out of a text.
	Redact func(string) string
	// Busy is told when speaking begins, and when it pauses or ends.
	Busy func(bool)
}

// Read says a text in Markdown.
func (r Reader) Read(ctx context.Context, markdown string) error {
	return r.narrate(ctx, func(_ context.Context, n *narration) error {
		n.say(n.splitter.write(markdown + "\n\n"))
		return nil
	})
}

// Follow reads a task from its events, which must end with the context that they are given.
//
// While the task has only read things, its replies are said as they stream. After it has tried to change
// anything, a reply may be a claim that the gate refuses, so only the answer that passed is said.
// With wary, that holds from the start.
func (r Reader) Follow(ctx context.Context, wary bool, events func(context.Context) iter.Seq2[protocol.Event, error]) error {
	return r.narrate(ctx, func(ctx context.Context, n *narration) error {
		n.wary = wary
		for event, err := range events(ctx) {
			if err != nil || n.hear(event.Body) {
				return err
			}
		}
		return nil
	})
}

func (r Reader) narrate(outer context.Context, feed func(context.Context, *narration) error) error {
	ctx, fail := context.WithCancelCause(outer)
	defer fail(nil)
	n := &narration{splitter: splitter{redact: r.Redact}, said: map[string]int{}, inReply: map[string]int{}}
	n.start = func() *queue { return startQueue(ctx, r.Voice, r.Busy, fail) }
	n.queue = n.start()
	if err := feed(ctx, n); err != nil {
		fail(err)
	}
	n.queue.finish()
	n.queue.stop()
	if err := context.Cause(ctx); !errors.Is(err, context.Cause(outer)) {
		return err
	}
	return nil
}

// A narration picks what to say of one task.
type narration struct {
	start    func() *queue
	queue    *queue
	splitter splitter
	language string

	// said counts each sentence in the reply that has had it most, and inReply in the current one.
	// So an answer may repeat itself, but is not said again when it is sent again.
	said, inReply map[string]int
	// wary is true when replies are no longer said as they stream, and streamed if some of the last one was.
	wary, streamed bool
	// waiting is true when the next card waits for a person, and announced while that one does.
	waiting, announced bool
}

// hear takes the task's next event, and reports whether it was the last.
func (n *narration) hear(body protocol.Body) (last bool) {
	switch body := body.(type) {
	case protocol.TextDelta:
		if !n.wary {
			n.say(n.splitter.write(body.Text))
		}
	case protocol.ModelReplied:
		n.say(n.splitter.close())
		n.streamed = len(n.inReply) > 0
		clear(n.inReply)
	case protocol.ReplyRestarted:
		if n.splitter.close(); len(n.inReply) > 0 {
			n.retract()
		}
	case protocol.CallFinished:
		n.wary = n.wary || !body.Outcome.Succeeded()
	case protocol.StateChanged:
		n.waiting = body.State == protocol.StateAwaitingApproval
	case protocol.CardOpened:
		n.notice(body.Card)
	case protocol.CardDecided:
		if n.announced && body.By == protocol.ByPerson { // who needs no more telling
			n.announced = false
			n.retract()
		}
	case protocol.ClaimRefused:
		if n.wary = true; n.streamed {
			n.streamed = false
			n.retract()
			n.announce(i18n.Text("That answer failed Steward's checks."))
		}
	case protocol.TaskFinished:
		n.conclude(body)
		return true
	}
	return false
}

func (n *narration) notice(card protocol.Card) {
	n.wary = n.wary || slices.ContainsFunc(card.Effects, func(e protocol.Effect) bool {
		return e.Kind != protocol.EffectRead && e.Kind != protocol.EffectSend
	})
	if !n.waiting {
		return
	}
	if n.waiting, n.announced = false, true; card.Question != nil {
		n.announce(i18n.Text("Steward has a question."))
	} else {
		n.announce(i18n.Text("Steward needs your approval."))
	}
}

func (n *narration) conclude(finished protocol.TaskFinished) {
	n.splitter.close()
	clear(n.inReply)
	if finished.State == protocol.StateCompleted {
		n.say(n.splitter.write(finished.Reply + "\n\n"))
		return
	}
	n.retract()
	if finished.Reason != protocol.ReasonStopped && finished.Reason != protocol.ReasonRejected {
		n.announce(i18n.Text("The task did not finish."))
	}
}

// say queues those of a reply's sentences that no earlier reply has had.
func (n *narration) say(sentences []string) {
	for _, text := range sentences {
		if n.inReply[text]++; n.inReply[text] > n.said[text] {
			n.said[text]++
			n.language = languageOf(text, n.language)
			n.queue.add(Sentence{text, n.language})
		}
	}
}

// announce queues words of the host's own.
func (n *narration) announce(text string) { n.queue.add(Sentence{text, languageOf(text, "")}) }

// retract silences what is queued. What was not heard may be said later.
func (n *narration) retract() {
	for _, unheard := range n.queue.stop() {
		n.said[unheard.Text]--
	}
	clear(n.inReply)
	n.queue = n.start()
}
