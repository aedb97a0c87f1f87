package model

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"steward/protocol"
)

func TestEmbeddingsComeInTheOrderOfTheTexts(t *testing.T) {
	r := newRig(t, protocol.APIAuto, answer(http.StatusTooManyRequests, "{}", "Retry-After", "2"), answer(http.StatusOK,
		`{"data":[{"index":1,"embedding":[3,4]},{"embedding":[1,2]}],"usage":{"prompt_tokens":7}}`))
	vectors, reply, err := r.Embed(t.Context(), []string{"a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, vectors, [][]float32{{1, 2}, {3, 4}})
	equal(t, reply.InputTokens, 7)
	equal(t, r.waits, []time.Duration{2 * time.Second})
	equalJSON(t, r.sent()[1], `{"model":"m1","input":["a","b"]}`)
}

func TestWrongEmbeddingsAreRefused(t *testing.T) {
	const one = `{"index":0,"embedding":[1]}`
	for body, words := range map[string]string{
		`{"data":[` + one + `]}`:                                                  "one vector for each text",
		`{"data":[` + one + `,` + one + `]}`:                                      "one vector for each text",
		`{"data":[` + one + `,{"index":2,"embedding":[1]}]}`:                      "one vector for each text",
		`{"data":[` + one + `,{"index":1,"embedding":"AACAPw=="}]}`:               "one vector for each text",
		`{"data":[` + one + `,{"index":1,"embedding":[1]},{"embedding":[1, 2]}]}`: "one vector for each text",
		`<html>`: "not an OpenAI-compatible",
		`{}`:     "not an OpenAI-compatible",
	} {
		_, _, err := newRig(t, protocol.APIAuto, answer(http.StatusOK, body)).Embed(t.Context(), []string{"a", "b"})
		wantSentence(t, err, words)
	}
}

func TestTooLongATextIsNotSentAgain(t *testing.T) {
	for status, message := range map[int]string{
		http.StatusBadRequest:            "This model's maximum context length is 8192 tokens",
		http.StatusInternalServerError:   "input is too large to process. increase the physical batch size",
		http.StatusRequestEntityTooLarge: "",
	} {
		r := newRig(t, protocol.APIAuto, answer(status, `{"error":{"message":"`+message+`"}}`))
		if _, _, err := r.Embed(t.Context(), []string{"a"}); !errors.Is(err, ErrOverflow) || len(r.sent()) != 1 {
			t.Errorf("%d: %v, after %d requests", status, err, len(r.sent()))
		}
	}
}
