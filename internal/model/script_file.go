package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	maxScriptBytes = 64 << 20
	byteOrderMark  = "\ufeff"
)

// LoadScript reads a script from a JSON file: a [Script], or only the array of its turns.
func LoadScript(path string) (*Script, error) {
	data, err := readScript(path)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, protocol.Errorf(protocol.CodeInvalid, "The script %s could not be read (%v), so check its path.", path, err)
	}
	script, err := parseScript(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeInvalid, "The script %s is not valid (%s), so correct it and try again.",
			path, strings.TrimPrefix(err.Error(), "json: "))
	}
	return script, nil
}

func readScript(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxScriptBytes+1))
	if len(data) > maxScriptBytes {
		return nil, i18n.Errorf("it is larger than %d MB", maxScriptBytes>>20)
	}
	return data, err
}

func parseScript(data []byte) (*Script, error) {
	// Unlike a Decoder, Unmarshal notices what follows the value.
	var whole json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &whole)); ok {
		return nil, i18n.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), syntax)
	}
	script := &Script{}
	var target any = script
	if whole[0] == '[' {
		target = &script.Turns
	}
	if err := decodeStrictly(whole, target); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, i18n.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, i18n.Text("a script, turn or call")), mismatch.Value)
		}
		return nil, err
	}
	if len(script.Turns) == 0 {
		return nil, i18n.New("it has no turns")
	}
	for i, turn := range script.Turns {
		for _, call := range turn.Calls {
			if call.Name == "" {
				return nil, i18n.Errorf("a call in turn %d has no name", i+1)
			}
		}
	}
	return script, nil
}

// UnmarshalJSON also accepts a turn's text alone, or its calls alone.
func (t *Turn) UnmarshalJSON(data []byte) error {
	type fields Turn
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &t.Text)
	case '[':
		return json.Unmarshal(data, &t.Calls)
	}
	return decodeStrictly(data, (*fields)(t))
}

// UnmarshalJSON also accepts the pair [name, arguments].
func (c *ScriptCall) UnmarshalJSON(data []byte) error {
	type fields ScriptCall
	if data[0] != '[' {
		return decodeStrictly(data, (*fields)(c))
	}
	pair := []any{&c.Name, &c.Arguments}
	if json.Unmarshal(data, &pair) != nil || len(pair) > 2 {
		return i18n.New("a call must be [name, arguments]")
	}
	return nil
}

// decodeStrictly refuses a misspelt field, which would otherwise leave a turn empty.
func decodeStrictly(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}
