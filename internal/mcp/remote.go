package mcp

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/protocol"
)

// ErrSignIn is the error of a server that wants the user to sign in.
var ErrSignIn = i18n.New("it needs you to sign in, in Settings or with steward mcp login")

// A remote is the way to a server with an address. As an [http.RoundTripper] it adds the credentials, and reaches no other host.
type remote struct {
	link    *link
	launch  config.MCPLaunch
	address *url.URL
	// guard trusts the server's own host and no other private one. Signing in goes through it too.
	guard  netguard.Guard
	tokens tokens
}

// A challenge is a server's answer to a request without a good token.
type challenge struct {
	status int
	header http.Header
}

func newRemote(l *link, launch config.MCPLaunch) (*remote, error) {
	address, err := netguard.Parse(launch.URL)
	if err != nil {
		return nil, i18n.Errorf("its address cannot be used: %w", err)
	}
	return &remote{link: l, launch: launch, address: address, guard: netguard.Guard{}.Trusting(address)}, nil
}

func (r *remote) transport(kind protocol.MCPTransport) sdk.Transport {
	client := &http.Client{Transport: r}
	if kind == protocol.MCPSSE {
		return &sdk.SSEClientTransport{Endpoint: r.address.String(), HTTPClient: client, MaxEventSize: maxMessageBytes}
	}
	return &sdk.StreamableClientTransport{Endpoint: r.address.String(), HTTPClient: client, MaxEventSize: maxMessageBytes}
}

func (r *remote) isOwn(address *url.URL) bool {
	return strings.EqualFold(address.Host, r.address.Host) && (address.Scheme == r.address.Scheme || address.Scheme == "https")
}

func (r *remote) RoundTrip(request *http.Request) (*http.Response, error) {
	if !r.isOwn(request.URL) {
		return nil, i18n.Errorf("it points to %.100s, which is not its own address", request.URL.Host)
	}
	request = request.Clone(request.Context())
	for name, value := range r.launch.Headers {
		request.Header.Set(name, value)
	}
	hasKey := request.Header.Get("Authorization") != ""
	if token, err := r.token(request.Context()); err != nil {
		return nil, err
	} else if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := r.guard.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if err := r.check(request, response, hasKey); err != nil {
		_ = response.Body.Close()
		return nil, err
	}
	if response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		response.Body = limitedBody{http.MaxBytesReader(nil, response.Body, maxMessageBytes), r.link}
	}
	return response, nil
}

// A limitedBody ends the session when it is too large, since the SDK would not say why it failed.
type limitedBody struct {
	io.ReadCloser
	link *link
}

func (b limitedBody) Read(data []byte) (int, error) {
	n, err := b.ReadCloser.Read(data)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		b.link.latest().end(errTooLarge())
	}
	return n, err
}

func (r *remote) check(request *http.Request, response *http.Response, hasKey bool) error {
	status := response.StatusCode
	wantsToken := status == http.StatusUnauthorized ||
		status == http.StatusForbidden && strings.Contains(response.Header.Get("WWW-Authenticate"), "insufficient_scope")
	switch {
	case wantsToken && hasKey:
		return i18n.New("it refused the key in its Authorization header; add the server again with a good one")
	case wantsToken:
		r.tokens.refused.Store(true)
		r.link.set(func() { r.link.challenge = &challenge{status, response.Header} })
		return ErrSignIn
	case status >= http.StatusBadRequest && request.Header.Get("Mcp-Protocol-Version") == "":
		// Once a revision is agreed, the SDK knows what each status means.
		return &statusError{i18n.Errorf("it answered %d %s", status, http.StatusText(status)), status}
	}
	return nil
}

type statusError struct {
	error
	status int
}

// In gives the error in a language.
func (e *statusError) In(l i18n.Language) string { return l.Explain(e.error) }

// misunderstood reports whether err is what a server answers to a transport or a revision that it does not speak.
func (r *remote) misunderstood(err error) bool {
	failed, ok := errors.AsType[*statusError](err)
	return r != nil && ok && (failed.status == http.StatusBadRequest || failed.status == http.StatusNotFound || failed.status == http.StatusMethodNotAllowed)
}
