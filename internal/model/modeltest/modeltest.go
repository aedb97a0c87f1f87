// Package modeltest runs a scripted model server on loopback, for tests that go
// through the real client. It speaks Chat Completions and Responses.
package modeltest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Model is the one name that the server lists. It answers to any.
const Model = "scripted"

// The token counts of every reply.
const (
	InputTokens  = 100
	OutputTokens = 10
)

// A Server answers each request that offers tools with its next turn.
// Requests on the side, which offer none, never advance it.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	mu         sync.Mutex
	turns      []Turn
	requests   []Request
	side       []Request
	sideAnswer string
	calls      int
}

// Start starts a server that stops when the test ends.
func Start(t testing.TB, turns ...Turn) *Server {
	t.Helper()
	s := &Server{turns: slices.Clone(turns), sideAnswer: "ok"}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, object{"object": "list", "data": []object{{"id": Model, "object": "model"}}})
	})
	mux.HandleFunc("POST /v1/chat/completions", s.handler(streamChat))
	mux.HandleFunc("POST /v1/responses", s.handler(streamResponse))
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections() // ends any Hang
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Add appends turns to the script.
func (s *Server) Add(turns ...Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = append(s.turns, turns...)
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

func (s *Server) handler(stream func(http.ResponseWriter, Turn, []wireCall)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		turn := s.next(r)
		if turn.status != 0 {
			w.Header().Set("Retry-After", "0")
			writeJSON(w, turn.status, object{"error": object{"message": turn.text}})
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		stream(w, turn, s.number(turn.calls))
		if turn.hang {
			<-r.Context().Done()
		}
	}
}

// next records a request and returns the turn that answers it.
func (s *Server) next(r *http.Request) Turn {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Fail(http.StatusBadRequest, err.Error())
	}
	request, err := parseRequest(r.Header, body)
	turn := s.take(request, err)
	// A function runs outside the lock: it may block, or call the server.
	for turn.choose != nil {
		turn = turn.choose(request)
	}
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
		calls[i].id = fmt.Sprintf("call%05d", s.calls)
	}
	return calls
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
