package capability

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	reflector "github.com/invopop/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"steward/internal/i18n"
)

// MaxArgumentBytes limits the arguments of one call.
const MaxArgumentBytes = 16 << 20

// arguments reflects and compiles a schema on first use, which keeps start-up quick.
type arguments struct {
	schema    func() json.RawMessage
	validator func() *jsonschema.Schema
	// foreign stands in for validator, if the schema is not Steward's own.
	foreign func() (*foreignSchema, error)
}

func argumentsOf[A any]() *arguments {
	return argumentsBy(sync.OnceValue(func() json.RawMessage {
		schema := (&reflector.Reflector{Anonymous: true, DoNotReference: true}).Reflect(new(A))
		schema.Version = ""
		return must(json.Marshal(schema))
	}))
}

func argumentsBy(schema func() json.RawMessage) *arguments {
	a := &arguments{schema: schema}
	a.validator = sync.OnceValue(func() *jsonschema.Schema {
		const name = "urn:arguments"
		compiler := jsonschema.NewCompiler()
		must(name, compiler.AddResource(name, must(jsonschema.UnmarshalJSON(bytes.NewReader(a.schema())))))
		return must(compiler.Compile(name))
	})
	return a
}

// must is for what only a wrong argument struct can break, which any test of it shows.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// check returns the arguments with sorted keys and without nulls, which some
// models send for whatever they mean to leave out.
func (a *arguments) check(text string) ([]byte, error) {
	if len(text) > MaxArgumentBytes {
		return nil, i18n.Errorf("the arguments are larger than %d MiB; split the work into several calls", MaxArgumentBytes>>20)
	}
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	if a.foreign != nil {
		return a.checkForeign(text)
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, a.notJSON(err)
	}
	dropNulls(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](a.validator().Validate(value)); ok {
		return nil, a.wrong(invalid)
	}
	return json.Marshal(value)
}

func (a *arguments) notJSON(cause error) error {
	return i18n.Errorf("the arguments are not valid JSON (%w); send one object with this schema: %s", cause, a.schema())
}

func (a *arguments) wrong(invalid *jsonschema.ValidationError) error {
	return i18n.Errorf("the arguments are wrong: %s; follow this schema: %s", explain(invalid), a.schema())
}

func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if member == nil {
				delete(value, key)
			}
			dropNulls(member)
		}
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

func explain(invalid *jsonschema.ValidationError) string {
	const most = 5
	var faults []string
	for _, cause := range invalid.Causes[:min(most, len(invalid.Causes))] {
		fault := strings.TrimPrefix(cause.Error(), "at '': ")
		faults = append(faults, fmt.Sprintf("%.300s", strings.Join(strings.Fields(fault), " ")))
	}
	return strings.Join(faults, ", and ")
}
