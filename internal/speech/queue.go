package speech

import (
	"context"
	"sync"
)

// A queue has a voice say sentences in order, and gets the next ones ready while one sounds.
type queue struct {
	cancel context.CancelFunc
	// ended is closed once nothing more will sound.
	ended chan struct{}
	// added wakes the goroutine that prepares.
	added chan struct{}
	// busy is told, in order, when there comes to be something to say and when it has all been said.
	busy func(bool)

	mu        sync.Mutex
	sentences []Sentence
	heard     int
	closed    bool
}

// startQueue calls fail with the first error, in its turn: what came before it is still heard.
func startQueue(ctx context.Context, voice Voice, busy func(bool), fail func(error)) *queue {
	q := &queue{ended: make(chan struct{}), added: make(chan struct{}, 1), busy: busy}
	ctx, q.cancel = context.WithCancel(ctx)
	// One sounds, one waits here and one is being made, so that a short sentence leaves no gap before a long one.
	ready := make(chan Sound, 1)
	go q.prepare(ctx, voice, ready)
	go func() {
		defer close(q.ended)
		defer q.cancel()
		for sound := range ready {
			if ctx.Err() != nil {
				continue // until prepare has ended too
			}
			if err := sound(ctx); err == nil {
				q.advance()
			} else if ctx.Err() == nil {
				fail(err)
				q.cancel()
			}
		}
	}()
	return q
}

func (q *queue) prepare(ctx context.Context, voice Voice, ready chan<- Sound) {
	defer close(ready)
	for i := 0; ; i++ {
		sentence, ok := q.await(ctx, i)
		if !ok {
			return
		}
		sound, err := voice(ctx, sentence)
		if err != nil {
			ready <- func(context.Context) error { return err }
			return
		}
		ready <- sound
	}
}

// await returns sentence number i, unless there will be none.
func (q *queue) await(ctx context.Context, i int) (Sentence, bool) {
	for ctx.Err() == nil {
		q.mu.Lock()
		sentences, closed := q.sentences, q.closed
		q.mu.Unlock()
		if i < len(sentences) {
			return sentences[i], true
		} else if closed {
			break
		}
		select {
		case <-q.added:
		case <-ctx.Done():
		}
	}
	return Sentence{}, false
}

func (q *queue) advance() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.heard++; q.heard == len(q.sentences) {
		q.busy(false)
	}
}

func (q *queue) add(s Sentence) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.heard == len(q.sentences) {
		q.busy(true)
	}
	q.sentences = append(q.sentences, s)
	q.wake()
}

func (q *queue) wake() {
	select {
	case q.added <- struct{}{}:
	default:
	}
}

// finish returns when all has been said.
func (q *queue) finish() {
	q.mu.Lock()
	q.closed = true
	q.wake()
	q.mu.Unlock()
	<-q.ended
}

// stop returns in silence, with the sentences that were not heard to their end.
func (q *queue) stop() []Sentence {
	q.cancel()
	<-q.ended
	unheard := q.sentences[q.heard:]
	if len(unheard) > 0 {
		q.busy(false)
	}
	return unheard
}
