package config

import (
	"cmp"
	"regexp"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// The bounds of the speed of speech, which are those of OpenAI's API.
const minSpeed, maxSpeed = 0.25, 4

// languageTag finds the language in a tag such as en, pt-BR or zh_CN. Servers take no region.
var languageTag = regexp.MustCompile(`^([a-z]{2,3})(?:[-_][a-z0-9]+)*$`)

// Voice holds the choices for dictating and reading aloud.
type Voice struct {
	Dictation protocol.DictationSettings `json:"dictation,omitzero"`
	Speech    protocol.SpeechSettings    `json:"speech,omitzero"`
	ReadAloud bool                       `json:"read_aloud,omitempty"`
}

// Tidied returns the choices as they would be stored, and so without keys, or names the first that is wrong.
func (v Voice) Tidied() (Voice, error) {
	err := v.normalize()
	return v, err
}

func (v *Voice) normalize() error {
	v.Speech.Voice = strings.TrimSpace(v.Speech.Voice)
	if speed := v.Speech.Speed; speed != 0 && (speed < minSpeed || speed > maxSpeed) {
		return i18n.New("the speed of speech must be from 0.25 to 4")
	}
	switch language := strings.ToLower(strings.TrimSpace(v.Dictation.Language)); {
	case language == "" || language == "auto":
		v.Dictation.Language = ""
	case languageTag.MatchString(language):
		v.Dictation.Language = languageTag.FindStringSubmatch(language)[1]
	default:
		return i18n.New("the spoken language must be a code such as en, de or zh")
	}
	return cmp.Or(normalizeAudioEndpoint(&v.Dictation.Endpoint), normalizeAudioEndpoint(&v.Speech.Endpoint))
}

// normalizeAudioEndpoint also takes the whole address of a request, as it is copied from a server's docs.
func normalizeAudioEndpoint(at *protocol.AudioEndpoint) error {
	address := strings.TrimRight(strings.TrimSpace(at.BaseURL), "/")
	if address == "" {
		*at = protocol.AudioEndpoint{}
		return nil
	}
	if _, ok := origin(address); !ok {
		return i18n.New("the endpoint's address must begin with http:// or https:// and hold no password or query")
	}
	for _, path := range []string{"/audio/transcriptions", "/audio/speech"} {
		address = strings.TrimSuffix(address, path)
	}
	*at = protocol.AudioEndpoint{BaseURL: address, Model: strings.TrimSpace(at.Model)}
	return nil
}

func (v Voice) uses(baseURL string) bool {
	return sameOrigin(baseURL, v.Dictation.Endpoint.BaseURL) || sameOrigin(baseURL, v.Speech.Endpoint.BaseURL)
}

// AudioKey returns the key for an endpoint: its own if it comes with one, or the chat model's
// if that is on the same server, or else the one that is stored for that server.
func AudioKey(home string, s Settings, at protocol.AudioEndpoint) (string, protocol.KeyStore, error) {
	if key := strings.TrimSpace(at.Key); key != "" || at.BaseURL == "" {
		return key, protocol.KeyNone, nil
	}
	// A fault of the chat model is not this endpoint's.
	if active, _ := ActiveServer(home, s); active.Key != "" && sameOrigin(at.BaseURL, active.Server.BaseURL) {
		return active.Key, active.KeyStore, nil
	}
	return Key(home, at.BaseURL)
}

// HasModelAt reports whether the chat model in force, or one that is saved, is on the server at baseURL.
func (a Active) HasModelAt(s Settings, baseURL string) bool {
	for _, server := range a.Servers(s) {
		if sameOrigin(baseURL, server.BaseURL) {
			return true
		}
	}
	return false
}
