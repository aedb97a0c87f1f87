package netguard

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"steward/internal/i18n"
)

const (
	maxRedirects = 10
	// maxExcuseBytes is how much is read of an answer that reports an error.
	maxExcuseBytes = 256 << 10
	// silence is how long a server may send nothing.
	silence = time.Minute
)

// A Request carries no cookies or credentials but those in its Header.
type Request struct {
	// Method is GET unless another is named.
	Method  string
	Address *url.URL
	// Header and Body reach the origin of Address alone, wherever that redirects.
	Header http.Header
	Body   string
	// Elsewhere, if it is not nil, hears of a redirect to another host before that is followed. Its error stops the request.
	Elsewhere func(to *url.URL) error
}

// A Stream is an answer whose body is still arriving. Reading fails once the server is silent for a minute.
type Stream struct {
	// Address is where it comes from, after any redirects.
	Address *url.URL
	Status  int
	Header  http.Header
	// Size is the length that the server announced, or -1. The body may be endless, so its reader sets a limit.
	Size int64

	body     io.ReadCloser
	watchdog *time.Timer
	stop     context.CancelCauseFunc
}

func (s *Stream) Read(p []byte) (int, error) {
	s.watchdog.Reset(silence)
	n, err := s.body.Read(p)
	s.watchdog.Stop()
	if err != nil && !errors.Is(err, io.EOF) {
		err = passingError{i18n.Errorf("the download stopped (%w)", err)}
	}
	return n, err
}

// Close ends the request.
func (s *Stream) Close() error {
	defer s.stop(nil)
	return s.body.Close()
}

func (s *Stream) page() Page {
	return Page{Address: s.Address, ContentType: s.Header.Get("Content-Type"), Status: s.Status, Header: s.Header}
}

// A StatusError is an answer with a status outside the 200s.
type StatusError struct {
	// Page has the start of the body.
	Page Page
}

func (e *StatusError) Error() string { return e.Unwrap().Error() }

// In gives the error in a language.
func (e *StatusError) In(l i18n.Language) string { return l.Explain(e.Unwrap()) }

func (e *StatusError) Unwrap() error {
	return i18n.Errorf("the server answered %d %s", e.Page.Status, http.StatusText(e.Page.Status))
}

// Open sends a request, and returns once the answer begins. Only an idempotent request is repeated.
// Among its errors are [PrivateError] and [*StatusError].
func (g Guard) Open(ctx context.Context, request Request) (*Stream, error) {
	return retry(ctx, request.attempts(), func() (*Stream, error) { return g.open(ctx, request) })
}

func (g Guard) open(ctx context.Context, r Request) (*Stream, error) {
	ctx, stop := context.WithCancelCause(ctx)
	watchdog := time.AfterFunc(silence, func() { stop(i18n.New("the server sent nothing for a minute")) })
	response, err := g.send(ctx, r) //nolint:bodyclose // the stream closes it
	if watchdog.Stop(); err != nil {
		stop(nil)
		return nil, err
	}
	stream := &Stream{
		Address: response.Request.URL, Status: response.StatusCode, Header: response.Header, Size: response.ContentLength,
		body: response.Body, watchdog: watchdog, stop: stop,
	}
	if r.Method == http.MethodHead {
		stream.Size = 0
	}
	if stream.Status/100 == 2 {
		return stream, nil
	}
	defer stream.Close()
	page := stream.page()
	page.Body, _ = io.ReadAll(io.LimitReader(stream, maxExcuseBytes)) // the status says enough
	return nil, &StatusError{page}
}

func (g Guard) send(ctx context.Context, r Request) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, onTheWire(r.Address), strings.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.Header = ownHeader()
	maps.Copy(request.Header, r.Header)
	var refusal error
	client := http.Client{Transport: g, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		refusal = checkRedirect(next, earlier)
		if refusal == nil && r.Elsewhere != nil && next.URL.Host != r.Address.Host {
			refusal = r.Elsewhere(next.URL)
		}
		return refusal
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, cmp.Or(refusal, unreached(err))
	}
	return response, nil
}

func ownHeader() http.Header {
	return http.Header{"User-Agent": {"Mozilla/5.0 (compatible; Steward)"}, "Accept": {"*/*"}}
}

// checkRedirect lets only a bare GET or HEAD leave the origin that was asked.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return i18n.Errorf("it redirects more than %d times", maxRedirects)
	}
	if _, err := Parse(next.URL.String()); err != nil {
		return i18n.Errorf("it redirects to an address that cannot be fetched: %w", err)
	}
	first, last := earlier[0], earlier[len(earlier)-1]
	if first.Header.Get("Referer") == "" {
		next.Header.Del("Referer") // the earlier address may hold a token
	}
	// Once another origin has chosen the address, the headers must not come back to go with it.
	left := !sameOrigin(last.URL, next.URL)
	for i := 1; i < len(earlier); i++ {
		left = left || !sameOrigin(earlier[i-1].URL, earlier[i].URL)
	}
	if !left {
		return nil
	}
	if next.ContentLength != 0 || next.Method != http.MethodGet && next.Method != http.MethodHead {
		return i18n.Errorf("it redirects to %s, which was not approved to get this request, so it was not passed on", next.URL.Host)
	}
	next.Header = ownHeader()
	return nil
}

// sameOrigin also holds of a host's step up to HTTPS.
func sameOrigin(from, to *url.URL) bool {
	if from.Scheme == "http" && to.Scheme == "https" && from.Port() == "" && to.Port() == "" {
		return strings.EqualFold(from.Host, to.Host)
	}
	return from.Scheme == to.Scheme && strings.EqualFold(hostPort(from), hostPort(to))
}

// unreached drops the address, and the words of the dialler, from an error.
func unreached(err error) error {
	if private, ok := errors.AsType[PrivateError](err); ok {
		return private
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return i18n.Errorf("there is no host called %s, or this computer is offline", lookup.Name)
	}
	failure := i18n.Errorf("it could not be fetched (%w)", errors.Unwrap(err))
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return failure
	}
	return passingError{failure}
}
