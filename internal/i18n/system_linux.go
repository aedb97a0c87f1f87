package i18n

import (
	"cmp"
	"os"
	"strings"
)

// systemLanguages reads the variables that gettext does, in its order.
func systemLanguages() []string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return append(strings.Split(os.Getenv("LANGUAGE"), ":"), locale)
}

var systemCauses []cause
