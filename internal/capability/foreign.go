package capability

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"steward/internal/i18n"
)

// maxSchemaSteps bounds the check of one call. A few references can make a small schema take for ever.
const maxSchemaSteps = 200_000

// A Foreign defines a capability whose schema was written elsewhere, and is untrusted.
// Its arguments stay JSON, with every number as the model wrote it.
type Foreign struct {
	Descriptor
	Schema json.RawMessage
	// Offered is what the model is shown in the place of Schema, unless it is empty.
	Offered json.RawMessage
	Prepare func(arguments string) []Effect
	Run     func(context.Context, Handles) (Result, error)
}

// DefineForeign returns the capability that f describes.
func DefineForeign(f Foreign) *Capability {
	if len(f.Offered) == 0 {
		f.Offered = f.Schema
	}
	return &Capability{
		Descriptor: f.Descriptor,
		arguments: &arguments{
			schema:  func() json.RawMessage { return f.Offered },
			foreign: sync.OnceValues(func() (*foreignSchema, error) { return compileForeign(f.Schema) }),
		},
		decode: func(valid []byte) (Call, error) {
			prepare := func(View) ([]Effect, error) { return f.Prepare(string(valid)), nil }
			return Call{Arguments: string(valid), Prepare: prepare, Run: f.Run}, nil
		},
	}
}

// CheckSchema says why arguments could not be checked against a foreign schema.
func CheckSchema(schema json.RawMessage) error {
	_, err := compileForeign(schema)
	return err
}

type foreignSchema struct {
	mu       sync.Mutex
	compiled *jsonschema.Schema
	steps    int
}

// compileForeign goes by the first draft that the schema fits, since many name none, or the wrong one.
func compileForeign(schema json.RawMessage) (*foreignSchema, error) {
	const name = "urn:arguments"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil, err
	}
	s := &foreignSchema{}
	counting := &jsonschema.Vocabulary{
		URL:     "urn:steps",
		Compile: func(*jsonschema.CompilerContext, map[string]any) (jsonschema.SchemaExt, error) { return s, nil },
	}
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft7, jsonschema.Draft4} {
		compiler := jsonschema.NewCompiler()
		compiler.DefaultDraft(draft)
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // the default one reads files
		compiler.UseRegexpEngine(lenientPattern)
		compiler.RegisterVocabulary(counting)
		compiler.AssertVocabs()
		if err = compiler.AddResource(name, document); err != nil {
			break
		}
		if s.compiled, err = compiler.Compile(name); err == nil {
			return s, nil
		}
		if _, remote := errors.AsType[*jsonschema.LoadURLError](err); remote {
			return nil, i18n.New("its schema refers to another document, which Steward does not fetch")
		}
	}
	return nil, i18n.Errorf("its schema is not valid: %.300s", strings.Join(strings.Fields(err.Error()), " "))
}

// lenientPattern leaves a pattern that Go cannot read, such as a lookahead, for the schema's owner to check.
func lenientPattern(pattern string) (jsonschema.Regexp, error) {
	if compiled, err := regexp.Compile(pattern); err == nil {
		return compiled, nil
	}
	return regexp.MustCompile(""), nil
}

// Validate counts a step. The validator has no other way to be stopped than a panic.
func (s *foreignSchema) Validate(*jsonschema.ValidatorContext, any) {
	if s.steps++; s.steps > maxSchemaSteps {
		panic("too many steps")
	}
}

func (s *foreignSchema) validate(value any) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if recover() != nil {
			err = i18n.New("the tool's schema is too intricate to check these arguments against")
		}
	}()
	s.steps = 0
	return s.compiled.Validate(value)
}

// checkForeign keeps nulls where the schema allows them, since they may mean something there.
func (a *arguments) checkForeign(text string) ([]byte, error) {
	schema, err := a.foreign()
	if err != nil {
		return nil, err
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, a.notJSON(err)
	}
	if err = schema.validate(value); err != nil {
		dropNulls(value)
		err = schema.validate(value)
	}
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return nil, a.wrong(invalid)
	} else if err != nil {
		return nil, err
	}
	var valid bytes.Buffer
	encoder := json.NewEncoder(&valid)
	encoder.SetEscapeHTML(false) // a person reads it on the card
	err = encoder.Encode(value)
	return bytes.TrimSpace(valid.Bytes()), err
}
