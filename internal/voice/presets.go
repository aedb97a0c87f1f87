// Package voice turns what the user says into text, at an OpenAI-compatible audio endpoint.
// A recording stays in memory.
package voice

import (
	"steward/internal/model"
	"steward/protocol"
)

// Presets returns the well-known endpoints, those first whose address is inUse for a chat model.
func Presets(inUse func(baseURL string) bool) []protocol.AudioPreset {
	var own, others []protocol.AudioPreset
	for _, known := range []struct{ name, baseURL, model string }{
		{"whisper.cpp", "http://127.0.0.1:8080/inference", ""},
		{"Speaches", "http://127.0.0.1:8000/v1", "Systran/faster-whisper-small"},
		{"OpenAI", "https://api.openai.com/v1", "gpt-4o-mini-transcribe"},
		{"Groq", "https://api.groq.com/openai/v1", "whisper-large-v3-turbo"},
		{"Mistral", "https://api.mistral.ai/v1", "voxtral-mini-latest"},
	} {
		preset := protocol.AudioPreset{Name: known.name, Endpoint: protocol.AudioEndpoint{BaseURL: known.baseURL, Model: known.model}}
		// A port on this PC does not tell which program listens there.
		if preset.InUse = !model.IsLoopback(known.baseURL) && inUse(known.baseURL); preset.InUse {
			own = append(own, preset)
		} else {
			others = append(others, preset)
		}
	}
	return append(own, others...)
}
