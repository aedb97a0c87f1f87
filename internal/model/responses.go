package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/sashabaranov/go-openai"

	"steward/internal/i18n"
)

// responseExtras are the parts of a response that go back with its message.
type responseExtras struct {
	Reasoning []reasoningItem `json:"reasoning,omitempty"`
	Phase     string          `json:"phase,omitempty"`
}

// A reasoningItem goes back without its id, which names nothing when the server stores nothing.
type reasoningItem struct {
	Type             string                       `json:"type"`
	Summary          []openai.ResponseSummaryPart `json:"summary"`
	EncryptedContent string                       `json:"encrypted_content"`
}

// respond makes one attempt over the Responses API. The server is told to store
// nothing, so the model's reasoning travels in the conversation, encrypted.
func (c *Client) respond(ctx context.Context, x *exchange, req Request, known quirks, d *draft) error {
	author := "responses " + c.base.Hostname() + " " + c.model
	request := openai.CreateResponseRequest{
		Model:        c.model,
		Instructions: req.System,
		Input:        responseInput(req.Messages, author, known),
		Store:        new(false),
	}
	if !known.has(noEncryptedReasoning) {
		request.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	if effort := known.effort(c.effort); effort != "" {
		request.Reasoning = &openai.ResponseReasoning{Effort: string(effort)}
	}
	for _, tool := range req.Tools {
		function := openai.NewResponseFunctionTool(openai.FunctionDefinition{
			Name: tool.Name, Description: tool.Description, Parameters: tool.parameters(),
		})
		// Strict is the default here, and would make every optional argument required.
		function.Parameters["strict"] = false
		request.Tools = append(request.Tools, function)
	}
	stream, err := c.sdk(x).CreateResponseStream(ctx, request)
	if err != nil {
		return err
	}
	defer stream.Close()

	reply := responseReply{draft: d, content: thinkFilter{draft: d}, author: author}
	switch err := readEvents(stream, reply.add); {
	case errors.Is(err, errResponseOver):
		return nil
	case err == nil:
		return errCut
	default:
		return err
	}
}

func responseInput(messages []Message, author string, known quirks) []any {
	input := []any{}
	for _, m := range messages {
		if m.Role == ToolResult {
			input = append(input, openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: m.CallID, Output: m.Text})
			continue
		}
		extras := unseal[responseExtras](author, m.Provider)
		// Reasoning that led to nothing is refused.
		if !known.has(noEncryptedReasoning) && (m.Text != "" || len(m.Calls) > 0) {
			for _, item := range extras.Reasoning {
				input = append(input, item)
			}
		}
		if m.Text != "" || m.Role == User {
			input = append(input, openai.ResponseInputMessage{Type: "message", Role: string(m.Role), Content: responseParts(m), Phase: extras.Phase})
		}
		for _, call := range m.Calls {
			input = append(input, openai.ResponseOutputItem{
				Type: "function_call", CallID: call.ID, Name: wireName(call.Name), Arguments: wireArguments(call.Arguments),
			})
		}
	}
	return input
}

// responseParts returns a message's text, or its parts if it has images.
func responseParts(m Message) any {
	if len(m.Images) == 0 {
		return m.Text
	}
	var parts []any
	if m.Text != "" {
		parts = append(parts, openai.ResponseInputText{Type: "input_text", Text: m.Text})
	}
	for _, image := range m.Images {
		parts = append(parts, openai.ResponseInputImage{Type: "input_image", Detail: "auto", ImageURL: image.dataURL()})
	}
	return parts
}

// A responseEvent is one event of a stream. From a server that does not stream,
// it has no type and is the response itself.
type responseEvent struct {
	Type     openai.ResponseStreamEventType `json:"type"`
	Delta    argumentText                   `json:"delta"`
	Item     responseItem                   `json:"item"`
	Response response                       `json:"response"`
	response
}

type response struct {
	Status            openai.ResponseStatus            `json:"status"`
	Output            []responseItem                   `json:"output"`
	Usage             wireUsage                        `json:"usage"`
	IncompleteDetails openai.ResponseIncompleteDetails `json:"incomplete_details"`
	Error             json.RawMessage                  `json:"error"`
}

// responseItem adds the fields that go-openai drops.
type responseItem struct {
	openai.ResponseOutputItem
	EncryptedContent string `json:"encrypted_content"`
	Phase            string `json:"phase"`
}

// errResponseOver stops the reading at the last event, since no other mark need follow it.
var errResponseOver = i18n.New("response over")

// A responseReply folds events into a draft.
type responseReply struct {
	draft    *draft
	content  thinkFilter
	author   string
	items    []responseItem
	sawDelta bool
}

func (r *responseReply) add(event responseEvent) error {
	switch event.Type {
	case openai.ResponseStreamEventOutputTextDelta, openai.ResponseStreamEventRefusalDelta:
		r.sawDelta = true
		r.content.write(string(event.Delta))
	case openai.ResponseStreamEventReasoningSummaryTextDelta, openai.ResponseStreamEventReasoningTextDelta:
		r.draft.think(string(event.Delta))
	case openai.ResponseStreamEventFunctionArgumentsDelta:
		r.draft.size += len(event.Delta)
	case openai.ResponseStreamEventOutputItemDone:
		r.items = append(r.items, event.Item)
	case openai.ResponseStreamEventFailed:
		return refusal(0, nil, event.Response.Error)
	case openai.ResponseStreamEventCompleted, openai.ResponseStreamEventIncomplete:
		return r.finish(event.Response)
	case "":
		if event.Output == nil {
			return errNotModelServer
		}
		return r.finish(event.response)
	}
	return r.draft.check(len(r.items))
}

func (r *responseReply) finish(whole response) error {
	if whole.IncompleteDetails.Reason == "content_filter" {
		return errFiltered
	}
	d := r.draft
	d.truncated = whole.Status == openai.ResponseStatusIncomplete
	d.count(whole.Usage)
	d.size = 0 // the arguments are counted again, whole
	if len(whole.Output) > 0 {
		r.items = whole.Output
	}
	var extras responseExtras
	for _, item := range r.items {
		switch item.Type {
		case "function_call":
			d.calls = append(d.calls, Call{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
			d.size += len(item.Arguments)
		case "reasoning":
			if item.EncryptedContent != "" {
				summary := append([]openai.ResponseSummaryPart{}, item.Summary...)
				extras.Reasoning = append(extras.Reasoning, reasoningItem{item.Type, summary, item.EncryptedContent})
			}
		case "message":
			extras.Phase = item.Phase
			for _, part := range item.Content {
				if !r.sawDelta {
					r.content.write(part.Text + part.Refusal)
				}
			}
		}
	}
	r.content.close()
	d.provider = seal(r.author, extras)
	return cmp.Or(d.check(len(d.calls)), errResponseOver)
}
