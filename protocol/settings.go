package protocol

// An API is the wire format of a model server.
type API string

// The APIs. With auto, OpenAI's own host gets Responses and any other Chat Completions.
const (
	APIAuto      API = "auto"
	APIChat      API = "chat"
	APIResponses API = "responses"
)

// A Server says which model to use, and where. It never holds the key.
type Server struct {
	BaseURL string `json:"base_url"`
	Model   string `json:"model"`
	API     API    `json:"api"`
	// File is a GGUF file that Steward serves itself, in place of an address.
	File string `json:"file,omitempty"`
	// ScreeningModel is a small model on the same server that gives the sidecar a second opinion.
	ScreeningModel string `json:"screening_model,omitempty"`
	// Effort is how hard the model should think. Without it, the server decides.
	Effort Effort `json:"effort,omitempty"`
	// Window is the model's context in tokens. Without it, the server is asked.
	Window int `json:"window,omitempty"`
	// Profile is full unless another is named.
	Profile Profile `json:"profile,omitempty"`
	// Adapters is true when the model's malformed calls are mended.
	Adapters bool `json:"adapters,omitempty"`
}

// An Effort is how much a model reasons before it answers.
type Effort string

// The efforts.
const (
	EffortNone   Effort = "none"
	EffortLow    Effort = "low"
	EffortMedium Effort = "medium"
	EffortHigh   Effort = "high"
)

// A Profile says which tools a model is offered.
type Profile string

// The profiles. The smaller ones keep the prompt short, for small models.
const (
	ProfileFull  Profile = "full"
	ProfileSix   Profile = "six"
	ProfileShell Profile = "shell"
)

// Small reports whether the profile is one of the two for small models.
func (p Profile) Small() bool { return p == ProfileSix || p == ProfileShell }

// A Connection is a server with its key, on the way to the host. It never travels back.
type Connection struct {
	Server Server `json:"server"`
	// Key may be left out, to keep the one that is stored for this address.
	Key string `json:"key,omitempty"`
}

// A Fallback is a server to turn to when those before it fail.
type Fallback struct {
	Server Server `json:"server"`
	// AllowCloud is true when the user lets it take over from a local model, even if it is in the cloud.
	AllowCloud bool `json:"allow_cloud,omitempty"`
	// Key is set only on the way to the host, and may be left out as that of a [Connection] may.
	Key string `json:"key,omitempty"`
}

// ModelSwitched is a task turning to the next of its fallbacks.
type ModelSwitched struct {
	Model string `json:"model"`
	Host  string `json:"host"`
	// Cause says how the model before it failed.
	Cause string `json:"cause"`
}

func (ModelSwitched) Type() string { return "model_switched" }

// A Preset is a well-known model server.
type Preset struct {
	Name    string `json:"name"`
	BaseURL string `json:"base_url"`
	// Local is true for a program on this computer, at its usual port.
	Local bool `json:"local,omitempty"`
}

// A LocalServer is a model server that answered on this machine.
type LocalServer struct {
	Name    string   `json:"name"`
	BaseURL string   `json:"base_url"`
	Models  []string `json:"models"`
}

// A Theme is the window's colour scheme.
type Theme string

// The themes.
const (
	ThemeSystem Theme = "system"
	ThemeLight  Theme = "light"
	ThemeDark   Theme = "dark"
)

// A Language is that of the window, and of what the host writes for it.
type Language string

// The languages.
const (
	LanguageSystem  Language = "system"
	LanguageEnglish Language = "en"
	LanguageChinese Language = "zh-CN"
)

// Preferences are the settings that need no check against the outside world.
type Preferences struct {
	// Mode is ask, read_only or auto.
	Mode  Mode  `json:"mode"`
	Theme Theme `json:"theme"`
	// Language is the system's unless another is named.
	Language Language `json:"language,omitempty"`
	// CardSeconds is how long a visible card waits for its answer.
	CardSeconds int    `json:"card_seconds"`
	Budget      Budget `json:"budget"`
	Caps        Caps   `json:"caps,omitzero"`
	// HideThinking and HideFollowUps keep the model's reasoning, and suggested follow-ups, off the screen.
	HideThinking  bool `json:"hide_thinking,omitempty"`
	HideFollowUps bool `json:"hide_follow_ups,omitempty"`
	// Welcomed is true once the first-run screens were passed.
	Welcomed bool `json:"welcomed"`
}

// A KeyStore is where the API key is kept.
type KeyStore string

// The key stores.
const (
	KeyNone        KeyStore = "none"
	KeyKeyring     KeyStore = "keyring"
	KeyFile        KeyStore = "file"
	KeyEnvironment KeyStore = "environment"
)

// Setup is the state of the settings, as the window shows them.
type Setup struct {
	Version     string      `json:"version"`
	Preferences Preferences `json:"preferences"`
	Server      Server      `json:"server"`
	KeyStore    KeyStore    `json:"key_store"`
	Fallbacks   []Fallback  `json:"fallbacks,omitempty"`
	Presets     []Preset    `json:"presets,omitempty"`
	Vision      Vision      `json:"vision,omitzero"`
	// Earlier are the models that Server was before, the latest first.
	Earlier []Server `json:"earlier,omitempty"`
	// Assistants are all but the default one.
	Assistants []Assistant `json:"assistants,omitempty"`
	// Language is the one in use, and so never "system".
	Language Language `json:"language,omitempty"`
	// FromEnvironment is true when variables or a script override the stored server.
	FromEnvironment bool `json:"from_environment"`
	// Ready is true when there is a model, or a script, to ask.
	Ready bool `json:"ready"`
	// Home is the user's home folder, for showing paths shortly.
	Home string `json:"home"`
	// Workspace is the base of relative paths.
	Workspace string `json:"workspace"`
	// Folders are the ones that the user granted.
	Folders []string `json:"folders"`
	// LocalOnly are the folders that never leave this PC.
	LocalOnly []LocalOnlyFolder `json:"local_only,omitempty"`
	// Suggested are those of Downloads, Documents and Desktop that exist.
	Suggested []string `json:"suggested"`
	// ReadAloud is true when every answer is read as it comes.
	ReadAloud bool `json:"read_aloud,omitempty"`
}
