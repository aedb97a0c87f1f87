package plugins

import (
	"path"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// checkExtension refuses a name by which the system would open the file in the wrong program.
func checkExtension(name string, extensions ...string) error {
	if !slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
		return i18n.Errorf("the name %s must end in %s", name, strings.Join(extensions, " / "))
	}
	return nil
}
