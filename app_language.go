//go:build desktop || dev

package main

import (
	"steward/internal/i18n"
	"steward/protocol"
)

// speak keeps the host in the language that the window is about to show.
func speak(setup protocol.Setup, err error) (protocol.Setup, error) {
	if err == nil {
		i18n.Use(string(setup.Language))
	}
	return setup, err
}
