package engine

import (
	"cmp"
	"os"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/protocol"
)

// Setup returns the state of the settings.
func (e *Engine) Setup() (protocol.Setup, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.Setup{}, err
	}
	// A locked keyring must not keep the settings from opening. A task reports it.
	active, _ := e.activeServer(settings)
	assistants, _ := e.Assistants() // likewise
	home, _ := os.UserHomeDir()
	setup := protocol.Setup{
		Version: Version, Preferences: settings.Preferences,
		Server: active.Server, KeyStore: cmp.Or(active.KeyStore, protocol.KeyNone),
		Fallbacks: settings.Fallbacks, Earlier: settings.Earlier, Presets: model.Presets(), Vision: settings.Vision,
		FromEnvironment: active.FromEnvironment || e.scriptPath() != "",
		Ready:           isReady(active.Server) || e.scriptPath() != "",
		Home:            home, Workspace: defaultWorkspace(),
		Language:   protocol.Language(i18n.Resolve(string(settings.Preferences.Language))),
		Assistants: assistants,
		Folders:    settings.Folders,
		LocalOnly:  e.describeMarks(settings),
		Suggested:  config.SuggestedFolders(),
		ReadAloud:  settings.Voice.ReadAloud,
	}
	if len(settings.Folders) > 0 {
		setup.Workspace = settings.Folders[0]
	}
	return setup, nil
}

// SavePreferences stores the preferences, for tasks that start from now on.
func (e *Engine) SavePreferences(preferences protocol.Preferences) (protocol.Setup, error) {
	return e.update(func(s *config.Settings) { s.Preferences = preferences })
}

func (e *Engine) update(change func(*config.Settings)) (protocol.Setup, error) {
	_, err := config.Update(e.home, func(s *config.Settings) error {
		change(s)
		return nil
	})
	if err != nil {
		return protocol.Setup{}, err
	}
	return e.Setup()
}
