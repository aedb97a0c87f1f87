// Package browsertest gives tests one headless browser, which reaches only the sites that they serve.
package browsertest

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"sync"
	"testing"
	"time"

	"steward/internal/browser"
	"steward/internal/netguard"
	"steward/protocol"
)

var (
	shared *browser.Browser
	// allowed holds true for each server that the guard allows, and false for each that it must refuse by itself.
	allowed sync.Map
)

// Main is the body of TestMain in a package that uses [Shared]. The browser starts only if a test needs it.
func Main(m *testing.M) {
	folder, err := os.MkdirTemp("", "browsertest")
	if err != nil {
		panic(err)
	}
	_ = os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+folder) // and so no keyring
	shared = browser.New(func() (browser.Options, error) { return Options(folder), nil })
	m.Run()
	shared.Close()
	_ = os.RemoveAll(folder)
}

// MainInParallel is [Main] for a package whose tests mostly wait for the browser, and so need no processor each.
func MainInParallel(m *testing.M) {
	if err := flag.Set("test.parallel", "4"); err != nil {
		panic(err)
	}
	Main(m)
}

// Shared returns the package's browser. Its tests share cookies, which know no ports.
func Shared() *browser.Browser { return shared }

// Options are those of a headless browser with its profile in a folder.
func Options(folder string) browser.Options {
	return browser.Options{
		Folder: folder, Program: os.Getenv("STEWARD_BROWSER"), Headless: true, Rules: func() browser.Rules { return Fence{} },
		Grace: time.Minute, Patience: time.Minute, // so that a busy machine cannot run them out
	}
}

// A Fence is the real guard, behind a check that turns away every host but the tests' servers before any lookup.
type Fence struct {
	// Stray is told of each host that is turned away, if it is not nil.
	Stray func(host string)
}

func (f Fence) guard(host string) (netguard.Guard, error) {
	switch allows, served := allowed.Load(host); {
	case !served:
		if f.Stray != nil {
			f.Stray(host)
		}
		return netguard.Guard{}, fmt.Errorf("no test serves %s", host)
	case allows.(bool):
		return netguard.Guard{Allowed: []string{host}}, nil
	}
	return netguard.Guard{}, nil
}

// RoundTrip is the guard's.
func (f Fence) RoundTrip(request *http.Request) (*http.Response, error) {
	guard, err := f.guard(request.URL.Host)
	if err != nil {
		return nil, err
	}
	return guard.RoundTrip(request)
}

// Dial is the guard's.
func (f Fence) Dial(ctx context.Context, network, host string) (net.Conn, error) {
	guard, err := f.guard(host)
	if err != nil {
		return nil, err
	}
	return guard.Dial(ctx, network, host)
}

// Check is the guard's.
func (f Fence) Check(ctx context.Context, address *url.URL) error {
	guard, err := f.guard(address.Host)
	if err != nil {
		return err
	}
	return guard.Check(ctx, address)
}

// Serve starts a site with an origin of its own.
func Serve(t testing.TB, handler http.Handler) *httptest.Server {
	return serve(t, "127.0.0.1:0", true, handler)
}

// ServeApart is like [Serve] on another address, so that the browser runs its frames in another process.
func ServeApart(t testing.TB, handler http.Handler) *httptest.Server {
	return serve(t, "127.0.0.2:0", true, handler)
}

// ServeForbidden starts a site that the user has not allowed.
func ServeForbidden(t testing.TB, handler http.Handler) *httptest.Server {
	return serve(t, "127.0.0.1:0", false, handler)
}

func serve(t testing.TB, address string, allows bool, handler http.Handler) *httptest.Server {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	server.Start()
	allowed.Store(listener.Addr().String(), allows)
	t.Cleanup(func() {
		allowed.Delete(listener.Addr().String())
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

// Pages serves HTML by path.
type Pages map[string]string

func (p Pages) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	html, ok := p[request.URL.Path]
	if !ok {
		http.NotFound(w, request)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, html)
}

// Seat returns the test's own in the shared browser. Its current tab is closed with the test.
func Seat(t testing.TB) browser.Seat {
	seat := shared.Seat(t.Name())
	t.Cleanup(func() { Leave(seat) })
	return seat
}

// Leave closes a seat's current tab, if it has one.
func Leave(seat browser.Seat) {
	if tab, err := seat.Tab(context.Background(), 0); err == nil {
		_ = seat.Close(context.Background(), tab.Number, tab.URL) // it is only to spare memory
	}
}

// Open loads a page in the test's [Seat]. It reaches the frames from its own site and from those of granted.
func Open(t testing.TB, address string, granted ...string) *browser.Page {
	t.Helper()
	page, err := Seat(t).Open(t.Context(), address, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, other := range append([]string{address}, granted...) {
		page.Approved = append(page.Approved, protocol.Send{URL: other, Channel: protocol.ChannelBrowser})
	}
	return page
}
