package netguard

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestHTTPS(t *testing.T) {
	t.Parallel()
	plain, _ := serve(t, echo)
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/down" {
			http.Redirect(w, r, plain.String(), http.StatusTemporaryRedirect)
			return
		}
		fmt.Fprint(w, r.Proto, " ")
		echo(w, r)
	}))
	server.EnableHTTP2, server.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.StartTLS()
	t.Cleanup(server.Close)
	address, _ := Parse(server.URL)

	_, err := Guard{}.Do(t.Context(), Request{Address: address})
	if _, private := errors.AsType[PrivateError](err); !private || connections.Load() != 0 {
		t.Errorf("a host that is not allowed got %d connections: %v", connections.Load(), err)
	}
	guard := Guard{roots: x509.NewCertPool()}.Trusting(address).Trusting(plain)
	if _, err = guard.Do(t.Context(), Request{Address: address}); !strings.Contains(fmt.Sprint(err), "certificate") || connections.Load() != 1 {
		t.Errorf("an unknown certificate got %d connections: %v", connections.Load(), err)
	}

	guard.roots.AddCert(server.Certificate())
	for _, c := range []struct{ method, path, body, want string }{
		{http.MethodGet, "/", "", "HTTP/2.0 GET [key] []"},
		{http.MethodPost, "/", "x", "HTTP/1.1 POST [key] [x]"}, // over HTTP/2, net/http might repeat it
		{http.MethodGet, "/down", "", "GET [] []"},
		{http.MethodPost, "/down", "x", "it was not passed on"},
	} {
		request := Request{Method: c.method, Address: address.JoinPath(c.path), Header: http.Header{"X-Token": {"key"}}, Body: c.body}
		if page, err := guard.Do(t.Context(), request); string(page.Body) != c.want && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s %s gave %q, %v", c.method, c.path, page.Body, err)
		}
	}
}

func TestWhichAddressesAreInside(t *testing.T) {
	guard := Guard{Allowed: []string{"nas.test:443"}}
	for text, want := range map[string]bool{
		"https://NAS.test/a": true, "http://localhost:8888": true, "http://[::1]/": true, "http://192.168.1.2": true,
		"http://nas.test": false, "https://8.8.8.8": false,
	} {
		if address, _ := Parse(text); guard.IsInside(address) != want {
			t.Errorf("%s is not %v", text, want)
		}
	}
}
