package browser

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/netguard"
)

// serveProxy opens the browser's only way out, and returns its address. Since the rules do the
// dialling, they hold for whatever makes a request, and a name cannot resolve anew behind their back.
func (r *run) serveProxy() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithCancel(context.Background())
	quiet := log.New(io.Discard, "", 0) // a page that is left breaks off its requests
	server := &http.Server{
		ReadHeaderTimeout: patience, ErrorLog: quiet,
		BaseContext: func(net.Listener) context.Context { return ctx },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.Method == http.MethodConnect {
				r.tunnel(w, request)
				return
			}
			if !request.URL.IsAbs() {
				http.NotFound(w, request)
				return
			}
			forwarder := httputil.ReverseProxy{
				Rewrite:   func(p *httputil.ProxyRequest) { p.Out.URL.RawQuery = p.In.URL.RawQuery }, // which it would tidy
				Transport: r.Rules(), FlushInterval: -1, ErrorLog: quiet,
				ErrorHandler: func(_ http.ResponseWriter, request *http.Request, err error) {
					r.failed(request.URL, err)
					panic(http.ErrAbortHandler) // any reply would pass for the site's own
				},
			}
			forwarder.ServeHTTP(w, request)
		}),
	}
	go func() { _ = server.Serve(listener) }() // until it is closed
	r.onStop(func() {
		cancel()
		_ = server.Close()
	})
	return listener.Addr().String(), nil
}

// tunnel carries HTTPS and WebSockets.
func (r *run) tunnel(w http.ResponseWriter, request *http.Request) {
	server, err := r.Rules().Dial(request.Context(), "tcp", request.Host)
	if err != nil {
		r.failed(&url.URL{Scheme: "https", Host: request.Host}, err)
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	if _, err := io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, buffered) // either side's end ends both
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

// A failure is a request that was refused or found no server. The browser itself learns no reason.
type failure struct {
	serial int
	site   string
	err    error
}

const keptFailures = 64

func (r *run) failed(address *url.URL, err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	latest := failure{r.failedSoFar() + 1, Site(address.String()), err}
	r.failures = append(r.failures[max(0, len(r.failures)-keptFailures):], latest)
}

// failedSoFar, refusals and explain need r.mu.
func (r *run) failedSoFar() int {
	if len(r.failures) == 0 {
		return 0
	}
	return r.failures[len(r.failures)-1].serial
}

func (r *run) refusals(since int) (refusals []error) {
	for _, f := range r.failures {
		if refusal, ok := errors.AsType[netguard.PrivateError](f.err); ok && f.serial > since {
			refusals = append(refusals, refusal)
		}
	}
	return refusals
}

// explain says why an address did not load, given the browser's own code for that, if any.
func (r *run) explain(address, code string, since int) error {
	for _, f := range slices.Backward(r.failures) {
		if f.site == Site(address) && f.serial > since {
			return i18n.Errorf("the page did not load: %w", f.err)
		}
	}
	if code == "" {
		return i18n.Errorf("the page at %s did not load", Site(address))
	}
	return i18n.Errorf("the page at %s did not load (%s)", Site(address), strings.TrimPrefix(code, "net::"))
}
