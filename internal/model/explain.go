package model

import (
	"crypto/tls"
	"errors"
	"math"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"steward/internal/i18n"
	"steward/internal/lazy"
)

// The ways in which an attempt fails without the server saying so.
var (
	errCut            = i18n.New("stream cut short")
	errStalled        = i18n.New("stream stalled")
	errTooLong        = i18n.New("reply too long")
	errFiltered       = i18n.New("reply filtered")
	errNotModelServer = i18n.New("not a model server")
)

// A redirectError is a redirect that was not followed.
type redirectError struct{ to string }

func (e *redirectError) Error() string { return "redirected to " + e.to }

// A userError is a failure in words for the user. It wraps nothing that could hold the key.
type userError struct {
	sentence string
	// transient is true when another attempt may succeed.
	transient bool
	// wrongAddress is true when what answered does not know the path.
	wrongAddress bool
	// kinds are what callers can match, such as [ErrOverflow].
	kinds []error
}

func (e *userError) Error() string   { return e.sentence }
func (e *userError) Unwrap() []error { return e.kinds }

func (e *userError) of(kind error) *userError {
	e.kinds = append(e.kinds, kind)
	return e
}

func final(format string, args ...any) *userError {
	return &userError{sentence: i18n.Sprintf(format, args...)}
}

func transient(format string, args ...any) *userError {
	return &userError{sentence: i18n.Sprintf(format, args...), transient: true}
}

// explain says why an attempt failed, and what to do about it.
func (c *Client) explain(err error) *userError {
	host := c.base.Host
	if refused, ok := errors.AsType[*serverError](err); ok {
		return c.explainRefusal(refused)
	}
	if redirect, ok := errors.AsType[*redirectError](err); ok {
		return final("The server at %s redirects to %s, where Steward does not follow, so enter the model server's final address.",
			host, c.redact(redirect.to))
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return final("The certificate of %s could not be verified, so check the address and this computer's date.", host)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return final("Steward could not reach %s because the name was not found, so check the address and your internet connection.", host)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return final("Steward could not reach the model server at %s, so check that it is running and that the address is right.", host)
	}
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return final("The server at %s does not use HTTPS, so begin its address with http:// instead.", host)
	case errors.Is(err, errNotModelServer):
		return c.notModelServer()
	case errors.Is(err, errStalled):
		return transient("The model server at %s stopped answering, so try again or choose a smaller model.", host)
	case errors.Is(err, errTooLong):
		return final("The model's reply grew past the size limit and was stopped, so ask for less at once or choose another model.")
	case errors.Is(err, errFiltered):
		return final("The model server's content filter stopped the reply, so reword the request or choose another model.")
	}
	return transient("The connection to the model server at %s broke before the reply was complete, so check the network and try again.", host)
}

// Servers disagree on statuses, so these causes are told by their words.
var (
	overflowSign = lazy.Regexp(`(?i)exceeds the (available )?context|maximum context length|context_length_exceeded|` +
		`exceed_context_size|prompt is too long|input token count.*exceeds|too large for model|` +
		`(greater|longer) than the (context|maximum model) length|context size has been exceeded`)
	creditSign = lazy.Regexp(`(?i)insufficient[ _](quota|balance|credit)|credit balance`)
	keySign    = lazy.Regexp(`(?i)(invalid|incorrect|valid)[ _]api[ _-]?key|api[ _]key[ _](not valid|invalid|expired)`)
	modelSign  = lazy.Regexp(`(?i)model_not_found|(invalid|unknown|no such) model|not a valid model|` +
		`\bmodel(s/|\b).{0,120}(not found|not exist)`)
	toolsSign  = lazy.Regexp(`(?i)not support tools|support tool use|--jinja|tool-call-parser`)
	memorySign = lazy.Regexp(`(?i)requires more system memory|insufficient system resources`)
	visionSign = lazy.Regexp(`(?i)(not|n't) support (the )?(image|vision|multi-?modal)|support image input|` +
		`image(s| inputs?|_url) (is|are) (not|only) (supported|enabled)|unknown variant .image_url|not a multi-?modal model|` +
		`missing data required for image|at most 0 image|(vision|multi-?modal)\w* is not (supported|enabled)`)
	// windowSign finds the size of the window in an overflow's words, which also hold that of the request.
	windowSign = lazy.Regexp(`(?i)(?:"n_ctx": ?|n_ctx: |maximum (?:context|model) length (?:is|of) |context length of (?:only )?|` +
		`context (?:size|length|window) \(|tokens allowed \(?|tokens > |model with )(\d{3,9})\b`)
)

