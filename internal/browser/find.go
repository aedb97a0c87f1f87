package browser

import (
	"os/exec"
	"strings"

	"steward/internal/i18n"
)

// Find returns the path of the chosen program, or with none, of the first browser that is installed.
func Find(chosen string) (string, error) {
	// Explorer's "Copy as path" adds quotes.
	if chosen = strings.Trim(chosen, `" `); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", i18n.Errorf("the browser %s is not a program on this computer; see Settings, under Browser, and STEWARD_BROWSER", chosen)
		}
		return path, nil
	}
	for _, candidate := range programs() {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", i18n.New("no Edge, Chrome or Chromium was found; install one, or name its program in Settings, under Browser")
}

// Name returns the make of a browser, given its path.
func Name(program string) string {
	switch path := strings.ToLower(program); {
	case strings.Contains(path, "msedge"), strings.Contains(path, "microsoft-edge"):
		return "Edge"
	case strings.Contains(path, "google"):
		return "Chrome"
	}
	return "Chromium"
}
