package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// A field is one value of a form.
type field struct {
	name, prompt string
	schema       *jsonschema.Schema
	required     bool
	// labels are the choices as people read them, and values what each stands for.
	labels []string
	values []any
	// usual is the default, as an answer.
	usual string
}

func (i *interview) newField(name string, schema *jsonschema.Schema, required bool) field {
	clip := func(text string) string { return phrase.Clip(i.link.secrets.redact(text), maxOptionLength) }
	f := field{name: name, schema: schema, required: required, prompt: clip(cmp.Or(schema.Title, name))}
	choose := func(label string, value any) {
		if label = clip(cmp.Or(label, fmt.Sprint(value))); len(f.labels) < maxOptions && !slices.Contains(f.labels, label) {
			f.labels, f.values = append(f.labels, label), append(f.values, value)
		}
	}
	one := cmp.Or(schema.Items, schema)
	names, _ := one.Extra["enumNames"].([]any)
	for n, value := range one.Enum {
		label := ""
		if n < len(names) {
			label = fmt.Sprint(names[n])
		}
		choose(label, value)
	}
	for _, choice := range slices.Concat(one.OneOf, one.AnyOf) {
		if choice != nil && choice.Const != nil {
			choose(choice.Title, *choice.Const)
		}
	}
	if schema.Type == "boolean" {
		choose(i18n.Text("Yes"), true)
		choose(i18n.Text("No"), false)
	}
	if schema.Description != "" {
		f.prompt += "\n" + clip(schema.Description)
	}
	if schema.Type == "array" {
		f.prompt += "\n" + i18n.Text("To choose several, type them with commas between.")
	}
	var usual any
	if json.Unmarshal(schema.Default, &usual) == nil && usual != nil {
		f.usual = clip(strings.Trim(compact(usual), `"`))
		if !required {
			f.prompt += "\n" + i18n.Sprintf("If you skip it, the server gets %s.", f.usual)
		}
	}
	return f
}

func (f field) options() []string {
	if f.labels == nil && f.usual != "" {
		return []string{f.usual}
	}
	return slices.Clone(f.labels)
}

func (f field) parse(answer string) (value any, err error) {
	switch {
	case f.schema.Type == "array":
		value, err = f.several(answer)
	case f.labels != nil:
		value, err = f.choice(answer)
	case f.schema.Type == "number" || f.schema.Type == "integer":
		if value, err = strconv.ParseFloat(answer, 64); err != nil || compact(value) == "" {
			err = i18n.New("it must be a number, such as 12 or 0.5")
		}
	default:
		value = answer
	}
	if err != nil {
		return nil, err
	}
	resolved, err := f.schema.Resolve(nil)
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		return nil, i18n.Errorf("%s", strings.TrimPrefix(err.Error(), "validating root: "))
	}
	return value, nil
}

func (f field) choice(answer string) (any, error) {
	at := slices.Index(f.labels, answer)
	if at < 0 {
		at = slices.IndexFunc(f.labels, func(label string) bool { return strings.EqualFold(label, answer) })
	}
	if at < 0 {
		return nil, i18n.New("it must be one of the options")
	}
	return f.values[at], nil
}

func (f field) several(answer string) (values []any, err error) {
	if value, err := f.choice(answer); err == nil { // which may hold a comma
		return []any{value}, nil
	}
	for _, part := range strings.FieldsFunc(answer, func(r rune) bool { return r == ',' || r == '，' }) {
		value, problem := f.choice(strings.TrimSpace(part))
		values, err = append(values, value), cmp.Or(err, problem)
	}
	return values, err
}
