package model

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"steward/internal/wallclock"
	"steward/protocol"
)

const (
	maxAttempts = 5
	// firstBackoff doubles with each attempt.
	firstBackoff = 500 * time.Millisecond
	// maxRetryAfter is the longest wait that a server may ask for.
	maxRetryAfter = time.Minute
	// maxStalls is low, because each is minutes of waiting.
	maxStalls = 2
)

// A Client is a [Model] on an OpenAI-compatible server. It is safe for concurrent use.
type Client struct {
	base *url.URL
	settings

	quirks   atomic.Uint32
	measured measurement

	describing     sync.Mutex
	described      description
	describedUntil time.Time

	patience func() patience
	wait     func(context.Context, time.Duration) error
}

// settings are the user's choices that a client follows.
type settings struct {
	model, key string
	api        protocol.API
	// automatic is true when the client may choose another API.
	automatic bool
	effort    protocol.Effort
	window    int
}

// New returns a client for server, without contacting it. The key may be empty,
// and so may the model's name if only [Client.Models] is called.
func New(server protocol.Server, key string) (*Client, error) {
	base, err := parseAddress(server.BaseURL)
	if err != nil {
		return nil, err
	}
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, protocol.Errorf(protocol.CodeInvalid, "The API key holds a character that no key has, so copy it again.")
	}
	api := cmp.Or(server.API, protocol.APIAuto)
	automatic := api == protocol.APIAuto
	switch api {
	case protocol.APIChat, protocol.APIResponses:
	case protocol.APIAuto:
		api = protocol.APIChat
		// Regional hosts, such as eu.api.openai.com, count too.
		if strings.HasSuffix("."+base.Hostname(), ".api.openai.com") {
			api = protocol.APIResponses
		}
	default:
		return nil, protocol.Errorf(protocol.CodeInvalid, "There is no API called %q, so choose auto, chat or responses.", api)
	}
	c := &Client{
		base: base,
		settings: settings{
			model: strings.TrimSpace(server.Model), key: key, api: api, automatic: automatic,
			effort: server.Effort, window: server.Window,
		},
		wait: wallclock.Sleep,
	}
	c.patience = sync.OnceValue(c.patienceByPlace)
	return c, nil
}

// parseAddress accepts a base URL, or an endpoint's URL as it is copied from a provider's docs.
// Its errors do not repeat the address, which may be a key pasted into the wrong field.
func parseAddress(address string) (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, protocol.Errorf(protocol.CodeInvalid,
			"The model server's address is not a web address, so write it like https://api.openai.com/v1 or http://localhost:11434/v1.")
	}
	if base.User != nil || base.RawQuery != "" {
		return nil, protocol.Errorf(protocol.CodeInvalid,
			"The model server's address holds a password or a part after a question mark, so remove that and give the key separately.")
	}
	path := strings.TrimRight(base.Path, "/")
	for _, endpoint := range []string{"/chat/completions", "/responses", "/models", "/embeddings"} {
		path = strings.TrimSuffix(path, endpoint)
	}
	return &url.URL{Scheme: base.Scheme, Host: strings.ToLower(base.Host), Path: path}, nil
}

// Reply implements [Model]. A broken or stalled stream and a busy or failing server are tried
// again, and so is a request whose refusal says how to change it.
func (c *Client) Reply(ctx context.Context, req Request, stream func(Delta)) (Reply, error) {
	if c.model == "" {
		return Reply{}, protocol.Errorf(protocol.CodeSetup, "No model is chosen, so pick one in Settings or set OPENAI_MODEL.")
	}
	described, limits := c.describe(ctx), c.patience()
	for failures, stalls := 0, 0; ; {
		if err := Admit(ctx, c.OnThisPC); err != nil {
			return Reply{}, err
		}
		known := quirks(c.quirks.Load())
		d := &draft{stream: stream, fromOllama: described.ollama}
		err := c.attempt(ctx, req, described, known, limits, d)
		if err == nil {
			return c.accept(ctx, req, d)
		}
		if ctx.Err() != nil {
			return Reply{}, ctx.Err()
		}
		d.restart()
		if req.images() > 0 && refusesImages(err) {
			return Reply{}, final("The model %q cannot see images, so choose one that can, or a vision model in Settings.", c.model).of(ErrNoVision)
		}
		if learnt := c.learn(err, described, known); learnt != 0 {
			c.quirks.Or(uint32(learnt))
			continue
		}
		if errors.Is(err, errStalled) {
			stalls, limits = stalls+1, limits.unhurried()
		}
		failures++
		if failed := c.explain(err); !failed.transient || failures == maxAttempts || stalls == maxStalls {
			return Reply{}, failed
		}
		if err := c.wait(ctx, backoff(failures, err)); err != nil {
			return Reply{}, err
		}
	}
}

// attempt sends the request once, and gives up on a stream that stalls.
func (c *Client) attempt(ctx context.Context, req Request, described description, known quirks, limits patience, d *draft) error {
	ask := c.chat
	switch {
	case c.speaksOllama(described, known):
		ask, limits, d.window = c.ollama, limits.unhurried(), cmp.Or(c.window, described.Window)
	case c.api == protocol.APIResponses, known.has(needsResponses):
		ask = c.respond
	}
	ctx, cancel := context.WithCancelCause(addressedTo(ctx, c.base.Host, c.relayOf(described)))
	defer cancel(nil)
	watchdog := newWatchdog(limits, func() { cancel(errStalled) })
	defer watchdog.timer.Stop()
	d.grew = watchdog.token

	err := ask(ctx, &exchange{alive: watchdog.alive, overlay: map[string]any{}}, req, known, d)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// accept returns a whole draft as a reply, unless it answers only a part of the request.
func (c *Client) accept(ctx context.Context, req Request, d *draft) (Reply, error) {
	window := c.cutAt(ctx, req, d)
	if ctx.Err() != nil {
		return Reply{}, ctx.Err()
	}
	if window > 0 {
		d.restart()
		return Reply{}, final("The model server at %s cuts the conversation to %d tokens, so raise its context length, or start a new one.",
			c.base.Host, window).of(WindowError(window)).of(ErrOverflow)
	}
	reply := d.reply(req)
	reply.Host, reply.Model = c.base.Host, c.model
	return reply, nil
}

// backoff returns how long to wait after a failed attempt.
func backoff(attempt int, err error) time.Duration {
	if refused, ok := errors.AsType[*serverError](err); ok && refused.retryAfter != nil {
		return *refused.retryAfter
	}
	full := firstBackoff << (attempt - 1)
	return full - rand.N(full/4)
}
