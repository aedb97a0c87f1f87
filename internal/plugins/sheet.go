package plugins

import (
	"encoding/json"
	"io"

	"github.com/invopop/jsonschema"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/workbook"
)

// A sheetValue is a cell in a call: a plain value, or an object for a formula or a format of its own.
type sheetValue workbook.Input

type sheetObject struct {
	Formula string `json:"formula,omitempty"`
	Value   any    `json:"value,omitempty"`
	Format  string `json:"format,omitempty"`
}

func (sheetValue) JSONSchema() *jsonschema.Schema {
	text, number := &jsonschema.Schema{Type: "string"}, &jsonschema.Schema{Type: "number"}
	object := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	object.Properties.Set("formula", text)
	object.Properties.Set("value", &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, number}})
	object.Properties.Set("format", text)
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, number, {Type: "boolean"}, {Type: "null"}, object}}
}

func (v *sheetValue) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &v.Value)
	}
	var object sheetObject
	err := json.Unmarshal(data, &object)
	*v = sheetValue{Value: object.Value, Formula: object.Formula, Format: object.Format}
	return err
}

func sheetInputs(rows [][]sheetValue) [][]workbook.Input {
	inputs := make([][]workbook.Input, len(rows))
	for i, row := range rows {
		for _, value := range row {
			inputs[i] = append(inputs[i], workbook.Input(value))
		}
	}
	return inputs
}

func changeWorkbook(bench capability.Workbench, path string, change func(*io.SectionReader) (workbook.Result, error)) (effects, error) {
	file, err := bench.Open(path)
	if err != nil {
		return nil, err
	}
	changed, err := change(file)
	if err != nil {
		return nil, i18n.Errorf("cannot edit %s: %w", path, err)
	}
	return writeWorkbook(bench, path, changed), nil
}

func writeWorkbook(bench capability.Workbench, path string, result workbook.Result) effects {
	bench.Warn(result.Notes...)
	bench.Remark(result.Remarks...)
	return effects{capability.Write(path, result.File)}
}
