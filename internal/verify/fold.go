package verify

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A folded text lacks what typesetting changes: spacing, case, hyphenation, ligatures and the
// shape of quotation marks. A dash before a digit stays, since it may be a minus sign.
type folded struct {
	text string
	// inNumber has the offsets in text that lie between two characters of one number.
	inNumber map[int]bool
}

var number = regexp.MustCompile(`\d+(,\d{3}\b)*(\.\d+)?`)

func fold(text string) folded {
	text = cases.Fold().String(norm.NFKC.String(text))
	numbers := number.FindAllStringIndex(text, -1)
	var kept strings.Builder
	inNumber, dashed := map[int]bool{}, false
	for at, r := range text {
		for len(numbers) > 0 && numbers[0][1] <= at {
			numbers = numbers[1:]
		}
		switch {
		case len(numbers) > 0 && numbers[0][0] < at:
			inNumber[kept.Len()] = true
		case unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf):
			continue
		case unicode.Is(unicode.Dash, r):
			dashed = true
			continue
		case unicode.Is(unicode.Quotation_Mark, r):
			r = '"'
		case dashed && unicode.IsDigit(r):
			kept.WriteByte('-')
		}
		dashed = false
		kept.WriteRune(r)
	}
	return folded{kept.String(), inNumber}
}

// contains reports whether a folded quote is there, other than by cutting "500" out of "1500".
func (f folded) contains(quote string) bool {
	for start := 0; ; start++ {
		skipped := strings.Index(f.text[start:], quote)
		if skipped < 0 {
			return false
		}
		if start += skipped; !f.inNumber[start] && !f.inNumber[start+len(quote)] {
			return true
		}
	}
}
