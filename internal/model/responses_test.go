package model

import (
	"net/http"
	"strings"
	"testing"

	"steward/protocol"
)

const hiItem = `{"type":"message","content":[{"type":"output_text","text":"Hi"}]}`

var (
	hiDelta    = data(`{"type":"response.output_text.delta","delta":"Hi"}`)
	respondsHi = streams(hiDelta, completed(hiItem))
)

func completed(items string) string {
	return data(`{"type":"response.completed","response":{"status":"completed","error":null,"output":[` + items + `],
		"usage":{"input_tokens":70,"output_tokens":9}}}`)
}

func TestResponsesCarryReasoningThroughACall(t *testing.T) {
	r := newRig(t, protocol.APIResponses, streams(
		data(`{"type":"response.reasoning_summary_text.delta","delta":"Hm"}`),
		hiDelta,
		completed(`{"type":"reasoning","id":"rs_1","encrypted_content":"sealed"},
			{"type":"message","phase":"commentary","content":[{"type":"output_text","text":"Hi"}]},
			{"type":"function_call","id":"fc_1","call_id":"a","name":"read","arguments":"{}"}`),
	), answer(400, `{"error":{"code":"invalid_encrypted_content"}}`), respondsHi)
	reply, got := ask(t, r, hello)
	equal(t, got, shown{text: "Hi", thinking: "Hm"})
	equal(t, []int{reply.InputTokens, reply.OutputTokens}, []int{70, 9})

	next := after(reply)
	next.System = "Be brief."
	ask(t, r, next)
	equalJSON(t, r.sent()[1], `{
		"model": "m1", "stream": true, "store": false, "include": ["reasoning.encrypted_content"], "instructions": "Be brief.",
		"input": [
			{"type": "message", "role": "user", "content": "Hello"},
			{"type": "reasoning", "summary": [], "encrypted_content": "sealed"},
			{"type": "message", "role": "assistant", "content": "Hi", "phase": "commentary"},
			{"type": "function_call", "call_id": "a", "name": "read", "arguments": "{}"},
			{"type": "function_call_output", "call_id": "a", "output": ""}],
		"tools": [{"type": "function", "name": "read", "strict": false, "parameters": {"type": "object", "properties": {}}}]}`)
	if retried := r.sent()[2]; strings.Contains(retried, "reasoning") {
		t.Errorf("refused reasoning was sent again: %s", retried)
	}
}

func TestResponsesText(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"no deltas":       streams(completed(hiItem)),
		"items as events": streams(data(`{"type":"response.output_item.done","item":`+hiItem+`}`), completed("")),
		"unknown events":  streams(data(`{"type":"response.new_thing","delta":{"a":1}}`), hiDelta, completed(hiItem)),
		"not streamed":    answer(200, `{"error":null,"status":"completed","output":[`+hiItem+`]}`),
	} {
		t.Run(name, func(t *testing.T) {
			reply, _ := ask(t, newRig(t, protocol.APIResponses, answer), hello)
			equal(t, reply.Message, Message{Role: Assistant, Text: "Hi"})
		})
	}
}

func TestResponsesThatEndBadly(t *testing.T) {
	incomplete := func(reason string) http.HandlerFunc {
		return streams(hiDelta, data(`{"type":"response.incomplete","response":{"status":"incomplete","incomplete_details":{"reason":"`+reason+`"}}}`))
	}
	reply, got := ask(t, newRig(t, protocol.APIResponses, streams(hiDelta), incomplete("max_output_tokens")), hello)
	equal(t, []any{reply.Truncated, got}, []any{true, shown{text: "Hi", restarts: 1}})

	for words, answer := range map[string]http.HandlerFunc{
		"content filter":  incomplete("content_filter"),
		"failed (“Oops”)": streams(data(`{"type":"response.failed","response":{"error":{"code":"server_error","message":"Oops"}}}`)),
		"too long":        streams(data(`{"type":"error","code":"context_length_exceeded","message":"Too much"}`)),
	} {
		_, err := newRig(t, protocol.APIResponses, answer).Reply(t.Context(), hello, nil)
		wantSentence(t, err, words)
	}
}
