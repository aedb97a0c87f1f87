package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/lazy"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	maxMessageBytes = 16 << 20
	// maxChatterBytes is how much a server may print or log in one run.
	maxChatterBytes = 32 << 20
	// farewell is how long a server has to end by itself.
	farewell = 500 * time.Millisecond

	// lastHandshake is the latest revision that begins with "initialize". It is tried first,
	// because many older servers exit or fall silent at a later revision's first request.
	lastHandshake = "2025-11-25"
)

// A session is one run of a program, or one connection.
type session struct {
	link   *link
	client *sdk.ClientSession

	// ctx ends with the session, for the cause that end was given. ended is closed once nothing of it is left.
	ctx   context.Context
	end   context.CancelCauseFunc
	ended chan struct{}
	// parts are what ended waits for.
	parts sync.WaitGroup
	// exit tells how a program ended, once exited is closed.
	exit   error
	exited chan struct{}

	// stale is true, and outdated gets a value, when the server says that its tools have changed.
	stale    atomic.Bool
	outdated chan struct{}
	chatter  atomic.Int64
	// interview takes the server's questions while a call runs.
	interview atomic.Pointer[interview]
}

func (s *session) live() bool { return s != nil && s.ctx.Err() == nil }

// connect tries the ways in which a server may speak, each when the one before gave reason to.
func (l *link) connect(ctx context.Context) (*session, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTime, i18n.New("it did not start within two minutes"))
	defer cancel()
	launch, err := reveal(l.hub.options.Home, l.server.MCPLaunch, l.secrets)
	if err != nil {
		return nil, err
	}
	var remote *remote
	if launch.Transport != protocol.MCPStdio {
		if remote, err = newRemote(l, launch); err != nil {
			return nil, l.secrets.clean(err)
		}
	}
	s, err := l.open(ctx, launch, remote, lastHandshake)
	if errors.Is(err, ErrSignIn) && remote.renewable() {
		s, err = l.open(ctx, launch, remote, lastHandshake)
	}
	if _, refused := errors.AsType[*refusalError](err); refused || remote.misunderstood(err) {
		if modern, err := l.open(ctx, launch, remote, ""); err == nil {
			return modern, nil
		}
	}
	if remote.misunderstood(err) {
		launch.Transport = map[protocol.MCPTransport]protocol.MCPTransport{protocol.MCPHTTP: protocol.MCPSSE, protocol.MCPSSE: protocol.MCPHTTP}[launch.Transport]
		if other, otherErr := l.open(ctx, launch, remote, lastHandshake); otherErr == nil || errors.Is(otherErr, ErrSignIn) {
			return other, otherErr
		}
	}
	return s, err
}

// open makes the link's session, with a revision of the protocol, or with the latest.
func (l *link) open(ctx context.Context, launch config.MCPLaunch, remote *remote, revision string) (_ *session, err error) {
	s := &session{link: l, ended: make(chan struct{}), exited: make(chan struct{}), outdated: make(chan struct{}, 1)}
	s.ctx, s.end = context.WithCancelCause(l.ctx)
	l.set(func() { l.session = s })
	opened := make(chan struct{})
	l.hub.spawn(func() { s.attend(opened) })
	defer func() {
		if err != nil {
			s.end(err)
		}
		if close(opened); err != nil {
			<-s.ended
		}
	}()
	if !s.live() {
		return nil, context.Cause(s.ctx)
	}
	var transport sdk.Transport
	if remote != nil {
		transport = remote.transport(launch.Transport)
	} else if transport, err = s.run(launch); err != nil {
		return nil, l.secrets.clean(err)
	}
	s.client, err = await(ctx, s, func(ctx context.Context) (*sdk.ClientSession, error) {
		return s.newClient().Connect(ctx, transport, &sdk.ClientSessionOptions{ProtocolVersion: revision})
	})
	if err != nil {
		return nil, err
	}
	told := s.client.InitializeResult()
	about := cmp.Or(told.ServerInfo, &sdk.Implementation{})
	l.log.note("Connected to %s %s, which speaks revision %s.", about.Name, about.Version, told.ProtocolVersion)
	go func() { s.end(s.explain(cmp.Or(s.client.Wait(), io.EOF))) }()
	go s.askForLog()
	return s, nil
}

