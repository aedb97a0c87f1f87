package model

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"
)

const (
	// maxWireBytes bounds a response. A streamed token takes a few hundred bytes.
	maxWireBytes  = 128 << 20
	maxErrorBytes = 64 << 10
	maxRedirects  = 5
)

// httpClient is shared so that connections outlive a [Client].
var httpClient = &http.Client{
	Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     time.Minute,
		ForceAttemptHTTP2:   true,
	},
	// Neither the key nor the conversation may reach a server that the user did not name.
	CheckRedirect: func(next *http.Request, via []*http.Request) error {
		first := via[0]
		if next.URL.Scheme != first.URL.Scheme || !strings.EqualFold(next.URL.Host, first.URL.Host) ||
			next.Method != first.Method || len(via) > maxRedirects {
			return &redirectError{to: next.URL.Scheme + "://" + next.URL.Host}
		}
		return nil
	},
}

// An exchange carries one request for go-openai. It supplies what that library's
// types cannot say, and hides from it the wire differences that it trips over.
type exchange struct {
	// overlay replaces fields of the request's body.
	overlay map[string]any
	// alive is called whenever the server sends anything.
	alive func()
	// events is the response, if a stream was asked for.
	events *eventReader
}

func (c *Client) sdk(x *exchange) *openai.Client {
	config := openai.DefaultConfig(c.key)
	config.BaseURL = c.base.String()
	config.HTTPClient = x
	return openai.NewClientWithConfig(config)
}

// Do implements [openai.HTTPDoer]. A status other than success is a [serverError].
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	if x.overlay != nil {
		var err error
		if req, err = overlaid(req, x.overlay); err != nil {
			return nil, err
		}
	}
	req.Header.Set("User-Agent", "Steward")
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		// The status is enough to go on if the body breaks off.
		body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes))
		return nil, refusal(resp.StatusCode, resp.Header, body)
	}
	resp.Body = &meteredBody{ReadCloser: resp.Body, alive: x.alive}
	if req.Method == http.MethodPost {
		x.events = newEventReader(resp)
		resp.Body = x.events
	}
	return resp, nil
}

func overlaid(req *http.Request, overlay map[string]any) (*http.Request, error) {
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(req.Body).Decode(&fields); err != nil {
		return nil, err
	}
	merged := map[string]any{}
	for name, value := range fields {
		merged[name] = value
	}
	maps.Copy(merged, overlay)
	body, err := json.Marshal(merged)
	if err != nil {
		return nil, err
	}
	patched, err := http.NewRequestWithContext(req.Context(), req.Method, req.URL.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	patched.Header = req.Header
	return patched, nil
}

// A meteredBody reports progress, and ends a response that grows past all reason.
type meteredBody struct {
	io.ReadCloser
	alive func()
	size  int
}

func (b *meteredBody) Read(p []byte) (int, error) {
	if b.size > maxWireBytes {
		return 0, errTooLong
	}
	n, err := b.ReadCloser.Read(p)
	b.size += n
	if b.alive != nil {
		b.alive()
	}
	return n, err
}
