package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/config"
	"steward/internal/voice"
	"steward/protocol"
)

// spoken returns a second of sound that swells, as a voice does.
func spoken() protocol.Recording {
	samples := make([]int16, 16000)
	for i := range samples {
		samples[i] = int16(float64(i) * math.Sin(float64(i)/8))
	}
	return protocol.Recording{ID: "take", WAV: voice.WAV(samples)}
}

// keyEcho returns the address of an endpoint that hears, in any recording, the key that it was sent.
func keyEcho(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_ = json.NewEncoder(w).Encode(args{"text": r.URL.Path + " " + r.Header.Get("Authorization")})
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func (w *world) dictateAt(address, key string) protocol.VoiceSetup {
	setup, err := w.SaveDictation(protocol.DictationSettings{Endpoint: protocol.AudioEndpoint{BaseURL: address, Key: key}, Language: " PT-br"})
	must(w, err)
	return setup
}

func TestDictationKeysStayWithTheirServer(t *testing.T) {
	const own = "voice-key-0123456789"
	w := newWorld(t, files{"notes": own}).serve(calls("file_read", args{"path": "notes"}), say("Done."))
	heard := func() string {
		text, err := w.Transcribe(spoken())
		must(t, err)
		return text
	}
	contains(t, fmt.Sprint(w.CheckDictation("")), "Choose one in Settings")
	first, second := keyEcho(t), keyEcho(t)

	setup := w.dictateAt(first+"/audio/transcriptions/", own+"\n")
	equal(t, protocol.DictationSettings{Endpoint: protocol.AudioEndpoint{BaseURL: first}, Language: "pt"}, setup.Dictation)
	equal(t, "/v1/audio/transcriptions Bearer "+own, heard())
	contains(t, w.ask().calls[0].Result, "[API key]")
	settings, err := os.ReadFile(filepath.Join(w.home, "settings.json"))
	must(t, err)
	equal(t, false, strings.Contains(string(settings), own))

	w.dictateAt(second, "")
	equal(t, "/v1/audio/transcriptions", heard())
	forgotten, _, err := config.Key(w.home, first)
	must(t, err)
	equal(t, "", forgotten)

	w.Setenv("OPENAI_BASE_URL", second)
	equal(t, "/v1/audio/transcriptions Bearer "+apiKey, heard())
	detail, err := w.tryDictation(t.Context())
	must(t, err)
	contains(t, detail, second+" took a test tone")

	_, err = w.SaveDictation(protocol.DictationSettings{Language: "English"})
	contains(t, fmt.Sprint(err), "a code such as en")
}

func TestATranscriptionIsCancelled(t *testing.T) {
	w := newWorld(t, nil).open()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.CancelTranscription("take")
		<-r.Context().Done()
	}))
	defer server.Close()
	w.dictateAt(server.URL, "")
	_, err := w.Transcribe(spoken())
	equal(t, true, errors.Is(err, context.Canceled))

	w.dictateAt(keyEcho(t), "")
	w.CancelTranscription("take") // before it has begun
	_, err = w.Transcribe(spoken())
	equal(t, true, errors.Is(err, context.Canceled))
}

func TestSpeechInAMarkedConversationStaysOnThisPC(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary").locally()
	conversation, _ := w.try(call("file_read", args{"path": "Diary/notes.txt"}), protocol.DecisionApprove)
	equal(t, true, w.dictateAt(keyEcho(t), "").DictationHost.OnThisPC)
	must(t, w.CheckDictation(conversation))
	equal(t, nil, w.voiceSends())

	// Nothing below could reach this address: the recording is empty.
	equal(t, false, w.dictateAt("https://speech.invalid/v1", "").DictationHost.OnThisPC)
	must(t, w.CheckDictation(""))
	_, err := w.Transcribe(protocol.Recording{Conversation: conversation})
	contains(t, fmt.Sprint(err), "your speech does not go to speech.invalid")
	sent, err := w.Sent(protocol.SentQuery{Limit: 1})
	must(t, err)
	equal(t, []string{"What you say while you hold the microphone on goes to speech.invalid, which transcribes it."}, sent.Ongoing)

	w.mark(".") // so that the first request of a conversation stays here too
	contains(t, fmt.Sprint(w.CheckDictation("")), "your speech does not go to speech.invalid")
}
