package prototype

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	escape = regexp.MustCompile(`(?s)\\(?:([[:xdigit:]]{1,6})(?:\r\n|\s)?|.)`)
	// loader matches each way in which CSS names a resource, and a fragment if that is all that it names.
	loader = regexp.MustCompile(`(?i)@import|url\(\s*["']?#|(?:url|src|image|image-set)\(`)
)

// css renames what would load a resource, so that the browser passes over that declaration or rule.
func (c cleaner) css(source string) string {
	return loader.ReplaceAllStringFunc(escape.ReplaceAllStringFunc(source, spellLetter), func(found string) string {
		if strings.HasSuffix(found, "#") {
			return found
		}
		if strings.HasPrefix(found, "@") {
			c.removed["@import"] = true
			return "@removed"
		}
		c.removed["url()"] = true
		return "removed("
	})
}

// spellLetter undoes an escape that could hide a part of a name, as in u\72l.
func spellLetter(escaped string) string {
	letter := rune(escaped[1])
	if code, err := strconv.ParseInt(strings.TrimSpace(escaped[1:]), 16, 32); err == nil {
		letter = rune(code)
	}
	if 'a' <= letter && letter <= 'z' || 'A' <= letter && letter <= 'Z' || letter == '-' {
		return string(letter)
	}
	return escaped
}