// attend waits for the session to end, and clears up after it.
func (s *session) attend(opened <-chan struct{}) {
	defer s.link.hub.changed()
	defer close(s.ended)
	<-opened
	<-s.ctx.Done()
	if s.client != nil {
		closed := make(chan struct{})
		go func() {
			defer close(closed)
			_ = s.client.Close() // it only says goodbye
		}()
		select {
		case <-closed:
		case <-time.After(farewell):
		}
		s.link.fail(context.Cause(s.ctx))
	}
	s.parts.Wait()
}

// newClient offers neither sampling, which would lend a server the user's model, nor roots,
// which some servers take in place of the folders that the user configured.
func (s *session) newClient() *sdk.Client {
	options := &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{
			Elicitation: &sdk.ElicitationCapabilities{Form: &sdk.FormElicitationCapabilities{}, URL: &sdk.URLElicitationCapabilities{}},
		},
		ElicitationHandler: func(ctx context.Context, request *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return s.interview.Load().conduct(ctx, request.Params), nil
		},
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			s.stale.Store(true)
			nudge(s.outdated)
		},
	}
	options.LoggingMessageHandler = s.logged //nolint:staticcheck // servers of earlier revisions log in this way
	return sdk.NewClient(&sdk.Implementation{Name: "Steward", Version: s.link.hub.options.Version}, options)
}

//nolint:staticcheck // see newClient
func (s *session) askForLog() {
	if told := s.client.InitializeResult(); told.Capabilities != nil && told.Capabilities.Logging != nil && told.ProtocolVersion <= lastHandshake {
		_ = s.client.SetLoggingLevel(s.ctx, &sdk.SetLoggingLevelParams{Level: "info"}) // it works without
	}
}

func (s *session) logged(_ context.Context, request *sdk.LoggingMessageRequest) {
	if request.Params == nil {
		return
	}
	text, isText := request.Params.Data.(string)
	if !isText {
		text = compact(request.Params.Data)
	}
	level := string(request.Params.Level)
	if !logLevel().MatchString(level) {
		level = "info"
	}
	s.hear(level, text, len(text))
}

var logLevel = lazy.Regexp(`^(debug|notice|warning|error|critical|alert|emergency)$`)

// hear logs what a server says beside its answers, and ends one that floods.
func (s *session) hear(from, text string, size int) {
	const perLine = 100
	if s.chatter.Add(int64(size+perLine)) > maxChatterBytes {
		s.end(i18n.New("it flooded its log, and was stopped"))
	} else {
		s.link.log.add(from, text)
	}
}

// await returns as soon as ctx or the session ends, which the SDK does not while a server reads nothing.
func await[T any](ctx context.Context, s *session, request func(context.Context) (T, error)) (value T, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(context.Cause(s.ctx)) })()
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		result := outcome{err: i18n.New("its answer could not be read")}
		defer func() {
			_ = recover() // over a null where the protocol has none
			done <- result
		}()
		result.value, result.err = request(ctx)
	}()
	var result outcome
	select {
	case result = <-done:
	case <-ctx.Done():
		select { // the answer may have come just before the end
		case result = <-done:
		case <-time.After(50 * time.Millisecond):
			result.err = ctx.Err()
		}
	}
	if result.err != nil && ctx.Err() != nil {
		return value, context.Cause(ctx)
	}
	return result.value, s.explain(result.err)
}

// A refusalError is an error that the server itself answered with. It still works.
type refusalError struct {
	error
	cause *jsonrpc.Error
}

// In gives the refusal in a language.
func (r *refusalError) In(l i18n.Language) string { return l.Explain(r.error) }

// explain turns an error of the SDK into a clause without secrets.
func (s *session) explain(err error) error {
	const longest = 500
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*url.Error](err); ok { // whose own words have the address
		return s.link.secrets.clean(failed.Err)
	}
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok && !errors.Is(err, sdk.ErrConnectionClosed) && !isTransportCode(wire.Code) {
		return &refusalError{i18n.Errorf("it answered with an error: %s", s.link.bounded(wire.Message, longest)), wire}
	}
	if s.link.server.Transport == protocol.MCPStdio {
		select { // a broken pipe says less than the program's exit will
		case <-s.exited:
			return s.exit
		case <-s.ctx.Done():
			return context.Cause(s.ctx)
		case <-time.After(2 * farewell):
		}
	}
	if !s.live() { // the SDK has only seen the connection go
		return context.Cause(s.ctx)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, sdk.ErrConnectionClosed) {
		return i18n.New("it closed the connection")
	}
	return errors.New(phrase.Clip(s.link.secrets.redact(err.Error()), longest))
}

// isTransportCode is true of the codes that the SDK gives to its own failures to send.
func isTransportCode(code int64) bool { return code == -32004 || code == -32005 }
