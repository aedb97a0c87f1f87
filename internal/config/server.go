package config

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// The bounds of a context window, in tokens.
const minWindow, maxWindow = 1000, 100_000_000

const maxFallbacks, maxEarlier = 8, 20

// What each of a server's settings may be.
const (
	apiChoices     i18n.Message = "auto, chat or responses"
	effortChoices  i18n.Message = "none, low, medium or high"
	profileChoices i18n.Message = "full, six or shell"
	windowChoices  i18n.Message = "a number of tokens from 1000 to 100000000"
)

// normalizeServer tidies what has only one meaning, and names the first setting that is wrong.
func normalizeServer(s *protocol.Server) error {
	s.BaseURL = strings.TrimSpace(s.BaseURL)
	s.Model = strings.TrimSpace(s.Model)
	if s.BaseURL != "" {
		s.File = ""
	}
	s.API = cmp.Or(s.API, protocol.APIAuto)
	apis := []protocol.API{protocol.APIAuto, protocol.APIChat, protocol.APIResponses}
	efforts := []protocol.Effort{"", protocol.EffortNone, protocol.EffortLow, protocol.EffortMedium, protocol.EffortHigh}
	profiles := []protocol.Profile{"", protocol.ProfileFull, protocol.ProfileSix, protocol.ProfileShell}
	_, isAddress := origin(s.BaseURL)
	switch {
	case !slices.Contains(apis, s.API):
		return i18n.Errorf("the API must be %s", apiChoices)
	case !slices.Contains(efforts, s.Effort):
		return i18n.Errorf("the reasoning effort must be %s", effortChoices)
	case !slices.Contains(profiles, s.Profile):
		return i18n.Errorf("the profile must be %s", profileChoices)
	case s.Window != 0 && (s.Window < minWindow || s.Window > maxWindow):
		return i18n.Errorf("the context window must be %s", windowChoices)
	case s.File != "" && !filepath.IsAbs(s.File):
		return i18n.New("the model file must be given by its full path")
	case s.BaseURL != "" && !isAddress:
		return i18n.New("the model server's address must begin with http:// or https:// and hold no password or query")
	}
	return nil
}

// Use makes server the model in use. The one before it is kept with its tuning, to switch back to.
func (s *Settings) Use(server protocol.Server) {
	if before := s.Server; before.Model != "" || before.File != "" {
		s.Earlier = slices.Insert(s.Earlier, 0, before)
	}
	s.Server = server
	s.Forget(server)
	if len(s.Earlier) > maxEarlier {
		at := s.leastMissed()
		s.Earlier = slices.Delete(s.Earlier, at, at+1)
	}
}

// leastMissed returns the oldest of the earlier models that is not the last on its server, which an
// assistant may need, or else the oldest.
func (s *Settings) leastMissed() int {
	for at, old := range slices.Backward(s.Earlier) {
		if old.BaseURL != "" && slices.ContainsFunc(s.Earlier[:at], func(newer protocol.Server) bool { return newer.BaseURL == old.BaseURL }) {
			return at
		}
	}
	return len(s.Earlier) - 1
}

// Knows reports whether any saved model takes the key of the server at baseURL.
func (s *Settings) Knows(baseURL string) bool {
	return sameOrigin(baseURL, s.SearchModels.BaseURL) || s.Voice.uses(baseURL) ||
		slices.ContainsFunc(Active{}.Servers(*s), func(saved protocol.Server) bool { return sameOrigin(baseURL, saved.BaseURL) })
}

// Forget drops a model from the earlier ones.
func (s *Settings) Forget(server protocol.Server) {
	_ = normalizeServer(&server) // a wrong one matches none
	s.Earlier = slices.DeleteFunc(s.Earlier, func(other protocol.Server) bool {
		return other.File == server.File && (other.File != "" || other.BaseURL == server.BaseURL && other.Model == server.Model)
	})
}

// Servers returns every server that the user has saved, beginning with the active one. Some may be blank.
func (a Active) Servers(s Settings) []protocol.Server {
	servers := []protocol.Server{a.Server, s.Server}
	for _, fallback := range s.Fallbacks {
		servers = append(servers, fallback.Server)
	}
	return append(append(servers, s.Earlier...), a.Describer(s))
}

func normalizeFallbacks(fallbacks []protocol.Fallback) error {
	if len(fallbacks) > maxFallbacks {
		return i18n.Errorf("there may be at most %d fallbacks", maxFallbacks)
	}
	for i := range fallbacks {
		fallback := &fallbacks[i]
		fallback.Key = "" // it is kept with the other keys
		if err := normalizeServer(&fallback.Server); err != nil {
			return i18n.Errorf("for fallback %d %w", i+1, err)
		}
		if server := fallback.Server; server.File == "" && (server.BaseURL == "" || server.Model == "") {
			return i18n.Errorf("fallback %d needs an address and a model", i+1)
		}
	}
	return nil
}

// serverVariables override the settings of a server that have few values. Each gets its value in lower case.
var serverVariables = []struct {
	name    string
	choices i18n.Message
	set     func(s *protocol.Server, value string) error
}{
	{"STEWARD_API", apiChoices, func(s *protocol.Server, value string) error {
		s.API = protocol.API(value)
		return nil
	}},
	{"STEWARD_EFFORT", effortChoices, func(s *protocol.Server, value string) error {
		s.Effort = protocol.Effort(value)
		return nil
	}},
	{"STEWARD_PROFILE", profileChoices, func(s *protocol.Server, value string) error {
		s.Profile = protocol.Profile(value)
		return nil
	}},
	{"STEWARD_WINDOW", windowChoices, func(s *protocol.Server, value string) (err error) {
		s.Window, err = strconv.Atoi(value)
		return err
	}},
	{"STEWARD_ADAPTERS", "on or off", func(s *protocol.Server, value string) (err error) {
		s.Adapters, err = strconv.ParseBool(cmp.Or(map[string]string{"on": "1", "yes": "1", "off": "0", "no": "0"}[value], value))
		return err
	}},
}

func getenv(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// Tuned returns a server as STEWARD_PROFILE and its like would have it, if it were the active one.
func Tuned(server protocol.Server) (protocol.Server, error) {
	err := override(&server)
	return server, err
}

// override lays [serverVariables] over a valid server, and names the first that is wrong.
func override(server *protocol.Server) error {
	server.API = cmp.Or(server.API, protocol.APIAuto)
	for _, variable := range serverVariables {
		value := getenv(variable.name)
		if value != "" && (variable.set(server, strings.ToLower(value)) != nil || normalizeServer(server) != nil) {
			return protocol.Errorf(protocol.CodeSetup, "%s is %q, so change it to %s.", variable.name, value, variable.choices)
		}
	}
	return nil
}
