package mcp

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

func served(t *testing.T) (bench, *mcptest.Server) {
	s := mcptest.New()
	return newBench(t).with(map[string]any{"url": mcptest.Serve(t, s.Handler())}), s
}

// forbidden returns the address of a server that must get no request.
func forbidden(t *testing.T) string {
	return mcptest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Error("a request reached", r.URL) }))
}

func TestEachTransportCarriesTheHeaders(t *testing.T) {
	t.Parallel()
	get := func(*http.Request) *sdk.Server { return mcptest.New().Server }
	stateless := sdk.NewStreamableHTTPHandler(get, &sdk.StreamableHTTPOptions{Stateless: true})
	onlyLatest := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") <= lastHandshake {
			http.Error(w, "unsupported version", http.StatusBadRequest)
			return
		}
		stateless.ServeHTTP(w, r)
	})
	for name, c := range map[string]struct {
		kind    string
		handler http.Handler
	}{
		"streamable": {"http", sdk.NewStreamableHTTPHandler(get, nil)}, "stateless": {"", stateless}, "only the latest revision": {"", onlyLatest},
		"SSE": {"sse", sdk.NewSSEHandler(get, nil)}, "SSE that does not say so": {"", sdk.NewSSEHandler(get, nil)},
	} {
		t.Run(name, func(t *testing.T) {
			address := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "Bearer the-right-key-1" {
					w.WriteHeader(http.StatusUnauthorized)
					return
				}
				c.handler.ServeHTTP(w, r)
			}))
			entry := map[string]any{"type": c.kind, "url": address, "headers": map[string]string{"Authorization": "Bearer the-right-key-1"}}
			b := newBench(t).with(entry)
			expect.Equal(t, "hello [secret]", b.call("echo", `{"text":"hello the-right-key-1"}`))
			entry["headers"] = map[string]string{"Authorization": "Bearer another"}
			fails(t, b.with(entry).server().Start(t.Context()), "refused the key")
		})
	}
}

func TestAServerCannotPointElsewhere(t *testing.T) {
	t.Parallel()
	elsewhere := forbidden(t)
	redirecting := mcptest.Serve(t, http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect))
	fails(t, newBench(t).with(map[string]any{"url": redirecting}).server().Start(t.Context()))

	announcing := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = w.Write([]byte("event: endpoint\ndata: " + elsewhere + "\n\n"))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	fails(t, newBench(t).with(map[string]any{"type": "sse", "url": announcing}).server().Start(t.Context()), "not its own address")
}

func TestAHangFailsOneCallWhichIsNotRepeated(t *testing.T) {
	t.Parallel()
	s := mcptest.New()
	b := newBench(t).with(map[string]any{"url": mcptest.Serve(t, s.Handler()), "timeout": 0.05})
	_, err := b.try(t.Context(), "hang", `{}`, nil)
	fails(t, err, "no answer within 0.05 seconds", "may have taken effect")
	expect.Equal(t, protocol.MCPFailed, b.server().Describe().State)
	b.tool("echo")
	expect.Equal(t, protocol.MCPRunning, b.server().Describe().State)
	if calls := s.Calls(); len(calls) > 1 {
		t.Error("it got", calls)
	}
}

func TestStopCancelsACallAndKeepsTheServer(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		<-s.Hanging
		stop()
	}()
	_, err := b.try(ctx, "hang", `{}`, nil)
	expect.Equal(t, true, errors.Is(err, context.Canceled) && b.server().Running())
	expect.Equal(t, "next", b.call("echo", `{"text":"next"}`))
}

func TestASessionThatTheServerForgotCostsNoCall(t *testing.T) {
	t.Parallel()
	s := mcptest.New()
	var handler atomic.Value
	handler.Store(s.Handler())
	address := mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.Load().(http.Handler).ServeHTTP(w, r) }))
	b := newBench(t).with(map[string]any{"url": address})
	pin := b.tool("echo").Pin
	handler.Store(s.Handler())
	_, err := b.server().Call(t.Context(), Call{Tool: "echo", Pin: pin, Arguments: `{"text":"once"}`})
	must(t, err)
	expect.Equal(t, []string{`echo {"text":"once"}`}, s.Calls())
}

func TestAnAnswerThatIsTooLargeFailsOneCall(t *testing.T) {
	t.Parallel()
	s := mcptest.New()
	handler := s.Handler()
	b := newBench(t).with(map[string]any{"url": mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength < 5000 {
			handler.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		for chunk, err := []byte(strings.Repeat(" ", 1<<16)), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	}))})
	_, err := b.try(t.Context(), "echo", `{"text":"`+strings.Repeat("x", 5000)+`"}`, nil)
	fails(t, err, "more than 16 MiB")
	expect.Equal(t, "small", b.call("echo", `{"text":"small"}`))
}
