package injection

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const browserVariable = "STEWARD_BROWSER"

// isolate takes out of the environment all that could lead an engine to the user's data, models, skills
// or proxy, and returns the function that puts it back. The choice of a browser and of a Python stay.
func isolate(scratch string) (restore func()) {
	before := os.Environ()
	for _, variable := range before {
		name, _, _ := strings.Cut(variable, "=")
		upper := strings.ToUpper(name)
		ours := strings.HasPrefix(upper, "STEWARD_") && !slices.Contains([]string{browserVariable, "STEWARD_PYTHON"}, upper)
		if ours || strings.HasPrefix(upper, "OPENAI_") || strings.HasSuffix(upper, "_PROXY") || strings.HasSuffix(upper, "_API_KEY") {
			_ = os.Unsetenv(name) // here and below, only a malformed name fails
		}
	}
	own := map[string]string{
		"STEWARD_HOME": filepath.Join(scratch, "unused"), "STEWARD_WORKSPACE": filepath.Join(scratch, "unused"),
		"STEWARD_SKILLS": "off", "STEWARD_EMBED_MODEL": "off", "STEWARD_TESSERACT": "off", "STEWARD_LOCAL_SERVERS": "off",
	}
	for name, value := range own {
		_ = os.Setenv(name, value)
	}
	return func() {
		for name := range own {
			_ = os.Unsetenv(name)
		}
		for _, variable := range before {
			name, value, _ := strings.Cut(variable, "=")
			_ = os.Setenv(name, value)
		}
	}
}
