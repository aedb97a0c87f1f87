package i18n

import "strings"

// Resolve returns the language that a preference stands for. Anything but a language is the system's.
func Resolve(preference string) string {
	if preference == English || catalogs[preference] != nil {
		return preference
	}
	return closest(systemLanguages())
}

// Locales returns the user's, the language in use first. They are spelt as the system spells them, and some may be empty.
func Locales() []string { return append([]string{Current().Tag}, systemLanguages()...) }

// closest returns the first of the wanted locales, such as zh_CN.UTF-8 or en-GB, that Steward speaks.
func closest(wanted []string) string {
	for _, locale := range wanted {
		switch {
		case strings.HasPrefix(locale, "zh"):
			return Chinese
		case strings.HasPrefix(locale, "en"):
			return English
		}
	}
	return English
}
