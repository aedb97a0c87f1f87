package model

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func loadText(t *testing.T, text string) (*Script, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "script.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadScript(path)
}

func TestScriptForms(t *testing.T) {
	const turns = `[{"calls": [{"name": "read", "arguments": {"n": 1}}, {"name": "ping"}, {"name": "bad", "arguments": "{n"}]}, {"text": "Done"}]`
	for _, text := range []string{
		turns,
		byteOrderMark + "\r\n" + turns,
		`{"order": ["read"], "turns": ` + turns + `}`,
		`[[["read", {"n": 1}], ["ping"], ["bad", "{n"]], "Done"]`,
	} {
		script, err := loadText(t, text)
		if err != nil {
			t.Fatal(err)
		}
		first, _ := ask(t, script, hello)
		var got []string
		for _, call := range first.Message.Calls {
			got = append(got, call.Name+call.Arguments)
		}
		second, _ := ask(t, script, hello)
		equal(t, append(got, second.Message.Text), []string{`read{"n":1}`, "ping{}", "bad{n", "Done"})
		equal(t, second.InputTokens, EstimateTokens(hello))
		_, err = script.Reply(t.Context(), hello, nil)
		wantSentence(t, err, "ran out after turn 2")
	}
}

func TestBadScripts(t *testing.T) {
	for text, words := range map[string]string{
		"":                         "line 1",
		"[\n{,}]":                  "line 2",
		`["a"] ["b"]`:              "after top-level value",
		"null":                     "no turns",
		"[]":                       "no turns",
		"[1]":                      "cannot be a JSON number",
		`[{"text": 1}]`:            "text cannot be a JSON number",
		`[{"txet": "a"}]`:          `unknown field "txet"`,
		`[[{"args": {}}]]`:         `unknown field "args"`,
		`["a", [{}]]`:              "turn 2 has no name",
		`[["read", {}]]`:           "cannot be a JSON string",
		`[[["read", {}, "more"]]]`: "[name, arguments]",
	} {
		_, err := loadText(t, text)
		wantSentence(t, err, words)
	}
	_, err := LoadScript(filepath.Join(t.TempDir(), "gone.json"))
	wantSentence(t, err, "gone.json could not be read")
}

func TestPacedScriptStreamsWordsAndStops(t *testing.T) {
	script := &Script{Pace: time.Nanosecond, Turns: []Turn{{Thinking: "Hm", Text: "One two three"}}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []Delta
	_, err := script.Reply(ctx, hello, func(d Delta) {
		if got = append(got, d); d.Text != "" {
			cancel()
		}
	})
	equal(t, got, []Delta{{Thinking: "Hm"}, {Text: "One "}})
	equal(t, errors.Is(err, context.Canceled), true)
}
