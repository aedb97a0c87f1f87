package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/i18n"
)

const defaultSeconds = 120

// A Call is one that was approved.
type Call struct {
	Tool string
	// Pin is the tool's, as it was when the call was checked.
	Pin       string
	Arguments string
	// Ask takes the server's questions.
	Ask Asker
	// Sending is called last before anything is sent, which its error prevents. It may be nil.
	Sending func() error
}

// Call calls a tool once, and never again by itself. It sends nothing if the tool is no longer the one that was approved.
func (s Server) Call(ctx context.Context, call Call) (Answer, error) {
	l := s.link
	if err := l.callingTurn.take(ctx); err != nil {
		return Answer{}, err
	}
	defer l.callingTurn.leave()
	session, err := l.ready(ctx)
	if err != nil {
		return Answer{}, i18n.Errorf("nothing was sent, because the MCP server %s is not available: %w", s.Name, err)
	}
	if tool, _ := l.known().Tool(call.Tool); tool.Pin != call.Pin {
		return Answer{}, i18n.Errorf("nothing was sent, because %s or its server has changed since the call was checked%s",
			call.Tool, i18n.ForModel("; read its new definition before you call it again"))
	}
	if call.Sending != nil {
		if err := call.Sending(); err != nil {
			return Answer{}, err
		}
	}
	result, err := session.call(ctx, call)
	_, refused := errors.AsType[*refusalError](err)
	if session.stale.Load() && (err == nil || refused) {
		l.catchUp(ctx, session) // so that the model's next request has the tools that this call brought
	}
	switch {
	case err == nil:
		return l.readAnswer(result), nil
	case ctx.Err() != nil:
		return Answer{}, ctx.Err()
	case refused:
		return Answer{}, i18n.Errorf("the MCP server %s did not carry out the call: %w", s.Name, err)
	}
	session.end(err)
	<-session.ended
	return Answer{}, i18n.Errorf("the MCP server %s failed: %w. The call may have taken effect all the same%s", s.Name, err,
		i18n.ForModel("; check that before you repeat it. The server starts afresh with the next call"))
}

func (s *session) call(ctx context.Context, call Call) (*sdk.CallToolResult, error) {
	seconds := cmp.Or(s.link.server.Seconds, defaultSeconds)
	ctx, cancel := context.WithCancelCause(ctx)
	i := &interview{link: s.link, ctx: ctx, ask: call.Ask, left: time.Duration(seconds * float64(time.Second))}
	i.expire = func() { cancel(i18n.Errorf("it gave no answer within %v seconds", seconds)) }
	i.startClock()
	s.interview.Store(i)
	defer func() {
		s.interview.Store(nil)
		cancel(nil)
		i.close()
	}()
	params := &sdk.CallToolParams{Name: call.Tool, Arguments: json.RawMessage(call.Arguments)}
	if s.client.InitializeResult().ProtocolVersion > lastHandshake {
		params.Meta = sdk.Meta{sdk.MetaKeyLogLevel: "info"} //nolint:staticcheck // see newClient
	}
	result, err := await(ctx, s, func(ctx context.Context) (*sdk.CallToolResult, error) { return s.client.CallTool(ctx, params) })
	if refused, ok := errors.AsType[*refusalError](err); ok {
		if pages, _, _ := sdk.ParseURLElicitationRequiredError(refused.cause); len(pages) > 0 && i.conductAll(ctx, pages) {
			refused.error = i18n.Errorf("it first needed something done on a web page, which is now done%s", i18n.ForModel("; call it again"))
		}
	}
	return result, err
}
