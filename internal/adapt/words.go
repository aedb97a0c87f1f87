package adapt

import (
	"encoding/json"
	"strings"

	"steward/internal/lazy"
	"steward/internal/model"
)

const resultTag = "<tool_response>"

// howToCall follows the list of tools. Its tags are the ones that most open models were trained on.
const howToCall = `To use tools, reply with only a JSON list of calls, in this form:
` + openTag + `[{"name": "tool_name", "arguments": {"argument": "value"}}]` + closeTag + `
Each result comes back in ` + resultTag + ` tags. Once you have what you need, answer in plain words.`

// resultTags match what would let a file's text pose as the end of its result, and so as the user.
var resultTags = lazy.Regexp(`(?i)<(\s*/?\s*tool_response)`)

// inWords returns req for a chat template that knows nothing of tools. Equal
// requests give equal bytes, and a longer one the same start, which keeps the server's cache.
func inWords(req model.Request) model.Request {
	if len(req.Tools) > 0 {
		var described []string
		for _, tool := range req.Tools {
			described = append(described, `{"name":`+string(encode(tool.Name))+`,"description":`+string(encode(tool.Description))+
				`,"parameters":`+string(tool.Schema)+`}`)
		}
		req.System += "\n\nYou have these tools:\n<tools>[" + strings.Join(described, ",\n") + "]</tools>\n\n" + howToCall
	}
	var messages []model.Message
	for _, message := range req.Messages {
		switch {
		case message.Role == model.ToolResult:
			text := resultTag + "\n" + resultTags().ReplaceAllString(message.Text, "&lt;$1") + "\n</tool_response>"
			message = model.Message{Role: model.User, Text: text}
		case len(message.Calls) > 0:
			message = model.Message{Role: message.Role, Text: strings.TrimSpace(message.Text + "\n" + callsInWords(message.Calls))}
		}
		// Strict templates want the user and the assistant to take turns.
		if last := len(messages) - 1; last >= 0 && message.Role == model.User && messages[last].Role == model.User && message.Images == nil {
			messages[last].Text += "\n" + message.Text
		} else {
			messages = append(messages, message)
		}
	}
	req.Messages, req.Tools = messages, nil
	return req
}

func callsInWords(calls []model.Call) string {
	var written []string
	for _, call := range calls {
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}" // a small model would copy the mistake
		}
		written = append(written, `{"name": `+string(encode(call.Name))+`, "arguments": `+call.Arguments+`}`)
	}
	return openTag + "[" + strings.Join(written, ", ") + "]" + closeTag
}