func refusesImages(err error) bool {
	refused, ok := errors.AsType[*serverError](err)
	return ok && visionSign().MatchString(refused.body)
}

// windowIn returns the context window that an overflow names, or 0.
func windowIn(body string) int {
	match := windowSign().FindStringSubmatch(body)
	if match == nil {
		return 0
	}
	window, _ := strconv.Atoi(match[1])
	return window
}

// Overflow returns the error for a request that does not fit a window of so many tokens.
func Overflow(window int) error { return overflow(window) }

// overflow takes 0 for a window that is unknown.
func overflow(window int) *userError {
	failed := final("The conversation is too long for the model's context window, so start a new one or choose a larger model.")
	if window > 0 {
		failed = failed.of(WindowError(window))
	}
	return failed.of(ErrOverflow)
}

func (c *Client) explainRefusal(e *serverError) *userError {
	host, said := c.base.Host, c.quote(e.message)
	badKey := e.status == http.StatusUnauthorized || keySign().MatchString(e.body)
	busy := e.status == http.StatusTooManyRequests
	switch {
	case badKey && c.key == "":
		return final("The model server at %s needs an API key, so enter one in Settings or set OPENAI_API_KEY.", host)
	case badKey:
		return final("The model server at %s did not accept the API key, so check the key and enter it again.", host)
	case e.status == http.StatusPaymentRequired || creditSign().MatchString(e.body):
		return final("Your account at %s has no credit left, so add some there or choose another model server.", host)
	case !busy && (e.status == http.StatusRequestEntityTooLarge || overflowSign().MatchString(e.body)):
		return overflow(windowIn(e.message + " " + e.body))
	case memorySign().MatchString(e.body):
		return final("The model %q does not fit in the memory of %s, so set a smaller context window in Settings or choose a smaller model.",
			c.model, host)
	case toolsSign().MatchString(e.body):
		return final("The model %q cannot use tools on this server%s, so choose one that can, "+
			"switch on tool calling there, or switch on Steward's adapters.", c.model, said).of(ErrNoTools)
	case c.model != "" && modelSign().MatchString(e.body):
		return final("The model server at %s has no model called %q, so check the name or choose one from its list.", host, c.model)
	case e.status == http.StatusForbidden:
		return final("The model server at %s denied access%s, so check that your API key may use this model.", host, said)
	case e.status == http.StatusNotFound && strings.Contains(e.message, c.model) && c.model != "":
		return final("The model server at %s cannot serve %q%s, so choose another model.", host, c.model, said)
	case e.status == http.StatusNotFound, e.status == http.StatusMethodNotAllowed, e.status == http.StatusNotImplemented:
		return c.notModelServer()
	case e.retryAfter != nil && *e.retryAfter > maxRetryAfter:
		return final("The model server at %s is taking no more requests for now, so try again in about %.0f minutes.",
			host, math.Ceil(e.retryAfter.Minutes()))
	case busy:
		return transient("The model server at %s is getting too many requests%s, so wait a minute and try again.", host, said)
	case e.status == 0, e.status == http.StatusRequestTimeout, e.status >= http.StatusInternalServerError:
		return transient("The model server at %s failed%s, so try again in a moment.", host, said)
	}
	return final("The model server at %s refused the request%s, so check the model's settings or choose another model.", host, said)
}

func (c *Client) notModelServer() *userError {
	failed := final("What answers at %s is not an OpenAI-compatible model server, so check the address, which usually ends in /v1.", c.base)
	failed.wrongAddress = true
	return failed
}

// quote returns a server's words as a short aside on one line, or "" if there are none.
func (c *Client) quote(message string) string {
	const maxRunes = 200
	words := strings.FieldsFunc(c.redact(message), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	text := []rune(strings.TrimRight(strings.Join(words, " "), "."))
	if len(text) == 0 {
		return ""
	}
	if len(text) > maxRunes {
		text = append(text[:maxRunes], '…')
	}
	return i18n.Sprintf(" (“%s”)", string(text))
}

// redact takes the key out of a server's words.
func (c *Client) redact(text string) string {
	if c.key == "" {
		return text
	}
	pattern := regexp.QuoteMeta(c.key)
	// A stand-in such as "x", for a server that needs no key, is also part of ordinary words.
	if len(c.key) < 4 {
		pattern = `\b` + pattern + `\b`
	}
	return regexp.MustCompile(pattern).ReplaceAllString(text, "[key]")
}
