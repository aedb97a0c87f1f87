package model

import (
	"context"
	"errors"

	"github.com/sashabaranov/go-openai"
)

// chatMessage stands in for go-openai's type, which drops empty content and providers' fields.
type chatMessage struct {
	Role       string     `json:"role"`
	Content    any        `json:"content"`
	ToolCalls  []chatCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	chatExtras
}

type chatCall struct {
	ID       string              `json:"id"`
	Type     openai.ToolType     `json:"type"`
	Function openai.FunctionCall `json:"function"`
	chatExtras
}

// chatExtras are the fields that some servers send, and refuse to go on without.
type chatExtras struct {
	ReasoningContent string           `json:"reasoning_content,omitempty"` // DeepSeek
	ReasoningDetails []map[string]any `json:"reasoning_details,omitempty"` // OpenRouter
	ExtraContent     map[string]any   `json:"extra_content,omitempty"`     // Gemini
}

// chat makes one attempt over Chat Completions.
func (c *Client) chat(ctx context.Context, x *exchange, req Request, known quirks, d *draft) error {
	author := "chat " + c.base.Hostname()
	// The model is named in the overlay because go-openai refuses some names on any server.
	x.overlay["model"], x.overlay["messages"] = c.model, chatMessages(req, author, known)
	if len(req.Tools) > 0 { // there they are encoded once, and not three times
		x.overlay["tools"] = chatTools(req.Tools)
	}
	request := openai.ChatCompletionRequest{ReasoningEffort: string(known.effort(c.effort))}
	if !known.has(noStreamOptions) {
		request.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	stream, err := c.sdk(x).CreateChatCompletionStream(ctx, request)
	if err != nil {
		return err
	}
	defer stream.Close()

	reply := chatReply{draft: d, content: thinkFilter{draft: d}}
	err = readEvents(stream, reply.add)
	switch {
	case errors.Is(err, errTooLong), errors.Is(err, errFiltered):
		return err
	case reply.finished:
		// Whatever broke after the finish reason took only the token counts with it.
	case err != nil:
		return err
	case !x.events.done:
		return errCut
	}
	reply.finish(author)
	return nil
}

func chatTools(tools []Tool) []openai.Tool {
	var wire []openai.Tool
	for _, tool := range tools {
		wire = append(wire, openai.Tool{
			Type:     openai.ToolTypeFunction,
			Function: &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.parameters()},
		})
	}
	return wire
}

func chatMessages(req Request, author string, known quirks) []chatMessage {
	var messages []chatMessage
	if req.System != "" {
		messages = append(messages, chatMessage{Role: openai.ChatMessageRoleSystem, Content: req.System})
	}
	for i, m := range req.Messages {
		if known.has(noUserAfterTool) && m.Role == User && i > 0 && req.Messages[i-1].Role == ToolResult {
			messages = append(messages, chatMessage{Role: string(Assistant), Content: "Done."})
		}
		message := chatMessage{Role: string(m.Role), Content: chatParts(m), chatExtras: unseal[chatExtras](author, m.Provider)}
		if m.Role == ToolResult {
			message.ToolCallID = known.callID(m.CallID)
		}
		for _, call := range m.Calls {
			message.ToolCalls = append(message.ToolCalls, chatCall{
				ID:         known.callID(call.ID),
				Type:       openai.ToolTypeFunction,
				Function:   openai.FunctionCall{Name: wireName(call.Name), Arguments: wireArguments(call.Arguments)},
				chatExtras: unseal[chatExtras](author, call.Provider),
			})
		}
		known.mend(&message)
		messages = append(messages, message)
	}
	return messages
}

// chatParts returns a message's text, or its parts if it has images. Every server takes the first form.
func chatParts(m Message) any {
	if len(m.Images) == 0 {
		return m.Text
	}
	var parts []openai.ChatMessagePart
	if m.Text != "" {
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: m.Text})
	}
	for _, image := range m.Images {
		parts = append(parts, openai.ChatMessagePart{
			Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: image.dataURL()},
		})
	}
	return parts
}
