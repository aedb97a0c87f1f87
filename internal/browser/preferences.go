package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// setPreferences settles in a profile what has no flag, and keeps the user's other choices.
func setPreferences(profile string) error {
	path := filepath.Join(profile, "Default", "Preferences")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	var preferences map[string]any
	if stored, err := os.ReadFile(path); err != nil || json.Unmarshal(stored, &preferences) != nil || preferences == nil {
		preferences = map[string]any{} // as the browser would begin anew
	}
	for name, value := range map[string]any{
		"webrtc.ip_handling_policy":               "disable_non_proxied_udp",
		"net.network_prediction_options":          2, // never
		"search.suggest_enabled":                  false,
		"alternate_error_pages.enabled":           false,
		"safebrowsing.enabled":                    false,
		"credentials_enable_service":              false,
		"profile.password_manager_leak_detection": false,
		"browser.enable_spellchecking":            false,
	} {
		section, keys := preferences, strings.Split(name, ".")
		for _, key := range keys[:len(keys)-1] {
			inner, ok := section[key].(map[string]any)
			if !ok {
				inner = map[string]any{}
			}
			section[key], section = inner, inner
		}
		section[keys[len(keys)-1]] = value
	}
	data, err := json.Marshal(preferences)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
