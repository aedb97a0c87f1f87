package mcp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/protocol"
)

const (
	// startTime leaves room for npx or uvx to download the server.
	startTime = 2 * time.Minute
	listTime  = 30 * time.Second
	// listPause is the least time between two listings that the server asks for.
	listPause = 250 * time.Millisecond
)

// A link is this process's dealings with one server, as long as that is stored unchanged. It outlasts its sessions.
type link struct {
	hub     *Hub
	server  config.MCPServer
	launch  string // its hash
	secrets *redactor
	log     *log

	ctx context.Context
	end context.CancelCauseFunc
	// listingTurn is held while the server starts or lists, and callingTurn during a call,
	// so that it is clear which task a server's question is for.
	listingTurn, callingTurn turn

	mu       sync.Mutex
	session  *session
	starting bool
	problem  error
	listing  Listing
	// challenge is the latest refusal for want of a token, and signingIn cancels a sign-in that is under way.
	challenge *challenge
	signingIn *context.CancelFunc
}

// A turn is a mutex that one can stop waiting for.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t turn) leave() { <-t }

func newLink(h *Hub, s config.MCPServer) *link {
	l := &link{hub: h, server: s, launch: hash(s.MCPLaunch), secrets: &redactor{}, listingTurn: make(turn, 1), callingTurn: make(turn, 1)}
	l.log = &log{path: filepath.Join(h.cacheOf(s), "log.json"), secrets: l.secrets, changed: h.changed}
	l.ctx, l.end = context.WithCancelCause(h.ctx)
	return l
}

func (l *link) serves(s config.MCPServer) bool {
	return l.launch == hash(s.MCPLaunch) && l.server.Name == s.Name && l.server.Off == s.Off && l.server.SignedIn.Equal(s.SignedIn)
}

var errChanged error = changedError{}

// A changedError is a cancellation that says why.
type changedError struct{}

func (e changedError) Error() string { return e.In(i18n.Language{}) }

// In gives the error in a language.
func (changedError) In(l i18n.Language) string {
	return l.Text("the user has changed, restarted or switched off the server")
}

func (changedError) Unwrap() error { return context.Canceled }

// retire ends the link, and waits for its server to be gone.
func (l *link) retire() {
	l.end(errChanged)
	l.stop()
	l.log.save()
	l.log.discard()
}

// latest returns the link's session, which may have ended, or nil if it has had none.
func (l *link) latest() *session {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.session
}

func (l *link) stop() {
	if s := l.latest(); s != nil {
		s.end(errChanged)
		<-s.ended
	}
}

// set changes the link's state, and tells of that.
func (l *link) set(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	l.hub.changed()
}

func (l *link) state() (protocol.MCPState, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.signingIn != nil:
		return protocol.MCPSigningIn, nil
	case l.starting:
		return protocol.MCPStarting, nil
	case l.session.live():
		return protocol.MCPRunning, nil
	case errors.Is(l.problem, ErrSignIn):
		return protocol.MCPNeedsSignIn, nil
	case l.problem != nil:
		return protocol.MCPFailed, l.problem
	}
	return protocol.MCPIdle, nil
}

// fail records why a server does not work, unless someone merely stopped it.
func (l *link) fail(err error) {
	if !errors.Is(err, context.Canceled) {
		l.log.note("Failed: %v.", err)
		l.set(func() { l.problem = err })
	}
}

func (l *link) listingPath() string { return filepath.Join(l.hub.cacheOf(l.server), "tools.json") }

func (l *link) known() Listing {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.listing.Launch == "" {
		var cached Listing
		if readCache(l.listingPath(), &cached); cached.Launch == l.launch {
			l.listing = cached
		}
	}
	return l.listing
}

// Running reports whether the server is connected.
func (s Server) Running() bool { return s.link.latest().live() }

// Start connects the server, unless it is, and brings its listing up to date.
func (s Server) Start(ctx context.Context) error {
	// A server that does one thing at a time would not answer, and be stopped with its call.
	if running := s.link.latest(); running.live() && running.interview.Load() != nil {
		return nil
	}
	_, err := s.link.ready(ctx)
	return err
}

// Restart ends the server, or a sign-in that is under way, and starts it afresh.
func (s Server) Restart(ctx context.Context) error {
	s.link.abandonSignIn()
	s.link.stop()
	return s.Start(ctx)
}

// ready returns a session that has just listed its tools. That shows it to be alive before anything is sent that cannot be sent again.
func (l *link) ready(ctx context.Context) (*session, error) {
	if l.server.Off {
		return nil, i18n.New("it is switched off")
	}
	if err := l.listingTurn.take(ctx); err != nil {
		return nil, err
	}
	defer l.listingTurn.leave()
	s := l.latest()
	if s.live() {
		err := l.relist(ctx, s)
		if err == nil || ctx.Err() != nil || errors.Is(err, errChanged) {
			return s, err
		}
		s.end(err)
	}
	if s != nil {
		<-s.ended // two of one program may not get along
	}
	l.set(func() { l.starting, l.problem = true, nil })
	defer l.set(func() { l.starting = false })
	s, err := l.connect(ctx)
	if err != nil {
		l.fail(err)
		return nil, err
	}
	if err := l.relist(ctx, s); err != nil {
		s.end(err)
		<-s.ended
		return nil, err
	}
	l.hub.spawn(func() { l.follow(s) })
	return s, nil
}

// relist needs the listing turn.
func (l *link) relist(ctx context.Context, s *session) error {
	ctx, cancel := context.WithTimeoutCause(ctx, listTime, i18n.New("it did not list its tools in time"))
	defer cancel()
	before := l.known()
	listing, err := await(ctx, s, func(ctx context.Context) (Listing, error) { return s.list(ctx, before) })
	if err != nil {
		return err
	}
	if hash(listing) != hash(before) {
		l.set(func() { l.listing = listing })
		writeCache(l.listingPath(), listing)
	}
	return l.dropLapsed(listing)
}

// dropLapsed deletes the grants of tools that have changed, so that none comes back with an old definition.
func (l *link) dropLapsed(listing Listing) error {
	drop := func(stored []config.MCPServer) (names []string) {
		if at := slices.IndexFunc(stored, l.serves); at >= 0 {
			for name, grant := range stored[at].Grants {
				if n := slices.IndexFunc(listing.Tools, func(t Tool) bool { return t.Name == name }); n >= 0 && listing.Tools[n].Pin != grant.Pin {
					names = append(names, name)
					delete(stored[at].Grants, name)
				}
			}
		}
		return names
	}
	if stored, err := config.MCPServers(l.hub.options.Home); drop(stored) == nil {
		return err
	}
	return config.UpdateMCPServers(l.hub.options.Home, func(stored []config.MCPServer) ([]config.MCPServer, error) {
		for _, name := range drop(stored) {
			l.log.note("The definition of %s has changed, so its grant has lapsed.", name)
		}
		return stored, nil
	})
}

// follow lists the tools again whenever the server says that they have changed.
func (l *link) follow(s *session) {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.outdated:
			l.catchUp(s.ctx, s)
		}
		select {
		case <-s.ctx.Done():
		case <-time.After(listPause):
		}
	}
}

func (l *link) catchUp(ctx context.Context, s *session) {
	if l.listingTurn.take(ctx) == nil {
		defer l.listingTurn.leave()
		s.stale.Store(false)
		_ = l.relist(ctx, s) // the next call lists again, and reports the error
	}
}
