package config

import (
	"cmp"
	"path/filepath"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

const (
	settingsName   = "settings.json"
	maxCardSeconds = 24 * 60 * 60
)

var languages = []protocol.Language{"", protocol.LanguageSystem, protocol.LanguageEnglish, protocol.LanguageChinese}

// Settings are the user's stored choices. They never hold a key.
type Settings struct {
	Preferences protocol.Preferences `json:"preferences"`
	Server      protocol.Server      `json:"server"`
	// Fallbacks are tried in order when the server fails.
	Fallbacks []protocol.Fallback `json:"fallbacks,omitempty"`
	Vision    protocol.Vision     `json:"vision,omitzero"`
	Prices    []Price             `json:"prices,omitempty"`
	// SearchModels are the English ones while they are zero.
	SearchModels protocol.SearchModels `json:"search_models,omitzero"`
	// SharedLibrary is the URL of the database that holds the index, if that is not on this computer.
	SharedLibrary string `json:"shared_library,omitempty"`
	// Earlier are the models that Server was before, the latest first.
	Earlier []protocol.Server `json:"earlier_servers,omitempty"`
	// ToolsOff names the capabilities that the user switched off. One that is not there at present stays off.
	ToolsOff []string `json:"tools_off,omitempty"`
	// MemoryOff is true while no fact is noted, and none reaches a model.
	MemoryOff bool `json:"memory_off,omitempty"`
	// CommandRules are the user's own, beside the built-in ones.
	CommandRules []protocol.CommandRule `json:"command_rules,omitempty"`
	// SkillsOff names the skills that the user switched off.
	SkillsOff []string `json:"skills_off,omitempty"`
	// Trusted are the real paths of the folders whose own skills and instructions are used.
	Trusted []string `json:"trusted_folders,omitempty"`
	// WebSearch is the environment's to choose while it is zero.
	WebSearch protocol.WebSearch `json:"web_search,omitzero"`
	// AllowedHosts are the private addresses that tasks may reach, each as HOST:PORT.
	AllowedHosts []string `json:"allowed_hosts,omitempty"`
	// Browser is Steward's own while it is zero.
	Browser protocol.BrowserSettings `json:"browser,omitzero"`
	// Voice has no endpoint, and reads nothing aloud, while it is zero.
	Voice      Voice      `json:"voice,omitzero"`
	Background Background `json:"background,omitzero"`
	// LocalOnly are the folders that never leave this PC.
	LocalOnly []Mark `json:"local_only_folders,omitempty"`
	// Folders are the granted ones, as absolute paths.
	Folders []string `json:"folders"`
}

type settingsFile struct {
	header
	Settings
}

func defaults() Settings {
	return Settings{
		Preferences: protocol.Preferences{
			Mode:        protocol.ModeAsk,
			Theme:       protocol.ThemeSystem,
			CardSeconds: 300,
			Budget:      protocol.Budget{Calls: 200, Tokens: 2_000_000},
		},
		Server: protocol.Server{API: protocol.APIAuto},
	}
}

// Load returns the settings in home, with defaults for whatever is absent.
func Load(home string) (Settings, error) {
	defer Hold(home)()
	return load(home)
}

func load(home string) (Settings, error) {
	path := filepath.Join(home, settingsName)
	file := settingsFile{Settings: defaults()}
	if err := readFile(path, &file); err != nil {
		return Settings{}, err
	}
	if err := file.normalize(); err != nil {
		return Settings{}, protocol.Errorf(protocol.CodeSetup, "In %s, %v, so correct it, or delete the file to start afresh.", path, err)
	}
	return file.Settings, nil
}

// Update applies change to the stored settings and returns the result. Nothing is written
// if they cannot be loaded, if change fails, or if it leaves them invalid.
// It holds a lock meanwhile, so change must not read or write the settings or keys itself.
func Update(home string, change func(*Settings) error) (Settings, error) {
	held, err := lock(home)
	if err != nil {
		return Settings{}, err
	}
	defer held.Close()
	settings, err := load(home)
	if err != nil {
		return Settings{}, err
	}
	if err := change(&settings); err != nil {
		return Settings{}, err
	}
	if err := settings.normalize(); err != nil {
		return Settings{}, protocol.Errorf(protocol.CodeInvalid, "The settings were not changed, because %v.", err)
	}
	if err := writeFile(filepath.Join(home, settingsName), settingsFile{header{formatVersion}, settings}); err != nil {
		return Settings{}, err
	}
	return settings, nil
}

// normalize tidies what has only one meaning, and names the first setting that is wrong.
func (s *Settings) normalize() error {
	folders := []string{}
	for _, folder := range s.Folders {
		if !filepath.IsAbs(folder) {
			return i18n.Errorf("the folder %q must be given by its full path", folder)
		}
		if folder = filepath.Clean(folder); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	s.Folders = folders

	p := s.Preferences
	switch {
	case p.Mode != protocol.ModeAsk && p.Mode != protocol.ModeReadOnly && p.Mode != protocol.ModeAuto:
		return i18n.New("the mode must be ask, read_only or auto")
	case p.Theme != protocol.ThemeSystem && p.Theme != protocol.ThemeLight && p.Theme != protocol.ThemeDark:
		return i18n.New("the theme must be system, light or dark")
	case !slices.Contains(languages, p.Language):
		return i18n.New("the language must be system, en or zh-CN")
	case p.CardSeconds < 1 || p.CardSeconds > maxCardSeconds:
		return i18n.New("a card must wait between one second and one day")
	case p.Budget.Calls < 1 || p.Budget.Tokens < 1:
		return i18n.New("the budget must allow at least one call and one token")
	}
	return cmp.Or(normalizeMarks(s.LocalOnly), normalizeServer(&s.Server), normalizeFallbacks(s.Fallbacks), normalizeVision(s.Vision), s.Voice.normalize(),
		normalizeSearchModels(&s.SearchModels), normalizeSharedLibrary(&s.SharedLibrary), normalizeWebSearch(&s.WebSearch), checkSpending(p.Caps, s.Prices))
}
