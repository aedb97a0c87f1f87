package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// An argument is a row of a capability's table. A member of a list's objects is named as in "ops[].path".
type argument struct {
	name, kind, notes string
}

func argumentsOf(text json.RawMessage) ([]argument, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return nil, err
	}
	return members("", &schema), nil
}

// members lists an object's members in the order of its struct, each followed by its own.
func members(prefix string, object *jsonschema.Schema) (all []argument) {
	for member := object.Properties.Oldest(); member != nil; member = member.Next() {
		name, schema := prefix+member.Key, member.Value
		row := argument{name, kindOf(schema), schema.Description}
		if !slices.Contains(object.Required, member.Key) {
			row.name += "?"
		}
		for schema.Items != nil {
			name, schema = name+"[]", schema.Items
		}
		all = append(append(all, row), members(name+".", schema)...)
	}
	return all
}

func kindOf(schema *jsonschema.Schema) string {
	var choices []string
	for _, value := range schema.Enum {
		choices = append(choices, fmt.Sprintf("`%v`", value))
	}
	for _, alternative := range schema.AnyOf {
		choices = append(choices, kindOf(alternative)+keysOf(alternative))
	}
	switch last := len(choices) - 1; {
	case last > 0:
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	case last == 0:
		return choices[0]
	case schema.Items != nil:
		return "list of " + kindOf(schema.Items)
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Type != "":
		return "map of " + kindOf(schema.AdditionalProperties)
	}
	return schema.Type
}

// keysOf names the members of an object that is one alternative among others, and so has no rows.
func keysOf(object *jsonschema.Schema) string {
	var keys []string
	for _, member := range members("", object) {
		keys = append(keys, "`"+member.name+"`")
	}
	if keys == nil {
		return ""
	}
	return " (" + strings.Join(keys, ", ") + ")"
}
