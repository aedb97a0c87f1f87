package netguard

import (
	"cmp"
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
		return err == nil && Exact(typed) == Exact(address)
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

// Exact spells an address so that two differ if any party could tell them apart. A request has a path even if its address has none.
func Exact(address *url.URL) string {
	whole := *address
	whole.Path = cmp.Or(whole.Path, "/")
	return whole.String()
}

const maxTrailing = 5
