package skill

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// The format's own limits, and how much of a file may come before the end of its front matter.
const (
	maxName        = 64
	maxDescription = 1024
	maxHeaderBytes = 32 << 10
)

type header struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
}

// parseHeader reads the front matter at the start of a SKILL.md.
func parseHeader(text string) (h header, err error) {
	const fence = `[ \t]*\n`
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text) // what is copied from a web page has no-break spaces
	match := regexp.MustCompile(`(?s)\A\s*---` + fence + `(.*?)\n---` + fence).FindStringSubmatch(text + "\n")
	if match == nil {
		return h, i18n.New("it does not begin with a name and a description between two lines of dashes")
	}
	if yaml.Unmarshal([]byte(match[1]), &h) != nil {
		if err := yaml.Unmarshal([]byte(quotePlain(match[1])), &h); err != nil {
			return header{}, i18n.Errorf("its front matter is not valid YAML (%w)", err)
		}
	}
	h.Name = phrase.OneLine(h.Name)
	h.Description = phrase.Clip(phrase.OneLine(h.Description), maxDescription)
	switch {
	case len([]rune(h.Name)) > maxName:
		return header{}, i18n.Errorf("its name is longer than %d characters", maxName)
	case h.Description == "":
		return h, i18n.New("it has no description, which says when to use it")
	}
	return h, nil
}

// quotePlain quotes the top level's plain values. Many published skills have a colon in one, which YAML does not allow.
func quotePlain(matter string) string {
	plain := regexp.MustCompile(`(?m)^([\w-]+):[ \t]+([^\s"'|>].*(?:\n[ \t]+\S.*)*)`)
	return plain.ReplaceAllStringFunc(matter, func(entry string) string {
		key, value, _ := strings.Cut(entry, ":")
		return key + ": " + strconv.Quote(phrase.OneLine(value))
	})
}
