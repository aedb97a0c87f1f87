package index

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"steward/internal/words"
)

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
		if names(question, c.From.fileName()) {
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

// names is true of a question that holds a file's whole name, or is that name without its extension.
func names(question, file string) bool {
	stem := spaced(strings.TrimSuffix(file, path.Ext(file)))
	return stem != " " && (question == stem || strings.Contains(question, spaced(file)))
}

// holds returns the share of the identifiers that it has. A commonplace one counts only beside all the question's terms.
func (c *candidate) holds(identifiers, terms []string) (held float64) {
	text := spaced(c.From.fileName() + "\n" + c.Content())
	for _, id := range identifiers {
		if strings.Contains(text, id) && (!commonplace(id) || share(terms, c.From.Terms(c.Chunk)) == 1) {
			held++
		}
	}
	return held / float64(len(identifiers))
}

// commonplace is true of what may be a year, a round sum or a quantity, such as "12-month".
func commonplace(id string) bool {
	const identifierLength = 5
	id = strings.ReplaceAll(id, " ", "")
	unit := strings.TrimLeftFunc(id, unicode.IsDigit)
	digits := len(id) - len(unit)
	quantity := digits > 0 && digits < identifierLength && !strings.ContainsFunc(unit, unicode.IsDigit)
	return len(id) < identifierLength || quantity || unit == "" && strings.HasSuffix(id, "000")
}

// endsIdentifier is true also of the letters of a script without spaces, which may stand right beside one.
func endsIdentifier(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Lo, r) }

// spaced returns the words of text, each between spaces.
func spaced(text string) string { return " " + words.Index(text) }
