package embed

import (
	"context"
	"encoding/json"
	"io/fs"
	"sync"

	"steward/internal/embed/onnx"
	"steward/internal/i18n"
	"steward/internal/sandbox"
)

// A link is the host's end of a worker, over which several requests may be under way.
type link struct {
	worker *sandbox.Worker
	outbox chan request
	// ended is done once the worker is of no more use, and its cause says why.
	ended context.Context
	end   context.CancelCauseFunc

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan reply
}

// connect starts a worker that can read only the library and the model. It does not wait for them to load.
func connect(s setup) (*link, error) {
	s.Language = i18n.Current().Tag
	const halfOfTheMachine = 0
	worker, err := sandbox.StartWorkerWith(workerFlag, halfOfTheMachine, []string{s.Library, s.Weights, s.Tokenizer}, []string{onnx.NoTelemetry})
	if err != nil {
		return nil, err
	}
	l := &link{worker: worker, outbox: make(chan request), waiting: map[int]chan reply{}}
	l.ended, l.end = context.WithCancelCause(context.Background())
	go l.write(s)
	go l.read()
	return l, nil
}

// write passes over errors: what cannot be sent shows as the end of the replies.
func (l *link) write(s setup) {
	out := json.NewEncoder(l.worker)
	_ = out.Encode(s)
	for {
		select {
		case r := <-l.outbox:
			_ = out.Encode(r)
		case <-l.ended.Done():
			return
		}
	}
}

func (l *link) read() {
	for in := json.NewDecoder(l.worker); ; {
		var r reply
		if in.Decode(&r) != nil {
			l.end(i18n.Errorf("its process broke down (%v)", l.worker.Stop()))
			return
		}
		if r.ID == setupID && r.Fault != nil {
			_ = l.worker.Stop() // it has said why it cannot go on
			l.end(r.Fault)
			return
		}
		if waiter := l.forget(r.ID); waiter != nil {
			waiter <- r
		}
	}
}

func (l *link) ask(ctx context.Context, r request) ([][]float32, error) {
	waiter := make(chan reply, 1)
	l.mu.Lock()
	l.lastID++
	r.ID, l.waiting[l.lastID] = l.lastID, waiter
	l.mu.Unlock()
	defer l.forget(r.ID)

	l.send(ctx, r)
	select {
	case answer := <-waiter:
		if answer.Fault != nil {
			return nil, answer.Fault
		}
		return answer.Results, nil
	case <-l.ended.Done():
		return nil, context.Cause(l.ended)
	case <-ctx.Done():
		go l.send(l.ended, request{ID: r.ID, Cancel: true})
		return nil, context.Cause(ctx)
	}
}

func (l *link) send(ctx context.Context, r request) {
	select {
	case l.outbox <- r:
	case <-l.ended.Done():
	case <-ctx.Done():
	}
}

// forget returns where the reply to a request was awaited, or nil.
func (l *link) forget(id int) chan reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer delete(l.waiting, id)
	return l.waiting[id]
}

func (l *link) broken() bool { return l.ended.Err() != nil }

func (l *link) stop() {
	l.end(fs.ErrClosed)
	_ = l.worker.Stop() // it was killed
}
