package webpage

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/network"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	// maxRequests is how many are kept, the latest. maxBodyBytes is the most that is looked at of what each sends or gets.
	maxRequests  = 300
	maxBodyBytes = 1 << 20
)

// Traffic is the requests that a tab's pages of one site have made. Its zero value records nothing.
type Traffic struct {
	mu       sync.Mutex
	origin   string
	requests []*request
	count    int
}

type request struct {
	number   int
	id       network.RequestID
	kind     string
	sent     message
	received message
	failure  string
}

// A message is a request or its answer, as the browser tells of it.
type message struct {
	URL, Method, MimeType, PostData string
	Status                          int
	Headers                         map[string]string
}

// Record forgets what was recorded, and from now on records the requests that the tab's pages of this site make.
func (r Reader) Record(ctx context.Context) error {
	links, err := r.Links(ctx)
	if err != nil {
		return err
	}
	t := r.Traffic
	t.mu.Lock()
	t.origin, t.requests = links[0].Origin, nil
	t.mu.Unlock()
	_, err = ask(ctx, r.patience(), r.Tab, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(20 * maxBodyBytes)), MaxResourceBufferSize: new(int64(maxBodyBytes)), MaxPostDataSize: new(int64(64 << 10)),
	})
	return err
}

// Hear takes an event of the tab.
func (t *Traffic) Hear(method string, params []byte) {
	var event struct {
		RequestID                           network.RequestID
		DocumentURL, Type, ErrorText        string
		Request, Response, RedirectResponse message
	}
	heard := []string{network.RequestWillBeSent.Method, network.ResponseReceived.Method, network.LoadingFailed.Method}
	if !slices.Contains(heard, method) || json.Unmarshal(params, &event) != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, r := range t.requests {
		if r.id != event.RequestID {
			continue
		}
		if event.RedirectResponse.Status != 0 { // the id passes to the next request
			r.received, r.id = event.RedirectResponse, ""
		} else if event.Response.Status != 0 {
			r.received = event.Response
		}
		r.failure = event.ErrorText
	}
	if t.origin != "" && strings.HasPrefix(event.DocumentURL, t.origin+"/") && strings.HasPrefix(event.Request.URL, "http") {
		t.count++
		t.requests = append(t.requests[max(len(t.requests)-maxRequests+1, 0):],
			&request{number: t.count, id: event.RequestID, kind: event.Type, sent: event.Request})
	}
}

// of returns copies of the requests, if they are that site's.
func (t *Traffic) of(origin string) ([]request, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.origin != origin {
		return nil, i18n.Errorf("the requests of %s are not being recorded in this tab%s", origin, i18n.ForModel(". Use the action record first"))
	}
	requests := make([]request, len(t.requests))
	for i, r := range t.requests {
		requests[i] = *r
	}
	return requests, nil
}

// Requests describes those that were recorded of the page's site, one a line.
func (r Reader) Requests(ctx context.Context) (lines []string, err error) {
	requests, hide, err := r.recorded(ctx)
	for _, request := range requests {
		lines = append(lines, request.line(hide))
	}
	return lines, err
}

func (r Reader) recorded(ctx context.Context) ([]request, func(string) string, error) {
	s, err := r.Snapshot(ctx) // which also learns what has been typed since the last
	if err != nil {
		return nil, nil, err
	}
	requests, err := r.Traffic.of(s.Top().Origin)
	return requests, r.Passwords.masker(), err
}

func (r request) line(hide func(string) string) string {
	outcome := cmp.Or(r.failure, "pending")
	if r.received.Status != 0 {
		outcome = fmt.Sprint(r.received.Status, " ", r.received.MimeType)
	}
	return fmt.Sprintf("%d. %s %s (%s) → %s", r.number, r.sent.Method, phrase.Clip(hide(MaskAddress(r.sent.URL)), 2*addressChars), r.kind, outcome)
}

// Request describes one of [Reader.Requests] in full, but for whatever may be a credential.
func (r Reader) Request(ctx context.Context, number int) ([]string, error) {
	requests, hide, err := r.recorded(ctx)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(requests, func(r request) bool { return r.number == number })
	if at < 0 {
		return nil, i18n.Errorf("there is no request %d%s", number, i18n.ForModel(". Leave the number out to list them"))
	}
	one := requests[at]
	lines := append([]string{one.line(hide), "Request headers:"}, maskHeaders(one.sent.Headers)...)
	if one.sent.PostData != "" {
		lines = append(lines, "Request body, without its values: "+hide(maskSent(one.sent.PostData)))
	}
	lines = append(append(lines, "Response headers:"), maskHeaders(one.received.Headers)...)
	if !strings.Contains(one.received.MimeType, "json") || one.id == "" {
		return append(lines, "Only a response in JSON is shown."), nil
	}
	var reply struct {
		Body string `json:"body"`
	}
	if err := r.Tab.Call(ctx, network.GetResponseBody.Method, network.GetResponseBodyParams{RequestID: one.id}, &reply); refused(err) {
		return append(lines, "The browser no longer has the response, or it was too large."), nil
	} else if err != nil {
		return nil, err
	}
	return append(lines, "Response: "+maskReceived(reply.Body, one.sent, hide)), nil
}
