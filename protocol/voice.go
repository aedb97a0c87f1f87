package protocol

// An AudioEndpoint is an OpenAI-compatible server for sound. Without an address there is none.
type AudioEndpoint struct {
	BaseURL string `json:"base_url"`
	// Model may be empty, for a server that has only one.
	Model string `json:"model"`
	// Key is set only on the way to the host, and may be left out to keep the one that is stored for this address.
	Key string `json:"key,omitempty"`
}

// DictationSettings say what turns the user's speech into text.
type DictationSettings struct {
	Endpoint AudioEndpoint `json:"endpoint"`
	// Language is an ISO 639 code. Without it, the server tells the language by ear.
	Language string `json:"language,omitempty"`
}

// SpeechSettings say what reads answers aloud. Without an endpoint, that is the system's voice.
type SpeechSettings struct {
	Endpoint AudioEndpoint `json:"endpoint"`
	Voice    string        `json:"voice,omitempty"`
	// Speed is from 0.25 to 4. Zero is the usual speed.
	Speed float64 `json:"speed,omitempty"`
}

// VoiceSetup is the state of the settings for dictating and reading aloud.
type VoiceSetup struct {
	Dictation DictationSettings `json:"dictation"`
	Speech    SpeechSettings    `json:"speech"`
	// ReadAloud is true when every answer is read as it comes.
	ReadAloud bool `json:"read_aloud"`
	// DictationHost and SpeechHost are there for an endpoint that is set up.
	DictationHost *AudioHost `json:"dictation_host,omitempty"`
	SpeechHost    *AudioHost `json:"speech_host,omitempty"`
	// DictationPresets are well-known endpoints, those of the user's own model servers first.
	DictationPresets []AudioPreset `json:"dictation_presets"`
}

// An AudioHost is the party behind an [AudioEndpoint].
type AudioHost struct {
	Name     string   `json:"name"`
	OnThisPC bool     `json:"on_this_pc"`
	KeyStore KeyStore `json:"key_store"`
}

// An AudioPreset is a well-known endpoint.
type AudioPreset struct {
	Name     string        `json:"name"`
	Endpoint AudioEndpoint `json:"endpoint"`
	// InUse is true when one of the user's chat models is on that server, whose key then serves here too.
	InUse bool `json:"in_use,omitempty"`
}

// A Recording is what the user said while they held the microphone on. It is never stored.
type Recording struct {
	// ID is the window's name for it, by which its transcription can be cancelled.
	ID string `json:"id"`
	// Conversation is where it was spoken, or empty in a new one.
	Conversation string `json:"conversation,omitempty"`
	// WAV is 16-bit mono sound at 16 kHz.
	WAV []byte `json:"wav"`
}
