package tesseract

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// maxLanguages bounds the time of a page, which grows with each.
const maxLanguages = 3

// installed returns the languages that --list-langs names, without the models that are none.
func installed(listing string) (names []string) {
	for line := range strings.Lines(listing) {
		name := strings.TrimSpace(line)
		if name != "" && name != "osd" && name != "equ" && !strings.ContainsAny(name, ` /\`) {
			names = append(names, name)
		}
	}
	return names
}

// choose returns the user's languages and English. Someone who installed only a few wants those too.
func choose(installed, locales []string) (chosen []string) {
	var wanted []string
	for _, locale := range locales {
		wanted = append(wanted, nameOf(locale))
	}
	wanted = append(wanted, "eng")
	if len(installed) <= maxLanguages {
		wanted = append(wanted, installed...)
	}
	for _, name := range wanted {
		if slices.Contains(installed, name) && !slices.Contains(chosen, name) {
			chosen = append(chosen, name)
		}
	}
	if chosen == nil {
		chosen = installed
	}
	return chosen[:min(len(chosen), maxLanguages)]
}

// nameOf returns tesseract's name for the language of a locale such as de_DE.UTF-8 or zh-TW.
func nameOf(locale string) string {
	locale, _, _ = strings.Cut(locale, ".")
	tag, err := language.Parse(locale)
	if err != nil {
		return ""
	}
	base, _ := tag.Base()
	script, _ := tag.Script()
	switch name := base.ISO3(); {
	case name == "zho" && script.String() == "Hant":
		return "chi_tra"
	case name == "zho":
		return "chi_sim"
	case name == "nob" || name == "nno":
		return "nor"
	default:
		return name
	}
}
