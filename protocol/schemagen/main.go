// Command schemagen writes schema.json from the protocol's Go source.
// It runs in the protocol's folder, through go generate.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"steward/protocol"
)

// roots are the types that travel on their own. The rest are reached from them and from events.
var roots = []any{
	protocol.Data{}, protocol.Backup{}, protocol.Progress{}, protocol.LocalModels{}, protocol.SearchSetup{},
	protocol.SharedLibrary{}, protocol.SharedAddress{}, protocol.SharedTrial{},
	protocol.Error{}, protocol.Submission{}, protocol.Started{}, protocol.Conversation{},
	protocol.Answer{}, protocol.Deadline{}, protocol.Desk{}, protocol.Setup{},
	protocol.Connection{}, protocol.LocalServer{}, protocol.Reversal{},
	protocol.ThreadQuery{}, protocol.Thread{}, protocol.Outline{}, protocol.Amendment{}, protocol.Hit{}, protocol.Occurrence{},
	protocol.ToolCategory{}, protocol.Assistant{}, protocol.CommandRules{}, protocol.CommandVerdict{},
	protocol.BrowserSetup{}, protocol.Skills{}, protocol.Memory{},
	protocol.MCPServer{}, protocol.MCPLogLine{}, protocol.MCPPaste{}, protocol.MCPPreview{},
	protocol.Overview{}, protocol.Sheet{}, protocol.WebSetup{}, protocol.SearchHit{},
	protocol.Spending{}, protocol.Routine{}, protocol.Rate{}, protocol.Press{},
	protocol.VoiceSetup{}, protocol.Recording{}, protocol.Speech{},
	protocol.SlashResult{},
	protocol.Reminders{}, protocol.ReminderDraft{},
	protocol.Background{}, protocol.Summons{},
	protocol.WikiEntry{}, protocol.WikiPage{}, protocol.WikiEdit{}, protocol.WikiChange{},
	protocol.History{}, protocol.Sent{}, protocol.SentQuery{}, protocol.Vault{}, protocol.VaultQuery{},
	protocol.Collection{}, protocol.ExtrasQuote{}, protocol.IndexedFile{}, protocol.Inquiry{}, protocol.Findings{},
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	enums, err := readEnums()
	if err != nil {
		return err
	}
	reflector := &jsonschema.Reflector{Anonymous: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		if enums[t.Name()] == nil {
			return nil
		}
		return ref(t.Name())
	}}
	if err := reflector.AddGoComments("steward/protocol", "."); err != nil {
		return err
	}

	defs := jsonschema.Definitions{}
	for name, values := range enums {
		defs[name] = &jsonschema.Schema{Type: "string", Enum: values}
	}
	define := func(value any) *jsonschema.Schema {
		maps.Copy(defs, reflector.Reflect(value).Definitions)
		return defs[reflect.TypeOf(value).Name()]
	}
	for _, root := range roots {
		define(root)
	}

	header := reflector.Reflect(protocol.Header{}).Definitions["Header"]
	defs["Event"] = &jsonschema.Schema{}
	for _, body := range protocol.Bodies() {
		flatten(define(body), header, body.Type())
		defs["Event"].OneOf = append(defs["Event"].OneOf, ref(reflect.TypeOf(body).Name()))
	}

	schema := jsonschema.Schema{Version: jsonschema.Version, Title: "Protocol", Definitions: defs}
	data, err := json.MarshalIndent(&schema, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile("schema.json", append(data, '\n'), 0o644)
}

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

// flatten adds to a body's schema what Event.MarshalJSON adds to the body.
func flatten(body, header *jsonschema.Schema, name string) {
	body.Properties.Set("type", &jsonschema.Schema{Const: name})
	for field := header.Properties.Oldest(); field != nil; field = field.Next() {
		body.Properties.Set(field.Key, field.Value)
	}
	body.Required = append(append(body.Required, "type"), header.Required...)
}

// readEnums returns the values of each type that has constants, which reflection cannot see.
func readEnums() (map[string][]any, error) {
	names, err := filepath.Glob("*.go")
	if err != nil {
		return nil, err
	}
	enums := map[string][]any{}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			kind, typed := spec.Type.(*ast.Ident)
			value, literal := spec.Values[0].(*ast.BasicLit)
			if typed && literal {
				enums[kind.Name] = append(enums[kind.Name], strings.Trim(value.Value, `"`))
			}
		}
	}
	return enums, nil
}
