package adapt

import (
	"encoding/json"
	"slices"
	"strings"

	"steward/internal/lazy"
	"steward/internal/model"
)

const (
	openTag  = "<tool_call>"
	closeTag = "</tool_call>"
	fence    = "```"
)

var (
	// opening matches up to the first bracket of what may be calls: in a tag, in a fence, or as the whole reply.
	opening = lazy.Regexp("(?m)(?:(?:^" + fence + "\\w*\\s*)?(" + openTag + ")\\s*(?:" + fence + "\\w*)?|^ *" +
		fence + "(?:json|tool\\w*)?|\\A)\\s*[\\[{]")
	// callStart finds a call in text that is past mending.
	callStart = lazy.Regexp(`["']?(?:name|tool)["']?\s*:\s*["']([\w-]+)["']\s*,\s*["']?(?:arguments|parameters|args|input)["']?\s*:?`)

	nameKeys     = []string{"name", "tool"}
	argumentKeys = []string{"arguments", "parameters", "args", "input"}
)

// picked is a reply's text, taken apart.
type picked struct {
	// text is what came before the calls, or all of it if there are none.
	text  string
	calls []model.Call
	// stranger is a name in a tag that no offered tool has.
	stranger string
}

// pick finds the calls that a reply wrote as text. A tag is meant as a call, unless it is quoted.
// A fence may only show one, so it counts when nothing but calls follows it.
func (t tools) pick(reply model.Reply) picked {
	// From here on the model makes up its calls' results.
	text, _, _ := strings.Cut(reply.Message.Text, closeTag+"\n"+resultTag)
	if text != reply.Message.Text {
		text += closeTag
	}
	none := picked{text: reply.Message.Text}
	found, sure, done := none, false, 0
	for _, at := range opening().FindAllStringSubmatchIndex(text, -1) {
		tagged := at[2] >= 0
		if at[0] < done || isQuoted(text[:at[0]]) {
			continue
		}
		calls, rest, ok := readCalls(text[at[1]-1:], reply.Truncated)
		if !sure && !onlyClosers(text[done:at[0]]) {
			found = none
		}
		done = len(text) - len(rest)
		stranger := slices.IndexFunc(calls, func(call model.Call) bool { return t[call.Name] == nil })
		switch {
		case tagged && stranger >= 0:
			return picked{stranger: calls[stranger].Name}
		case ok && stranger < 0 && (tagged || len(calls) > 0):
			if !sure && found.calls == nil {
				found.text = strings.TrimSpace(text[:at[0]])
			}
			found.calls, sure = append(found.calls, calls...), sure || tagged
		case !sure:
			found = none
		}
	}
	if !sure && !onlyClosers(text[done:]) {
		return none
	}
	return found
}

// isQuoted reports whether what follows before is in a block quote, or straight after a backtick or a quotation mark.
func isQuoted(before string) bool {
	line := before[strings.LastIndex(before, "\n")+1:]
	return strings.HasPrefix(strings.TrimSpace(line), ">") || strings.TrimRight(line, "`\"'“‘") != line
}

func onlyClosers(text string) bool { return strings.Trim(text, "}]`,; \t\r\n") == "" }

// readCalls reads the objects and arrays at the start of text. It is ok if they are all calls.
func readCalls(text string, cut bool) (calls []model.Call, rest string, ok bool) {
	ok = true
	for rest = text; startsValue(rest); rest = strings.TrimLeft(rest, ", \t\r\n") {
		start := rest
		var v value
		v, rest = scan(start)
		data := v.json()
		if data == nil || cut {
			parts := callStart().FindStringSubmatchIndex(start[:len(start)-len(rest)])
			if parts == nil {
				// Not even its name is known, so the calls before it must not go alone.
				for i := range calls {
					calls[i].Arguments = unclosed(calls[i].Arguments)
				}
				return calls, rest, ok && calls != nil
			}
			calls = append(calls, newCall(start[parts[2]:parts[3]], unclosed(start[parts[1]:len(start)-len(rest)])))
			continue
		}
		items, isList := decode[[]json.RawMessage](data)
		if !isList {
			items = []json.RawMessage{data}
		}
		for _, item := range items {
			if call, isCall := asCall(item); isCall {
				calls = append(calls, call)
			} else {
				ok = false
			}
		}
	}
	return calls, rest, ok
}

// unclosed returns arguments in a form that no later step takes for whole.
func unclosed(arguments string) string { return "{" + strings.TrimLeft(arguments, "{ ") + "…" }

// asCall accepts a name with its arguments, and nothing that merely has a name.
func asCall(data json.RawMessage) (model.Call, bool) {
	members, _ := decode[object](data)
	if inner, ok := decode[object](members["function"]); ok {
		members = inner
	}
	var name, arguments string
	for key, member := range members {
		switch {
		case slices.Contains(nameKeys, key):
			name, _ = decode[string](member)
		case slices.Contains(argumentKeys, key):
			arguments = string(member)
		case key != "id" && key != "type":
			return model.Call{}, false
		}
	}
	return newCall(name, arguments), name != "" && arguments != ""
}

func newCall(name, arguments string) model.Call {
	return model.Call{ID: model.NewCallID(), Name: name, Arguments: arguments}
}
