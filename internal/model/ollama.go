package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/sashabaranov/go-openai"

	"steward/internal/lazy"
	"steward/protocol"
)

const (
	// ollamaWindow is what Steward asks Ollama for. A model's whole window seldom fits in memory.
	ollamaWindow    = 32_768
	ollamaCloudHost = "ollama.com"
	// ollamaLibrary is the owner that Ollama lists for its own models.
	ollamaLibrary = "library"
)

var (
	ollamaCloudName = lazy.Regexp(`(?i)[:-]cloud$`)
	modelfileWindow = lazy.Regexp(`(?m)^num_ctx\s+(\d{1,9})\b`)
)

// isOllamaCloud reports whether a local Ollama would pass this model's requests on to its makers.
func isOllamaCloud(model string) bool { return ollamaCloudName().MatchString(model) }

// askOllama posts nothing to a server that has not shown itself to be Ollama. A simple one
// takes every POST for a request to its model.
func (c *Client) askOllama(ctx context.Context) *description {
	var about struct{ Version string }
	if c.fetch(ctx, c.beside("/api/version"), nil, nil, &about) != nil || about.Version == "" {
		return nil
	}
	return c.showOllama(ctx)
}

func (c *Client) showOllama(ctx context.Context) *description {
	var shown struct {
		Parameters   string
		Details      map[string]any
		Facts        map[string]any `json:"model_info"`
		Capabilities []string
		RemoteHost   string `json:"remote_host"`
	}
	err := c.fetch(ctx, c.beside("/api/show"), nil, map[string]string{"model": c.model}, &shown)
	if err != nil || (shown.Facts == nil && shown.Details == nil && shown.Capabilities == nil) {
		return nil
	}
	found := description{Info: Info{Vision: holds(shown.Capabilities, "vision"), Tools: holds(shown.Capabilities, "tools")}}
	architecture, _ := shown.Facts["general.architecture"].(string)
	trained, _ := shown.Facts[architecture+".context_length"].(float64)
	if remote, err := url.Parse(shown.RemoteHost); shown.RemoteHost != "" || isOllamaCloud(c.model) {
		found.Window, found.relay = max(int(trained), 0), ollamaCloudHost
		if err == nil && remote.Hostname() != "" {
			found.relay = remote.Hostname()
		}
		return &found
	}
	found.ollama, found.Window = true, ollamaWindow
	if match := modelfileWindow().FindStringSubmatch(shown.Parameters); match != nil {
		chosen, _ := strconv.Atoi(match[1])
		found.Window = max(found.Window, chosen)
	}
	if trained >= 1 {
		found.Window = min(found.Window, int(trained))
	}
	return &found
}

// speaksOllama reports whether requests go over Ollama's own API, the only one that can set its window.
func (c *Client) speaksOllama(described description, known quirks) bool {
	return described.ollama && c.automatic && !known.has(noOllamaAPI)
}

type ollamaMessage struct {
	Role     string       `json:"role"`
	Content  string       `json:"content"`
	Thinking string       `json:"thinking,omitempty"`
	Images   [][]byte     `json:"images,omitempty"`
	Calls    []ollamaCall `json:"tool_calls,omitempty"`
	ToolName string       `json:"tool_name,omitempty"`
	CallID   string       `json:"tool_call_id,omitempty"`
}

type ollamaCall struct {
	ID       string `json:"id,omitempty"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []ollamaMessage `json:"messages"`
	Tools    []openai.Tool   `json:"tools,omitempty"`
	Think    any             `json:"think,omitempty"`
	Options  map[string]int  `json:"options"`
	// With these two false, a prompt that does not fit is an error, and so is not cut.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
}

// An ollamaChunk is one line of a reply.
type ollamaChunk struct {
	Message      ollamaMessage `json:"message"`
	Done         bool          `json:"done"`
	DoneReason   string        `json:"done_reason"`
	InputTokens  int           `json:"prompt_eval_count"`
	OutputTokens int           `json:"eval_count"`
}

// ollama makes one attempt over Ollama's own API, which streams lines of JSON.
func (c *Client) ollama(ctx context.Context, x *exchange, req Request, known quirks, d *draft) error {
	author := "ollama " + c.base.Hostname()
	request := ollamaRequest{
		Model: c.model, Messages: ollamaMessages(req, author), Tools: chatTools(req.Tools),
		Options: map[string]int{"num_ctx": d.window},
	}
	if effort := known.effort(c.effort); effort == protocol.EffortNone {
		request.Think = false
	} else if effort != "" {
		request.Think = effort
	}
	resp, err := x.open(ctx, c.beside("/api/chat"), c.authorization(), request)
	if err != nil {
		return err
	}
	defer resp.Body.Close()

	content := thinkFilter{draft: d}
	for lines := json.NewDecoder(resp.Body); ; {
		chunk, err := nextOllamaChunk(lines)
		if err != nil {
			return err
		}
		d.think(chunk.Message.Thinking)
		content.write(chunk.Message.Content)
		for _, call := range chunk.Message.Calls {
			d.calls = append(d.calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: string(call.Function.Arguments)})
			d.size += len(call.Function.Arguments)
		}
		if err := d.check(len(d.calls)); err != nil {
			return err
		}
		if chunk.Done {
			d.provider = seal(author, d.thinking.String())
			content.close()
			d.inputTokens, d.outputTokens, d.truncated = chunk.InputTokens, chunk.OutputTokens, chunk.DoneReason == "length"
			return nil
		}
	}
}

func nextOllamaChunk(lines *json.Decoder) (chunk ollamaChunk, err error) {
	var line json.RawMessage
	err = lines.Decode(&line)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		return chunk, errNotModelServer
	} else if errors.Is(err, io.EOF) {
		return chunk, errCut
	} else if err != nil {
		return chunk, err
	}
	if json.Unmarshal(line, &chunk) != nil {
		return chunk, errNotModelServer
	}
	return chunk, errorIn(line)
}

func ollamaMessages(req Request, author string) []ollamaMessage {
	var messages []ollamaMessage
	if req.System != "" {
		messages = append(messages, ollamaMessage{Role: openai.ChatMessageRoleSystem, Content: req.System})
	}
	names := map[string]string{}
	for _, m := range req.Messages {
		message := ollamaMessage{
			Role: string(m.Role), Content: m.Text, Thinking: unseal[string](author, m.Provider),
			CallID: m.CallID, ToolName: names[m.CallID],
		}
		for _, image := range m.Images {
			message.Images = append(message.Images, image.Data)
		}
		for _, call := range m.Calls {
			wire := ollamaCall{ID: call.ID}
			wire.Function.Name, wire.Function.Arguments = call.Name, json.RawMessage(wireArguments(call.Arguments))
			message.Calls, names[call.ID] = append(message.Calls, wire), call.Name
		}
		messages = append(messages, message)
	}
	return messages
}

// relayOf returns the host, besides the server's own, that gets the conversation.
func (c *Client) relayOf(described description) string {
	if isOllamaCloud(c.model) && placeByName(strings.TrimSuffix(c.base.Hostname(), ".")) == Local {
		return cmp.Or(described.relay, ollamaCloudHost)
	}
	return described.relay
}
