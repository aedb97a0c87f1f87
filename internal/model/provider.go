package model

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sealed value is the stored form of a Provider field. It names its author, because
// a conversation may move to another server, which would refuse the first one's fields.
type sealed[T any] struct {
	From   string `json:"from"`
	Fields T      `json:"fields"`
}

// seal returns fields as a Provider value, or nil if they are empty.
func seal[T any](from string, fields T) json.RawMessage {
	if reflect.ValueOf(fields).IsZero() {
		return nil
	}
	// The fields were decoded from JSON, so they encode.
	data, _ := json.Marshal(sealed[T]{from, fields})
	return data
}

// unseal returns the fields that from sealed, and empty ones for any other value.
func unseal[T any](from string, provider json.RawMessage) (none T) {
	if len(provider) == 0 {
		return none
	}
	var stored sealed[T]
	if json.Unmarshal(provider, &stored) != nil || stored.From != from {
		return none
	}
	return stored.Fields
}

// wireArguments returns a past call's arguments as a JSON object. Servers that
// parse the history refuse a whole request over one malformed call.
func wireArguments(arguments string) string {
	trimmed := strings.TrimSpace(arguments)
	if trimmed == "" {
		return "{}"
	}
	if trimmed[0] == '{' && json.Valid([]byte(trimmed)) {
		return arguments
	}
	wrapped, _ := json.Marshal(map[string]string{"malformed_arguments": arguments})
	return string(wrapped)
}

// wireName returns the name of a past call, which a model may have made up, in a form that OpenAI accepts.
func wireName(name string) string {
	const maxLength = 64
	name = strings.Map(func(r rune) rune {
		if r == '-' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, cmp.Or(name, "_"))
	return name[:min(len(name), maxLength)]
}

// parameters returns the tool's schema, which servers require even where it takes nothing.
func (t Tool) parameters() json.RawMessage {
	if len(t.Schema) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return t.Schema
}
