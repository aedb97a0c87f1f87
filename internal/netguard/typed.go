package netguard

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mentions reports whether text holds exactly this address. The punctuation after one may be its own or
// the sentence's, and in a script without spaces, so may the words.
func Mentions(text string, address *url.URL) bool {
	is := func(candidate string) bool {
		typed, err := Parse(candidate)
		return err == nil && typed.String() == address.String()
	}
	for _, pattern := range []string{`(?i)https?://[^\s\pZ<>"]+`, `(?i)https?://[!#-;=?-~]+`} {
		for _, candidate := range regexp.MustCompile(pattern).FindAllString(text, -1) {
			for range maxTrailing {
				if is(candidate) {
					return true
				}
				last, size := utf8.DecodeLastRuneInString(candidate)
				if !strings.ContainsRune(".,;:!?)]'*`", last) && (last < utf8.RuneSelf || !unicode.IsPunct(last)) {
					break
				}
				candidate = candidate[:len(candidate)-size]
			}
		}
	}
	return false
}

const maxTrailing = 5
