//go:build desktop || dev

package main

import (
	"cmp"

	"steward/internal/i18n"
	"steward/protocol"
)

// speak keeps the host in the language that the window is about to show.
func (a *App) speak(setup protocol.Setup, err error) (protocol.Setup, error) {
	if err != nil || string(setup.Language) == cmp.Or(i18n.Current().Tag, i18n.English) {
		return setup, err
	}
	i18n.Use(string(setup.Language))
	a.relabel()
	return a.engine().Setup() // its own words, such as the starters' names, were in the last language
}
