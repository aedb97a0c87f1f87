package engine

import (
	"slices"

	"steward/internal/config"
	"steward/internal/netguard"
)

// netGuard returns the address rules as they are by now.
func (e *Engine) netGuard() netguard.Guard {
	settings, _ := config.Load(e.home) // settings that cannot be read allow nothing
	return netguard.Guard{Allowed: slices.Concat(e.options.AllowedHosts, settings.AllowedHosts)}
}
