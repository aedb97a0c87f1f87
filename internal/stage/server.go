package stage

import (
	"net"
	"net/http"
	"time"
)

// A Server is one of a suite's own, on loopback.
type Server struct {
	// Host is as [Setup.Hosts] takes it, and URL has no final slash.
	Host, URL string
	server    *http.Server
}

// Serve starts a server, which the caller must close.
func Serve(handler http.Handler) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	host := listener.Addr().String()
	s := &Server{Host: host, URL: "http://" + host, server: &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}}
	go func() { _ = s.server.Serve(listener) }() // until it is closed
	return s, nil
}

// Close ends the requests that are under way too.
func (s *Server) Close() error { return s.server.Close() }
