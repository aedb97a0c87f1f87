// Package modeltest runs a scripted model server on loopback, for tests that go
// through the real client. It speaks Chat Completions and Responses, plainly or in
// the [Dialect] of a real server.
package modeltest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Model is the one name that the server lists. It answers to any.
const Model = "scripted"

// The token counts of every reply, unless its dialect counts. Only some report a cache and a cost.
const (
	CachedTokens = 60
	Cost         = 0.002
	InputTokens  = 100
	OutputTokens = 10
)

// A Server answers each request that offers tools with its next turn.
// Requests on the side, which offer none, never advance it.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	dialect Dialect
	server  *httptest.Server

	mu         sync.Mutex
	turns      []Turn
	requests   []Request
	side       []Request
	sideAnswer string
	calls      int
}

// Start starts a server without peculiarities, which stops when the test ends.
func Start(t testing.TB, turns ...Turn) *Server {
	t.Helper()
	return StartAs(t, Dialect{}, turns...)
}

// StartAs is like [Start], for a server that speaks a dialect. A request that it refuses takes no turn.
func StartAs(t testing.TB, d Dialect, turns ...Turn) *Server {
	t.Helper()
	s := &Server{dialect: d, turns: slices.Clone(turns), sideAnswer: "ok"}
	listed := object{"id": Model, "object": "model"}
	maps.Copy(listed, d.listed)
	routes := map[string]object{"GET /v1/models": {"object": "list", "data": []object{listed}}}
	maps.Copy(routes, d.routes)
	mux := http.NewServeMux()
	for pattern, answer := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if d.gate == nil || d.gate(w, r) {
				writeJSON(w, http.StatusOK, answer)
			}
		})
	}
	mux.HandleFunc("POST /v1/chat/completions", s.handler(streamChat))
	mux.HandleFunc("POST /v1/responses", s.handler(streamResponse))
	if d.native {
		mux.HandleFunc("POST /api/chat", s.handler(streamOllama))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections() // ends any Hang
		server.Close()
	})
	s.server, s.URL = server, server.URL+"/v1"
	return s
}

// Add appends turns to the script.
func (s *Server) Add(turns ...Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = append(s.turns, turns...)
}

// Reset forgets the requests so far and closes every connection, for a test that counts what its process holds.
func (s *Server) Reset() {
	s.server.CloseClientConnections()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests, s.side = nil, nil
}

// AnswerSide sets the reply to requests that offer no tools. It is "ok" at first.
func (s *Server) AnswerSide(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sideAnswer = text
}

// Requests returns the requests so far that offered tools.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Side returns the requests so far that offered no tools.
func (s *Server) Side() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.side)
}

func (s *Server) handler(stream func(http.ResponseWriter, Dialect, Turn, []wireCall)) http.HandlerFunc {
	fail := s.dialect.fail
	if fail == nil {
		fail = failPlainly
	}
	return func(w http.ResponseWriter, r *http.Request) {
		turn := s.next(r)
		w.Header().Set("Content-Type", "text/event-stream")
		if turn.status != 0 {
			w.Header().Set("Retry-After", "0")
			fail(w, turn.status, turn.text)
			return
		}
		stream(w, s.dialect, turn, s.number(turn.calls))
		if turn.hang {
			<-r.Context().Done()
		}
	}
}

// next records a request and returns the turn that answers it.
func (s *Server) next(r *http.Request) Turn {
	request, tokens, err := s.dialect.read(r)
	turn := s.take(request, err)
	// A function runs outside the lock: it may block, or call the server.
	for turn.choose != nil {
		turn = turn.choose(request)
	}
	turn.inputTokens = tokens
	return turn
}

func (s *Server) take(request Request, objection error) Turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(request.Tools) == 0 {
		s.side = append(s.side, request)
	} else {
		s.requests = append(s.requests, request)
	}
	switch {
	case objection != nil:
		return Fail(http.StatusBadRequest, objection.Error())
	case len(request.Tools) == 0:
		return Say(s.sideAnswer)
	case len(s.turns) == 0:
		return Fail(http.StatusBadRequest, fmt.Sprintf("modeltest: no turn is left for request %d", len(s.requests)))
	}
	turn := s.turns[0]
	s.turns = s.turns[1:]
	return turn
}

// number gives each call an id that the server has not used before.
func (s *Server) number(calls []wireCall) []wireCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls = slices.Clone(calls)
	for i := range calls {
		s.calls++
		calls[i].id = fmt.Sprintf("%scall%05d", s.dialect.idPrefix, s.calls)
	}
	return calls
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
