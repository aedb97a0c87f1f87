package config

import (
	"steward/internal/i18n"
	"steward/protocol"
)

// Describer returns the server of the vision model, which is zero if there is none.
// STEWARD_VISION_MODEL names one at the active address, if any, and comes before the stored one.
func (a Active) Describer(s Settings) protocol.Server {
	if name := getenv("STEWARD_VISION_MODEL"); name != "" && a.Server.BaseURL != "" {
		return protocol.Server{BaseURL: a.Server.BaseURL, API: a.Server.API, Model: name}
	}
	if s.Vision.Server == nil {
		return protocol.Server{}
	}
	return *s.Vision.Server
}

func normalizeVision(v protocol.Vision) error {
	if v.Server == nil {
		return nil
	}
	if err := normalizeServer(v.Server); err != nil {
		return i18n.Errorf("for the vision model, %w", err)
	}
	return nil
}
