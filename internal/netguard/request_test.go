package netguard

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	fmt.Fprintf(w, "%s [%s] [%s]", r.Method, r.Header.Get("X-Token"), body)
}

func TestOnlyIdempotentRequestsAreRepeated(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]http.HandlerFunc{
		"busy": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusServiceUnavailable)
		},
		"dropped":   func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut short": func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "5") },
	} {
		for method, want := range map[string]int32{http.MethodPut: 2, http.MethodPost: 1} {
			t.Run(name+" "+method, func(t *testing.T) {
				t.Parallel()
				var failed atomic.Bool
				address, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
					if failed.Swap(true) {
						echo(w, r)
					} else {
						fail(w, r)
					}
				})
				// With this header, net/http takes a POST to be safe to repeat.
				request := Request{Method: method, Address: address, Header: http.Header{"Idempotency-Key": {"1"}}, Body: "x"}
				page, err := Guard{}.Trusting(address).Do(t.Context(), request)
				if requests.Load() != want || (want == 2) != (string(page.Body) == "PUT [] [x]") {
					t.Errorf("%d requests gave %q, %v", requests.Load(), page.Body, err)
				}
			})
		}
	}
}

func TestPauses(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		want       string
	}{
		{503, "", "[0s 500ms 1.5s]"},
		{429, "7", "[0s 7s 14s]"},
		{429, "Sat, 01 Jan 2000 00:00:09 GMT", "[0s 9s 9s]"},
		{429, "3600", "[0s]"},
		{404, "1", "[0s]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var at []time.Duration
			start := time.Now()
			_, _ = retry(t.Context(), maxAttempts, func() (Page, error) {
				at = append(at, time.Since(start))
				return Page{}, &StatusError{Page{Status: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}}}
			})
			if fmt.Sprint(at) != c.want {
				t.Errorf("%+v was tried at %v", c, at)
			}
		})
	}
}

func TestRedirectsCarryNothingElsewhere(t *testing.T) {
	other, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if back := r.URL.Query().Get("back"); back != "" {
			http.Redirect(w, r, back, http.StatusFound)
		} else {
			echo(w, r)
		}
	})
	first, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/here":
			http.Redirect(w, r, "/echo", http.StatusTemporaryRedirect)
		case "/away":
			http.Redirect(w, r, other.String(), http.StatusTemporaryRedirect)
		case "/see":
			http.Redirect(w, r, other.String(), http.StatusSeeOther)
		case "/round":
			http.Redirect(w, r, other.String()+"?back=http://"+r.Host+"/here", http.StatusFound)
		default:
			echo(w, r)
		}
	})
	for _, c := range []struct{ method, path, body, want string }{
		{"POST", "here", "b", "POST [t] [b]"},
		{"POST", "see", "b", "GET [] []"},
		{"GET", "away", "", "GET [] []"},
		{"GET", "round", "", "GET [] []"},
		{"POST", "away", "b", "was not passed on"},
		{"GET", "away", "b", "was not passed on"},
		{"DELETE", "away", "", "was not passed on"},
	} {
		request := Request{Method: c.method, Address: first.JoinPath(c.path), Header: http.Header{"X-Token": {"t"}}, Body: c.body}
		page, err := Guard{}.Trusting(first).Trusting(other).Do(t.Context(), request)
		if got := fmt.Sprint(string(page.Body), err); !strings.Contains(got, c.want) {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}

func TestCancellingEndsAStream(t *testing.T) {
	address, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stream, err := Guard{}.Trusting(address).Open(ctx, Request{Address: address})
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	cancel()
	if _, err := io.ReadAll(stream); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDial(t *testing.T) {
	target, _ := serve(t, hello)
	tunnels, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		conn, buffered, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
		_, _ = http.ReadRequest(buffered.Reader)
		fmt.Fprintln(conn, r.Method, r.Host)
	})
	for want, g := range map[string]Guard{"HTTP/1.0 200 OK": {}, "CONNECT " + target.Host: {proxy: http.ProxyURL(tunnels)}} {
		before := requests.Load()
		if _, err := g.Dial(t.Context(), "tcp", target.Host); !errors.As(err, &PrivateError{}) || requests.Load() != before {
			t.Errorf("a host that is not allowed gave %v", err)
		}
		conn, err := g.Trusting(target).Dial(t.Context(), "tcp", target.Host)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(conn, "GET / HTTP/1.0\r\n\r\n")
		if line, _ := bufio.NewReader(conn).ReadString('\n'); strings.TrimSpace(line) != want {
			t.Errorf("got %q, want %s", line, want)
		}
		conn.Close()
	}
}
