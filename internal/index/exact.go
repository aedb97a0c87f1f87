package index

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/words"
)

// An identifier is at least so long. A shorter one may be a year or a quantity.
const identifierLength = 5

// favourExact puts first the chunks that have the question's identifiers, or are in the file that it names.
// To a model, one invoice's number is much like another's.
func (s *search) favourExact() {
	question, terms := spaced(s.Text), QuestionTerms(s.Text)
	var identifiers []string
	for _, field := range strings.FieldsFunc(s.Text, endsIdentifier) {
		if len(identifiers) < maxQuestionTerms && (strings.ContainsFunc(field, unicode.IsDigit) || strings.ContainsAny(field, "@_")) {
			identifiers = append(identifiers, spaced(field))
		}
	}
	identifiers = slices.DeleteFunc(identifiers, func(id string) bool { return id == " " })
	some := false
	for _, c := range s.pool {
		name := c.From.fileName()
		if name != "" && (strings.Contains(question, spaced(name)) || question == spaced(strings.TrimSuffix(name, path.Ext(name)))) {
			c.exact = 1
		} else if len(identifiers) > 0 {
			c.exact = c.holds(identifiers, terms)
		}
		some = some || c.exact > 0
	}
	if some {
		s.rank(func(c *candidate) float64 { return (c.Score + 2*c.exact) / 3 })
	}
}

// holds returns the share of the identifiers that it has. A short one counts only beside all the question's terms.
func (c *candidate) holds(identifiers, terms []string) (held float64) {
	text := spaced(c.From.fileName() + "\n" + c.Content())
	for _, id := range identifiers {
		long := utf8.RuneCountInString(strings.ReplaceAll(id, " ", "")) >= identifierLength
		if strings.Contains(text, id) && (long || share(terms, c.From.Terms(c.Chunk)) == 1) {
			held++
		}
	}
	return held / float64(len(identifiers))
}

// endsIdentifier is true also of the letters of a script without spaces, which may stand right beside one.
func endsIdentifier(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Lo, r) }

// spaced returns the words of text, each between spaces.
func spaced(text string) string { return " " + words.Index(text) }
