package engine

import (
	"cmp"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/voice"
	"steward/protocol"
)

// VoiceSetup returns the settings for dictating and reading aloud. It contacts no server.
func (e *Engine) VoiceSetup() (protocol.VoiceSetup, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.VoiceSetup{}, err
	}
	active, _ := e.activeServer(settings) // a fault of the chat model must not keep this page from opening
	chosen := settings.Voice
	return protocol.VoiceSetup{
		Dictation: chosen.Dictation, DictationHost: e.audioHost(settings, chosen.Dictation.Endpoint),
		Speech: chosen.Speech, SpeechHost: e.audioHost(settings, chosen.Speech.Endpoint), ReadAloud: chosen.ReadAloud,
		DictationPresets: voice.Presets(func(baseURL string) bool { return active.HasModelAt(settings, baseURL) }),
	}, nil
}

// SaveDictation stores what transcribes and, if one is given, its key.
func (e *Engine) SaveDictation(dictation protocol.DictationSettings) (protocol.VoiceSetup, error) {
	return e.updateVoice(dictation.Endpoint, func(v *config.Voice) { v.Dictation = dictation })
}

// SaveSpeech stores what reads aloud and, if one is given, its key.
func (e *Engine) SaveSpeech(speech protocol.SpeechSettings) (protocol.VoiceSetup, error) {
	return e.updateVoice(speech.Endpoint, func(v *config.Voice) { v.Speech = speech })
}

// updateVoice stores the key of the endpoint that change brings, and forgets that of a server which nothing uses any more.
func (e *Engine) updateVoice(brought protocol.AudioEndpoint, change func(*config.Voice)) (protocol.VoiceSetup, error) {
	var trial config.Voice
	change(&trial)
	tidied, err := trial.Tidied()
	if err != nil {
		return protocol.VoiceSetup{}, asSentence(protocol.CodeInvalid, err)
	}
	if address := cmp.Or(tidied.Dictation.Endpoint.BaseURL, tidied.Speech.Endpoint.BaseURL); address != "" {
		if err := e.admit(protocol.Connection{Server: protocol.Server{BaseURL: address}, Key: brought.Key}); err != nil {
			return protocol.VoiceSetup{}, err
		}
	}
	var before config.Voice
	after, err := config.Update(e.home, func(s *config.Settings) error {
		before = s.Voice
		change(&s.Voice)
		return nil
	})
	for _, old := range []string{before.Dictation.Endpoint.BaseURL, before.Speech.Endpoint.BaseURL} {
		if err == nil && old != "" && !after.Knows(old) {
			_, err = config.SaveKey(e.home, old, "")
		}
	}
	if err != nil {
		return protocol.VoiceSetup{}, err
	}
	return e.VoiceSetup()
}

// audioClient returns a client for an endpoint, which need not be stored, with the key of that server and of no other.
func (e *Engine) audioClient(settings config.Settings, at protocol.AudioEndpoint) (*model.Client, error) {
	key, _, err := config.AudioKey(e.home, settings, at)
	if err != nil {
		return nil, err
	}
	return model.New(protocol.Server{BaseURL: at.BaseURL, Model: at.Model}, key)
}

// audioHost returns nil if there is no endpoint.
func (e *Engine) audioHost(settings config.Settings, at protocol.AudioEndpoint) *protocol.AudioHost {
	if at.BaseURL == "" {
		return nil
	}
	_, store, _ := config.AudioKey(e.home, settings, at) // a locked keyring is reported when the key is needed
	server := protocol.Server{BaseURL: at.BaseURL}
	return &protocol.AudioHost{Name: hostOf(server), OnThisPC: model.IsLoopback(at.BaseURL), KeyStore: store}
}

// voiceKeys returns the keys of both endpoints, which no task may show.
func (e *Engine) voiceKeys(settings config.Settings) (keys []string) {
	for _, at := range []protocol.AudioEndpoint{settings.Voice.Dictation.Endpoint, settings.Voice.Speech.Endpoint} {
		if key, _, _ := config.AudioKey(e.home, settings, at); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// voiceSends says what goes to the endpoints that are not on this PC.
func (e *Engine) voiceSends() (sentences []string) {
	settings, _ := config.Load(e.home) // with settings that cannot be read, nothing is sent
	elsewhere := func(at protocol.AudioEndpoint) string {
		if model.IsLoopback(at.BaseURL) {
			return ""
		}
		return hostOf(protocol.Server{BaseURL: at.BaseURL})
	}
	if host := elsewhere(settings.Voice.Dictation.Endpoint); host != "" {
		sentences = append(sentences, i18n.Sprintf("What you say while you hold the microphone on goes to %s, which transcribes it.", host))
	}
	if host := elsewhere(settings.Voice.Speech.Endpoint); host != "" {
		sentences = append(sentences, i18n.Sprintf("The text of answers that are read aloud goes to %s, which speaks it.", host))
	}
	return sentences
}
