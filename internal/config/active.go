package config

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"steward/protocol"
)

const (
	openAIBaseURL = "https://api.openai.com/v1"
	keyVariable   = "OPENAI_API_KEY"
)

// Active is the model server in force, with its key.
type Active struct {
	// Server has neither BaseURL nor File when none is set up.
	Server   protocol.Server
	Key      string `json:"-"`
	KeyStore protocol.KeyStore
	// FromEnvironment is true when a variable overrides any of what is stored.
	FromEnvironment bool
}

// ActiveServer lays the environment over the stored server, and finds the key.
//
// OPENAI_API_KEY goes only to OPENAI_BASE_URL or to OpenAI: many people have it set for
// other programs, and it must not reach another server that they chose in Steward.
//
// If only the stored key cannot be read, the error comes with the rest of the result.
func ActiveServer(home string, s Settings) (Active, error) {
	baseURL, key := getenv("OPENAI_BASE_URL"), environmentKey()
	if baseURL == "" && key != "" {
		if s.Server.BaseURL == "" && s.Server.File == "" {
			baseURL = openAIBaseURL
		} else if !sameOrigin(s.Server.BaseURL, openAIBaseURL) {
			key = ""
		}
	}

	server := s.Server
	if baseURL != "" {
		if _, ok := origin(baseURL); !ok {
			return Active{KeyStore: protocol.KeyNone}, protocol.Errorf(protocol.CodeSetup,
				"OPENAI_BASE_URL is not a plain web address, so write it like http://localhost:11434/v1, with no password or query.")
		}
		if !sameOrigin(baseURL, server.BaseURL) {
			server = protocol.Server{} // the stored models are another server's
		}
		server.BaseURL = baseURL
	}
	server.Model = cmp.Or(getenv("OPENAI_MODEL"), server.Model)
	server.ScreeningModel = cmp.Or(getenv("STEWARD_SCREENING_MODEL"), server.ScreeningModel)
	stored := s.Server
	stored.API = cmp.Or(stored.API, protocol.APIAuto)
	if err := override(&server); err != nil {
		return Active{KeyStore: protocol.KeyNone}, err
	}

	active := Active{Server: server, KeyStore: protocol.KeyNone, FromEnvironment: baseURL != "" || key != "" || server != stored}
	var err error
	if key != "" {
		active.Key, active.KeyStore = key, protocol.KeyEnvironment
	} else if server.BaseURL != "" {
		active.Key, active.KeyStore, err = Key(home, server.BaseURL)
	}
	return active, err
}

// With returns another server in the place of the active one, with the key that is its own.
func (a Active) With(home string, server protocol.Server) (_ Active, err error) {
	if !sameOrigin(server.BaseURL, a.Server.BaseURL) {
		if a.Key, a.KeyStore = "", protocol.KeyNone; server.BaseURL != "" {
			a.Key, a.KeyStore, err = Key(home, server.BaseURL)
		}
	}
	a.Server, a.FromEnvironment = server, true
	return a, err
}

// KeyFor returns the key for another model: the active one on the same server, or else a stored one.
func (a Active) KeyFor(home, baseURL string) (string, error) {
	if sameOrigin(baseURL, a.Server.BaseURL) {
		return a.Key, nil
	}
	key, _, err := Key(home, baseURL)
	return key, err
}

// These are the values that the secret variables had in the environment.
var withdrawnKey, withdrawnLibrary, withdrawnTavily, withdrawnBrave atomic.Pointer[string]

// secretVariables may hold a key or a password.
func secretVariables() map[string]*atomic.Pointer[string] {
	return map[string]*atomic.Pointer[string]{
		keyVariable: &withdrawnKey, libraryVariable: &withdrawnLibrary, tavilyKeyVariable: &withdrawnTavily, braveKeyVariable: &withdrawnBrave,
	}
}

// WithdrawKey takes the keys and the shared library's address out of the environment, and keeps them for Steward alone.
// It is for programs that the system starts on Steward's behalf, which cannot be handed [Environ].
func WithdrawKey() {
	for name, withdrawn := range secretVariables() {
		if value := getenv(name); value != "" {
			withdrawn.Store(&value)
			_ = os.Unsetenv(name) // it fails only for a malformed name
		}
	}
}

func environmentKey() string { return secretVariable(keyVariable) }

func secretVariable(name string) string {
	value := getenv(name)
	if withdrawn := secretVariables()[name]; value == "" && withdrawn != nil && withdrawn.Load() != nil {
		return *withdrawn.Load()
	}
	return value
}

// Environ returns the environment without the secrets, for a program that Steward starts.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return secretVariables()[strings.ToUpper(name)] != nil // as Windows compares them
	})
}

func sameOrigin(a, b string) bool {
	first, ok := origin(a)
	second, _ := origin(b)
	return ok && first == second
}
