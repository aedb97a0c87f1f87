package protocol

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// The window's tests parse the same fixtures, so the two sides cannot drift apart unnoticed.
var fixtureTypes = map[string]any{
	"Answer": new([]Answer), "Card": new([]Card), "Connection": new([]Connection), "Conversation": new([]Conversation),
	"Deadline": new([]Deadline), "Desk": new([]Desk), "Error": new([]Error), "Event": new([]Event),
	"LocalServer": new([]LocalServer), "Preferences": new([]Preferences),
	"Reversal": new([]Reversal), "Setup": new([]Setup), "Started": new([]Started), "Submission": new([]Submission),
	"History": new([]History), "Vault": new([]Vault),
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(data []byte) []any { return must(jsonschema.UnmarshalJSON(bytes.NewReader(data))).([]any) }

func TestFixturesFitTheSchemaAndSurviveARoundTrip(t *testing.T) {
	paths := must(filepath.Glob("fixtures/*.json"))
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	compiler := jsonschema.NewCompiler()
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		t.Run(name, func(t *testing.T) {
			data, values := must(os.ReadFile(path)), fixtureTypes[name]
			if err := json.Unmarshal(data, values); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(parse(data), parse(must(json.Marshal(values)))); diff != "" {
				t.Errorf("(-fixture +encoded):\n%s", diff)
			}
			schema := must(compiler.Compile("schema.json#/$defs/" + name))
			for _, example := range parse(data) {
				if err := schema.Validate(example); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestEveryEventTypeHasAFixture(t *testing.T) {
	var events []Event
	if err := json.Unmarshal(must(os.ReadFile("fixtures/Event.json")), &events); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, event := range events {
		seen[event.Body.Type()] = true
	}
	for _, body := range Bodies() {
		if !seen[body.Type()] {
			t.Errorf("%s has none", body.Type())
		}
	}
}
