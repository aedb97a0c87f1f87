package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/policy"
	"steward/internal/speech"
	"steward/internal/task"
	"steward/protocol"
)

// maxSpeechBytes bounds the audio of one sentence, which is about a megabyte at most.
const maxSpeechBytes = 32 << 20

func (e *Engine) speakers(chosen protocol.SpeechSettings) speech.Speakers {
	if e.options.Speakers != nil {
		return *e.options.Speakers
	}
	return speech.System(cmp.Or(chosen.Speed, 1))
}

// voiceOf returns the voice that chosen names, which need not be stored.
func (e *Engine) voiceOf(settings config.Settings, chosen protocol.SpeechSettings) speech.Voice {
	if chosen.Endpoint.BaseURL == "" {
		return e.speakers(chosen).Voice
	}
	return e.speakers(chosen).Playing(e.synthesiser(settings, chosen))
}

func (e *Engine) synthesiser(settings config.Settings, chosen protocol.SpeechSettings) func(context.Context, string) ([]byte, error) {
	connect := sync.OnceValues(func() (*model.Client, error) { return e.audioClient(settings, chosen.Endpoint) })
	return func(ctx context.Context, text string) ([]byte, error) {
		client, clientErr := connect()
		body, bodyErr := json.Marshal(struct {
			Model  string  `json:"model,omitempty"`
			Voice  string  `json:"voice,omitempty"`
			Speed  float64 `json:"speed,omitempty"`
			Input  string  `json:"input"`
			Format string  `json:"response_format"`
		}{chosen.Endpoint.Model, chosen.Voice, chosen.Speed, text, "wav"})
		if clientErr != nil || bodyErr != nil {
			return nil, cmp.Or(clientErr, bodyErr)
		}
		return client.Audio(ctx, model.AudioRequest{Path: "/audio/speech", ContentType: "application/json", Body: body, MaxAnswer: maxSpeechBytes})
	}
}

// voiceFor returns the user's voice, but the system's for each sentence that may not go to it.
// A conversation can come to stay on this PC in the middle of a task.
func (e *Engine) voiceFor(t *task.Task, settings config.Settings) speech.Voice {
	keeper := e.keeperOf(settings)
	keeper.task = t
	chosen := e.voiceOf(settings, settings.Voice.Speech)
	return func(ctx context.Context, sentence speech.Sentence) (speech.Sound, error) {
		sound, err := chosen(model.WithGate(ctx, keeper.gate), sentence)
		if !errors.Is(err, model.ErrLocalOnly) {
			return sound, err
		}
		if e.speaker.firstLocal(t.Conversation) {
			e.speaker.tell(protocol.Speech{Speaking: true, Task: t.ID, Notice: i18n.Sprintf(
				"This conversation never leaves this PC, so the system's voice reads it instead of %s.",
				hostOf(protocol.Server{BaseURL: settings.Voice.Speech.Endpoint.BaseURL}))})
		}
		return e.speakers(settings.Voice.Speech).Voice(ctx, sentence)
	}
}

func (s *speaker) firstLocal(conversation string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	first := s.toldLocal != conversation
	s.toldLocal = conversation
	return first
}

// redactor returns what takes the known keys out of a text. It asks the keyring only once there is a text.
func (e *Engine) redactor(settings config.Settings) func(string) string {
	keys := sync.OnceValue(func() []string {
		active, _ := e.activeServer(settings) // a key that cannot be read was not used either
		search, _ := e.webSearch(settings)
		return slices.Concat(e.librarySecrets(), e.keys(active, settings), e.voiceKeys(settings), config.SearchKeys(), []string{search.Key})
	})
	return func(text string) string { return policy.RedactKeys(text, keys()) }
}

// TestSpeech says a sentence in a voice, which need not be stored, and returns when it has been heard or stopped.
func (e *Engine) TestSpeech(chosen protocol.SpeechSettings) error {
	settings, err := config.Load(e.home)
	if err != nil {
		return err
	}
	tidied, err := config.Voice{Speech: chosen}.Tidied()
	if err != nil {
		return asSentence(protocol.CodeInvalid, err)
	}
	tidied.Speech.Endpoint.Key = chosen.Endpoint.Key
	reader := speech.Reader{Voice: e.voiceOf(settings, tidied.Speech), Redact: e.redactor(settings), Busy: func(bool) {}}
	e.speaker.mu.Lock()
	test := e.inTurn("", func(ctx context.Context) {
		err = reader.Read(ctx, i18n.Text("This is how Steward reads an answer aloud."))
	})
	e.speaker.mu.Unlock()
	<-test.ended
	return setupError(err)
}

// trySpeech makes no sound. Having no voice is a fault only for a user who has every answer read.
func (e *Engine) trySpeech(ctx context.Context) (string, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return "", err
	}
	chosen := settings.Voice.Speech
	if chosen.Endpoint.BaseURL != "" {
		if _, err := e.voiceOf(settings, chosen)(ctx, speech.Sentence{Text: "Test.", Language: "en"}); err != nil {
			return "", err
		}
		return hostOf(protocol.Server{BaseURL: chosen.Endpoint.BaseURL}) + " turned a word into sound.", speech.CanPlay()
	}
	name, err := speech.SystemVoice()
	if err != nil && !settings.Voice.ReadAloud {
		return "", unused("It is switched off. " + err.Error())
	}
	return fmt.Sprintf("The system's voice is %s.", name), err
}
