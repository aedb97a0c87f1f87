// Package model talks to language models: any OpenAI-compatible server, over
// Chat Completions or Responses, or a script that stands in for one.
//
// Wire formats end here. The rest of the host sees only [Request] and [Reply].
package model

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// A Model continues a conversation.
type Model interface {
	// Reply returns the next assistant message. Unless stream is nil, it gets the
	// reply piece by piece, on the caller's goroutine.
	//
	// Once ctx ends, Reply returns ctx's error. Any other error is one sentence
	// for the user, with the cause and the next step, and never holds the key.
	Reply(ctx context.Context, req Request, stream func(Delta)) (Reply, error)
}

// ErrOverflow matches the error for a request that exceeds the model's context window.
var ErrOverflow = i18n.New("the context window was exceeded")

// ErrNoVision matches the error for a request with images, to a model that sees none.
var ErrNoVision = i18n.New("the model does not take images")

// ErrNoTools matches the error for a request with tools, to a server that takes none.
var ErrNoTools = i18n.New("the model does not take tools")

// A WindowError is in the chain of an overflow whose server named its context window, in tokens.
type WindowError int

func (w WindowError) Error() string { return fmt.Sprintf("the context window has %d tokens", int(w)) }

// DefaultWindow is the context window, in tokens, of a model of unknown size.
const DefaultWindow = 32_000

// A Request is all that the model sees.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
}

func (r Request) images() (count int) {
	for _, m := range r.Messages {
		count += len(m.Images)
	}
	return count
}

// NoteMark opens whatever the host adds to a conversation.
const NoteMark = "[Steward:"

// Defuse keeps text from a file or a model from passing for a note of the host's.
func Defuse(text string) string { return strings.ReplaceAll(text, NoteMark, "(Steward:") }

// A Role says who wrote a message.
type Role string

// The roles.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// A Message is one turn of a conversation. Its JSON form is stored for good.
type Message struct {
	Role  Role   `json:"role"`
	Text  string `json:"text,omitempty"`
	Calls []Call `json:"calls,omitempty"`
	// Images come only with a user's message.
	Images []Image `json:"images,omitempty"`
	// Facts are the ids of the memories that go with a user's message. The loop spells them out.
	Facts []string `json:"facts,omitempty"`
	// CallID names the call that a [ToolResult] answers.
	CallID string `json:"call_id,omitempty"`
	// Provider is what the server wants back with this message. Keep it as it is.
	Provider json.RawMessage `json:"provider,omitempty"`
}

// Spelled returns the message's text and its calls, a line each.
func (m Message) Spelled() string {
	lines := []string{m.Text}
	for _, call := range m.Calls {
		lines = append(lines, call.Name+" "+call.Arguments)
	}
	return strings.Join(lines, "\n")
}

// An Image is a picture in a format that model servers take.
type Image struct {
	// ID names it in the record, and goes to no server.
	ID        string `json:"id,omitempty"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

func (i Image) dataURL() string {
	return "data:" + i.MediaType + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}

// A Call is the model's request to use a tool.
type Call struct {
	// ID is unique within its reply. Some servers use it again in the next.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments are as the model wrote them, and so perhaps not JSON.
	Arguments string `json:"arguments"`
	// Provider is what the server wants back with this call. Keep it as it is.
	Provider json.RawMessage `json:"provider,omitempty"`
}

// A Tool is something that the model may call.
type Tool struct {
	Name        string
	Description string
	// Schema is the JSON Schema of the arguments.
	Schema json.RawMessage
}

// A Delta is one piece of a reply that is still arriving.
type Delta struct {
	Text     string
	Thinking string
	// Restart voids the deltas before it: the reply starts over.
	Restart bool
}

// A Reply is a whole assistant message, and what it cost.
type Reply struct {
	Message      Message
	InputTokens  int
	OutputTokens int
	// CachedTokens are those of the input tokens that the server had in its cache.
	CachedTokens int
	// Cost is in US dollars. It is nil unless the server reported it.
	Cost *float64
	// Host and Model name who answered, as the settings do. A script has neither.
	Host, Model string
	// Estimated is true when the server did not count the tokens itself.
	Estimated bool
	// Truncated is true when the token limit cut the message, perhaps inside a call.
	Truncated bool
}

// Usage returns what the reply adds to its task's usage.
func (r Reply) Usage() protocol.Usage {
	usage := protocol.Usage{
		Calls: len(r.Message.Calls), InputTokens: r.InputTokens, OutputTokens: r.OutputTokens,
		CachedTokens: r.CachedTokens, Estimated: r.Estimated,
	}
	if r.Cost != nil {
		usage.Requests, usage.Cost = 1, *r.Cost
	} else if r.Host != "" {
		usage.Requests, usage.Unpriced = 1, 1
	}
	return usage
}
