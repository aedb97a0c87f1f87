package browser

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"steward/internal/i18n"
)

var (
	errBrowserGone = i18n.Errorf("the browser was closed, or it crashed%s", adviseOpen)
	errTabGone     = i18n.Errorf("the tab or frame was closed%s", adviseOpen)
)

const adviseOpen i18n.ForModel = "; open the page with manage_tab"

// A link shares one DevTools connection among sessions. It stands in for chromedp's contexts,
// which attach to a new tab only once it runs, and cannot attach to one that shows a dialog.
type link struct {
	outgoing chan *cdproto.Message
	// root is the session of the browser itself. It ends with the connection.
	root *session

	mu       sync.Mutex
	serial   int64
	replies  map[int64]chan *cdproto.Message
	sessions map[target.SessionID]*session
}

// A session is a [cdp.Session] with the browser, a tab, or a frame in a process of its own.
type session struct {
	link *link
	id   target.SessionID
	// ctx ends with the session, and its cause says why.
	ctx       context.Context
	end       context.CancelCauseFunc
	listeners map[int64]listener // guarded by link.mu
}

// A listener hears a session's events in order, each before any later reply. It must not wait for the browser.
type listener func(method string, params jsonv2.Value)

func newLink(transport chromedp.Transport) *link {
	l := &link{
		outgoing: make(chan *cdproto.Message, 256),
		replies:  map[int64]chan *cdproto.Message{}, sessions: map[target.SessionID]*session{},
	}
	l.root = l.open(context.Background(), "")
	ctx := l.root.ctx
	context.AfterFunc(ctx, func() { _ = transport.Close() })
	go func() {
		defer l.root.end(errBrowserGone)
		for {
			var message cdproto.Message
			if transport.Read(ctx, &message) != nil {
				return
			}
			l.deliver(&message)
		}
	}()
	go func() {
		defer l.root.end(errBrowserGone)
		for {
			select {
			case message := <-l.outgoing:
				if transport.Write(ctx, message) != nil {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return l
}

// open begins to route the messages of a session, which ends with its parent at the latest.
func (l *link) open(parent context.Context, id target.SessionID) *session {
	s := &session{link: l, id: id, listeners: map[int64]listener{}}
	s.ctx, s.end = context.WithCancelCause(parent)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sessions[id] = s
	context.AfterFunc(s.ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.sessions, id)
	})
	return s
}

func (l *link) deliver(message *cdproto.Message) {
	var listeners []listener
	l.mu.Lock()
	if reply, ok := l.replies[message.ID]; ok {
		delete(l.replies, message.ID)
		reply <- message
	} else if s := l.sessions[message.SessionID]; s != nil && message.Method != "" {
		listeners = slices.Collect(maps.Values(s.listeners))
	}
	if message.Method == cdproto.MethodType(target.DetachedFromTarget.Method) {
		if s := l.sessions[decode(target.DetachedFromTarget, message.Params).SessionID]; s != nil && s != l.root {
			s.end(errTabGone)
		}
	}
	l.mu.Unlock()
	for _, listen := range listeners {
		listen(string(message.Method), message.Params)
	}
}

// decode returns what it can of an event, since a browser may be newer or older than cdproto.
func decode[E any](_ cdp.Event[E], params jsonv2.Value) (event E) {
	_ = jsonv2.Unmarshal(params, &event, chromedp.DefaultUnmarshalOptions)
	return event
}

// post sends a command and does not wait for its reply, which a paused target holds back.
func post[P, R any](s *session, command cdp.Command[P, R], params P) {
	_ = s.send(s.ctx, s.link.next(), command.Method, params) // it fails once the session is over
}

func (l *link) next() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.serial++
	return l.serial
}

func (s *session) send(ctx context.Context, id int64, method string, params any) (err error) {
	message := &cdproto.Message{ID: id, SessionID: s.id, Method: cdproto.MethodType(method)}
	if params != nil {
		if message.Params, err = jsonv2.Marshal(params, chromedp.DefaultMarshalOptions); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	select {
	case s.link.outgoing <- message:
		return nil
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Call waits no longer than [patience].
func (s *session) Call(ctx context.Context, method string, params, result any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errHung)
	defer cancel()
	l, id, reply := s.link, s.link.next(), make(chan *cdproto.Message, 1)
	l.mu.Lock()
	l.replies[id] = reply
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.replies, id)
	}()
	if err := s.send(ctx, id, method, params); err != nil {
		return err
	}
	select {
	case message := <-reply:
		switch {
		case message.Error != nil && s.ctx.Err() != nil:
			return context.Cause(s.ctx)
		case message.Error != nil:
			return message.Error
		case result == nil:
			return nil
		}
		return jsonv2.Unmarshal(message.Result, result, chromedp.DefaultUnmarshalOptions)
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *session) listen(listen listener) (stop func()) {
	id := s.link.next()
	s.link.mu.Lock()
	defer s.link.mu.Unlock()
	s.listeners[id] = listen
	return func() {
		s.link.mu.Lock()
		defer s.link.mu.Unlock()
		delete(s.listeners, id)
	}
}

// Subscribe queues events for a reader that may be slow.
func (s *session) Subscribe(method string) (<-chan jsonv2.Value, func()) {
	var (
		mu    sync.Mutex
		queue []jsonv2.Value
	)
	events, more := make(chan jsonv2.Value), make(chan struct{}, 1)
	ctx, cancel := context.WithCancel(s.ctx)
	stop := s.listen(func(heard string, params jsonv2.Value) {
		if heard != method {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		queue = append(queue, params)
		select {
		case more <- struct{}{}:
		default:
		}
	})
	go func() {
		defer close(events)
		defer stop()
		for {
			select {
			case <-more:
			case <-ctx.Done():
				return
			}
			mu.Lock()
			batch := queue
			queue = nil
			mu.Unlock()
			for _, params := range batch {
				select {
				case events <- params:
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	return events, cancel
}
