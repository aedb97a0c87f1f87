//go:build desktop || dev

package main

import (
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/protocol"
)

// speakStored sets the host's language before the engine opens, which may already have something to say.
func speakStored() {
	var settings config.Settings
	if home, err := config.Home(); err == nil {
		settings, _ = config.Load(home) // whatever is wrong is told later, in the system's language
	}
	i18n.Use(i18n.Resolve(string(settings.Preferences.Language)))
}

// speak keeps the host in the language that the window is about to show.
func speak(setup protocol.Setup, err error) (protocol.Setup, error) {
	if err == nil {
		i18n.Use(string(setup.Language))
	}
	return setup, err
}
