package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const maxSchemaBytes = 32 << 10

type node = map[string]any

// readSchema returns a tool's schema as calls are checked against it: an object with properties.
func (l *link) readSchema(given any) (string, error) {
	members, _ := given.(node)
	schema := node{"properties": node{}}
	maps.Copy(schema, members)
	maps.DeleteFunc(schema, func(key string, value any) bool { return value == nil || key == "$schema" })
	schema["type"] = "object"
	text := l.secrets.redactDefinition(compact(schema))
	if len(text) > maxSchemaBytes {
		return "", i18n.Errorf("its schema is larger than %s", phrase.Bytes(maxSchemaBytes))
	}
	return text, capability.CheckSchema(json.RawMessage(text))
}

// offerable returns a valid schema without the forms over which a model server refuses a whole request.
// It allows more than the schema does, and so is only for the model to read.
func offerable(schema string) string {
	var root node
	decoder := json.NewDecoder(strings.NewReader(schema))
	decoder.UseNumber()
	_ = decoder.Decode(&root) // it has been compiled
	hoist(root)
	return compact(plain(root))
}

// hoist gives the root the properties that it has only through a reference or its alternatives.
func hoist(root node) {
	properties, _ := root["properties"].(node)
	required, _ := root["required"].([]any)
	followed := map[string]bool{}
	var gather func(part any, always bool)
	gather = func(part any, always bool) {
		n, _ := part.(node)
		more, _ := n["properties"].(node)
		for name, property := range more {
			properties[name] = either(properties[name], property)
		}
		names, _ := n["required"].([]any)
		for _, name := range names {
			if always && !slices.Contains(required, name) {
				required = append(required, name)
			}
		}
		if ref, _ := n["$ref"].(string); !followed[ref] {
			followed[ref] = true
			gather(resolve(root, ref), always)
		}
		for _, key := range []string{"allOf", "anyOf", "oneOf"} {
			parts, _ := n[key].([]any)
			for _, part := range parts {
				gather(part, always && key == "allOf")
			}
		}
	}
	gather(root, true)
	for _, key := range []string{"$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const"} {
		delete(root, key)
	}
	if required != nil {
		root["required"] = required
	}
}

// either returns a schema that allows what a or b does. a may be nil.
func either(a, b any) any {
	if a == nil || compact(a) == compact(b) {
		return b
	}
	return node{"anyOf": []any{a, b}}
}

// resolve follows a reference such as #/$defs/Name, or returns nil.
func resolve(root node, ref string) any {
	path, ok := strings.CutPrefix(ref, "#/")
	if !ok {
		return nil
	}
	for key := range strings.SplitSeq(path, "/") {
		root, _ = root[key].(node)
	}
	return root
}

// plain rewrites a schema and those within it, in place.
func plain(schema any) node {
	n, ok := schema.(node)
	if !ok { // true or false
		return node{}
	}
	if tuple, ok := n["items"].([]any); ok {
		n["items"] = node{"anyOf": tuple}
	}
	if n["items"] == nil && strings.Contains(fmt.Sprint(n["type"]), "array") {
		n["items"] = node{}
	}
	if expression, ok := n["pattern"].(string); ok { // model servers differ in those that they can read
		description, _ := n["description"].(string)
		n["description"] = strings.TrimSpace(description + " Must match " + expression)
		delete(n, "pattern")
	}
	for key, value := range n {
		switch key {
		case "exclusiveMinimum", "exclusiveMaximum":
			if _, ofDraft4 := value.(bool); ofDraft4 {
				delete(n, key)
			}
		case "items":
			n[key] = plain(value)
		case "additionalProperties", "propertyNames", "not", "if", "then", "else":
			plain(value) // which may stay true or false
		case "allOf", "anyOf", "oneOf", "prefixItems":
			list, _ := value.([]any)
			for i := range list {
				list[i] = plain(list[i])
			}
		case "properties", "patternProperties", "$defs", "definitions":
			named, _ := value.(node)
			for name := range named {
				named[name] = plain(named[name])
			}
		}
	}
	return n
}
