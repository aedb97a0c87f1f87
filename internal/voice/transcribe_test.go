package voice

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/model"
	"steward/protocol"
)

const key = "sk-voice-0123456789"

// sound returns a note of this amplitude, over a little noise.
func sound(length time.Duration, amplitude float64) []int16 {
	noise := rand.New(rand.NewPCG(1, 2))
	samples := make([]int16, samplesIn(length))
	for i := range samples {
		samples[i] = int16(amplitude*math.Sin(float64(i)/8) + 20*noise.NormFloat64())
	}
	return samples
}

func pause() []int16 { return sound(400*time.Millisecond, 0) }

func word() []byte { return WAV(slices.Concat(pause(), sound(200*time.Millisecond, 4000), pause())) }

func transcriberAt(t *testing.T, path, language string, handler http.HandlerFunc) Transcriber {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	at := protocol.AudioEndpoint{BaseURL: server.URL + path, Model: "whisper-1"}
	client, err := model.New(protocol.Server{BaseURL: at.BaseURL, Model: at.Model}, key)
	if err != nil {
		t.Fatal(err)
	}
	return Transcriber{client, protocol.DictationSettings{Endpoint: at, Language: language}}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestTheRequest(t *testing.T) {
	for _, tc := range []struct{ address, language, wantPath, wantFields string }{
		{"/v1", "", "/v1/audio/transcriptions", "model=whisper-1&response_format=json"},
		{"/openai/v1", "de", "/openai/v1/audio/transcriptions", "language=de&model=whisper-1&response_format=json"},
		{"/inference", "", "/inference", "language=auto&model=whisper-1&response_format=json"},
		{"/inference", "zh", "/inference", "language=zh&model=whisper-1&response_format=json"},
	} {
		transcriber := transcriberAt(t, tc.address, tc.language, func(w http.ResponseWriter, r *http.Request) {
			file, head, err := r.FormFile("file")
			if err != nil {
				t.Error(err)
				return
			}
			if wav, _ := io.ReadAll(file); !bytes.Equal(wav, word()) || head.Filename != "speech.wav" {
				t.Errorf("got %d bytes in %s", len(wav), head.Filename)
			}
			fields, bearer := url.Values(r.MultipartForm.Value).Encode(), r.Header.Get("Authorization")
			if r.URL.Path != tc.wantPath || fields != tc.wantFields || bearer != "Bearer "+key {
				t.Errorf("%+v: got %s with %s and %s", tc, r.URL.Path, fields, bearer)
			}
			_, _ = io.WriteString(w, `{"text":"Hello."}`)
		})
		if text, err := transcriber.Transcribe(t.Context(), word()); text != "Hello." || err != nil {
			t.Errorf("%+v: got %q, %v", tc, text, err)
		}
	}
}

func TestAnswers(t *testing.T) {
	for body, want := range map[string]string{
		`{"text":"Tidy up.","x_groq":{"id":"1"}}`:                           "Tidy up.",
		`{"segments":[{"start":0,"text":" Tidy up."}],"text":"Tidy up."}`:   "Tidy up.",
		`{"text":" Move the inv\noices,\n then pay.\n [BLANK_AUDIO]\n"}`:    "Move the invoices, then pay.",
		`{"text":"整理下载\n文件夹\n"}`:                                            "整理下载文件夹",
		`{"text":"One paragraph.\n\nAnother (a short one) about [x].\n"}`:   "One paragraph. Another (a short one) about [x].",
		`{"text":"Tidy\udb40\udc41\u200b up a\u200cb"}`:                     "Tidy up a\u200cb",
		`{"text":"Keep\u202e these\u001b <b>words</b>","error":null,"n":1}`: "Keep these <b>words</b>",
	} {
		if text, err := transcriberAt(t, "/v1", "", answering(200, body)).Transcribe(t.Context(), word()); text != want || err != nil {
			t.Errorf("%s: got %q, %v", body, text, err)
		}
	}
}

func TestFailuresAreExplained(t *testing.T) {
	for _, tc := range []struct {
		status     int
		body, want string
		recordings bool // whether the fault is the recording's
	}{
		{200, `{"text":" [BLANK_AUDIO]\n"}`, "No words were recognised", true},
		{200, `{"text":" (wind blowing) *coughs*"}`, "No words were recognised", true},
		{200, `{"error":"failed to read audio data"}`, "failed to read audio data", false},
		{200, `<html>Sign in to the Wi-Fi</html>`, "gives no transcription", false},
		{200, `{"status":"ok"}`, "gives no transcription", false},
		{200, `{"text":"` + strings.Repeat("a", maxAnswer) + `"}`, "too large", false},
		{400, `{"error":{"message":"Language xx is unknown to ` + key + `"}}`, "Language xx is unknown to [key]", false},
		{401, `{"error":{"message":"Incorrect API key"}}`, "did not accept the API key", false},
		{404, `{"detail":"Model 'whisper-1' is not installed locally."}`, "is not installed locally", false},
		{404, `File Not Found`, "/v1/audio/transcriptions, so check the address", false},
		{413, ``, "finds the request too large", false},
		{429, `{"error":{"message":"Slow down"}}`, "too many requests", false},
		{500, `{"error":{"message":"ffmpeg is missing"}}`, "ffmpeg is missing", false},
	} {
		_, err := transcriberAt(t, "/v1", "", answering(tc.status, tc.body)).Transcribe(t.Context(), word())
		if err == nil || !strings.Contains(err.Error(), tc.want) || (protocol.AsError(err).Code == protocol.CodeInvalid) != tc.recordings {
			t.Errorf("%d %.60s: got %v", tc.status, tc.body, err)
		}
	}
}

func TestSpeechFollowsNoRedirectToAnotherServer(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other server was asked") }))
	defer other.Close()
	transcriber := transcriberAt(t, "/v1", "", http.RedirectHandler(other.URL, http.StatusTemporaryRedirect).ServeHTTP)
	if err := transcriber.Test(t.Context()); err == nil || !strings.Contains(err.Error(), "redirects to") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsTheRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	transcriber := transcriberAt(t, "/v1", "", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	})
	if _, err := transcriber.Transcribe(ctx, word()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlySpeechIsSent(t *testing.T) {
	const silent, malformed = "No speech was heard", "not a 16-bit mono WAV"
	zeros := make([]int16, sampleRate)
	stereo := word()
	stereo[22] = 2
	transcriber := transcriberAt(t, "/v1", "", func(http.ResponseWriter, *http.Request) { t.Error("it was sent") })
	for name, tc := range map[string]struct {
		wav  []byte
		want string
	}{
		"muted":               {WAV(zeros), silent},
		"a constant offset":   {WAV(slices.Concat(zeros, slices.Repeat([]int16{900}, sampleRate))), silent},
		"a quiet room":        {WAV(pause()), silent},
		"a hum, after a wait": {WAV(slices.Concat(zeros, sound(time.Second, 2000))), silent},
		"a click":             {WAV(slices.Concat(pause(), sound(60*time.Millisecond, 20000), pause())), silent},
		"a tap":               {WAV(sound(200*time.Millisecond, 4000)), "too short"},
		"too long":            {make([]byte, 10<<20), "five minutes"},
		"nothing":             {nil, malformed},
		"cut off":             {word()[:9000], malformed},
		"stereo":              {stereo, malformed},
	} {
		if _, err := transcriber.Transcribe(t.Context(), tc.wav); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if err := check(WAV(slices.Concat(sound(30*time.Second, 0), sound(200*time.Millisecond, 200)))); err != nil {
		t.Errorf("one soft word after a long wait: %v", err)
	}
}
