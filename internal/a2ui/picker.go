package a2ui

import (
	"regexp"
	"strings"
)

var extension = regexp.MustCompile(`^\*?\.?(\w[\w.+-]{0,20})$`)

// FilePattern returns a FilePicker's extensions as a native dialog's filter, without whatever is no extension.
func FilePattern(extensions []string) string {
	var globs []string
	for _, written := range extensions {
		if match := extension.FindStringSubmatch(written); match != nil {
			globs = append(globs, "*."+match[1])
		}
	}
	return strings.Join(globs, ";")
}
