package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/i18n"
	"steward/internal/netguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// The limits of a server's questions. Lengths are in characters.
const (
	maxRequests     = 10 // in one call
	maxFields       = 30
	maxOptions      = 50
	maxTries        = 3
	maxMessage      = 1000
	maxOptionLength = 200
)

// An Asker puts a server's question to the user. Its answer is "" if they decline, or if no one is there.
type Asker func(context.Context, protocol.Question) string

// An interview takes what a server asks during one call, and keeps that call's clock, which stops meanwhile.
type interview struct {
	link     *link
	ctx      context.Context
	ask      Asker
	requests atomic.Int32
	expire   func()

	// mu is held for one request, and guards the clock.
	mu    sync.Mutex
	timer *time.Timer
	since time.Time
	left  time.Duration
}

func (i *interview) startClock() { i.since, i.timer = time.Now(), time.AfterFunc(i.left, i.expire) }

func (i *interview) stopClock() {
	i.timer.Stop()
	i.left -= time.Since(i.since)
}

// close waits until no question is open. The call's context must have ended.
func (i *interview) close() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.stopClock()
}

// conduct answers one request. Outside a call i is nil, and there is no one to ask.
func (i *interview) conduct(ctx context.Context, params *sdk.ElicitParams) *sdk.ElicitResult {
	declined := &sdk.ElicitResult{Action: "decline"}
	if i == nil || params == nil || i.requests.Add(1) > maxRequests {
		return declined
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.ctx.Err() != nil {
		return declined
	}
	i.stopClock()
	defer i.startClock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(i.ctx, cancel)()

	question := protocol.Question{Server: i.link.server.Name, Text: i.link.bounded(params.Message, maxMessage)}
	if params.Mode == "url" {
		if !i.visit(ctx, question, params.URL) {
			return declined
		}
		return &sdk.ElicitResult{Action: "accept"}
	}
	content, ok := i.fillIn(ctx, question, params.RequestedSchema)
	if !ok {
		return declined
	}
	return &sdk.ElicitResult{Action: "accept", Content: content}
}

// conductAll reports whether the user accepted each request.
func (i *interview) conductAll(ctx context.Context, requests []*sdk.ElicitParams) bool {
	return !slices.ContainsFunc(requests, func(params *sdk.ElicitParams) bool { return i.conduct(ctx, params).Action != "accept" })
}

// visit shows an address. Whether to open it is left to the user.
func (i *interview) visit(ctx context.Context, question protocol.Question, link string) bool {
	address, err := netguard.Parse(link)
	if err != nil {
		i.link.log.note("It asked you to open what is not a web address, which was declined.")
		return false
	}
	question.Link = address.String()
	return i.confirm(ctx, question, i18n.Text("I have opened the page"))
}

func (i *interview) confirm(ctx context.Context, question protocol.Question, yes string) bool {
	question.Options, question.Closed = []string{yes}, true
	return i.ask(ctx, question) == yes
}

// fillIn asks for a form's fields one by one, the required ones first.
func (i *interview) fillIn(ctx context.Context, question protocol.Question, requested any) (content map[string]any, ok bool) {
	var form jsonschema.Schema
	if json.Unmarshal([]byte(compact(requested)), &form) != nil || len(form.Properties) > maxFields {
		i.link.log.note("It asked you to fill in a form that is too large or not valid, which was declined.")
		return nil, false
	}
	content = map[string]any{}
	var fields []field
	for _, name := range slices.Concat(form.Required, slices.Sorted(maps.Keys(form.Properties))) {
		if schema := form.Properties[name]; schema != nil {
			fields = append(fields, i.newField(name, schema, slices.Contains(form.Required, name)))
			delete(form.Properties, name)
		}
	}
	if len(fields) == 0 {
		return content, i.confirm(ctx, question, i18n.Text("Yes"))
	}
	for n, f := range fields {
		if len(fields) > 1 {
			f.prompt = i18n.Sprintf("%d of %d: %s", n+1, len(fields), f.prompt)
		}
		switch value, end := i.askFor(ctx, question, f, n < len(fields)-1); end {
		case given:
			content[f.name] = value
		case restLeftEmpty:
			return content, true
		case notAnswered:
			return nil, false
		}
	}
	return content, true
}

// An ending is what became of the question for a field.
type ending int

const (
	given ending = iota
	leftEmpty
	restLeftEmpty
	notAnswered
)

func (i *interview) askFor(ctx context.Context, question protocol.Question, f field, more bool) (any, ending) {
	skips := map[string]ending{}
	question.Options, question.Closed = f.options(), f.labels != nil && f.schema.Type != "array"
	offer := func(option string, end ending) {
		skips[option], question.Options = end, append(question.Options, option)
	}
	if !f.required {
		if offer(i18n.Text("Skip this"), leftEmpty); more {
			offer(i18n.Text("Skip all the rest, and send"), restLeftEmpty)
		}
	}
	text, problem := strings.TrimSpace(question.Text+"\n\n"+f.prompt), ""
	for range maxTries {
		question.Text = text + problem
		answer := strings.TrimSpace(i.ask(ctx, question))
		if answer == "" {
			break
		}
		if end, skipped := skips[answer]; skipped {
			return nil, end
		}
		value, err := f.parse(answer)
		if err == nil {
			return value, given
		}
		problem = "\n\n" + i18n.Sprintf("That answer does not fit: %s.", phrase.Clip(i18n.Explain(err), maxOptionLength))
	}
	return nil, notAnswered
}
