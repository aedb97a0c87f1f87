package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// A callFragment is a piece of a call. Any of its fields may be missing.
type callFragment struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string       `json:"name"`
		Arguments argumentText `json:"arguments"`
	} `json:"function"`
	ExtraContent map[string]any `json:"extra_content"`
}

// argumentText is the text of a JSON string, or any other JSON value as it stands.
type argumentText string

func (a *argumentText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = argumentText(data)
	return nil
}

type partialCall struct {
	index        *int
	id, name     string
	arguments    []byte
	extraContent map[string]any
}

// A callAssembly joins fragments into calls. No one field tells calls apart:
// Gemini sends no index and sometimes no id, and Ollama one index for all.
type callAssembly []*partialCall

func (a *callAssembly) add(f callFragment) {
	call := a.continuedBy(f)
	if call == nil {
		call = &partialCall{index: f.Index}
		*a = append(*a, call)
	}
	call.id = cmp.Or(call.id, f.ID)
	call.name = cmp.Or(call.name, f.Function.Name)
	call.arguments = append(call.arguments, f.Function.Arguments...)
	if f.ExtraContent != nil {
		call.extraContent = f.ExtraContent
	}
}

// continuedBy returns the call that f belongs to, or nil if f begins one.
func (a *callAssembly) continuedBy(f callFragment) *partialCall {
	for _, call := range slices.Backward(*a) {
		if (f.Index != nil && call.index != nil && *f.Index != *call.index) || differ(f.ID, call.id) {
			continue
		}
		// Some servers repeat the name in every fragment, so a name alone begins nothing.
		startsOver := f.Function.Name != "" && strings.HasPrefix(string(f.Function.Arguments), "{") && json.Valid(call.arguments)
		if startsOver || differ(f.Function.Name, call.name) {
			return nil
		}
		return call
	}
	return nil
}

// differ reports whether a and b are both known, and not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }
