// Package quote finds a quotation in a text, however either was typeset.
// The gate and the viewer share it, so that what was checked can be shown.
package quote

import (
	"regexp"
	"sort"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A Folded text lacks what typesetting changes: spacing, case, hyphenation, ligatures, the rules
// between cells and the shape of quotation marks. A dash before a digit stays, since it may be a minus sign.
type Folded struct {
	text string
	// inNumber has the offsets in text that lie between two characters of one number.
	inNumber map[int]bool
}

var number = regexp.MustCompile(`\d+(,\d{3}\b)*(\.\d+)?`)

// Fold makes a text ready to be searched, or to be searched for.
func Fold(text string) Folded {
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
		case unicode.IsSpace(r) || r == '|' || unicode.In(r, unicode.Cc, unicode.Cf):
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
	return Folded{kept.String(), inNumber}
}

// Empty reports whether nothing is left of the text.
func (f Folded) Empty() bool { return f.text == "" }

// Contains reports whether quote is there, other than by cutting "500" out of "1500".
func (f Folded) Contains(quote Folded) bool { return f.index(quote) >= 0 }

func (f Folded) index(quote Folded) int {
	for start := 0; !quote.Empty(); start++ {
		skipped := strings.Index(f.text[start:], quote.text)
		if skipped < 0 {
			break
		}
		if start += skipped; !f.inNumber[start] && !f.inNumber[start+len(quote.text)] {
			return start
		}
	}
	return -1
}

// Find returns the bytes of text that hold the first occurrence of quote. Both are 0 if there is none.
func Find(text, quote string) (start, end int) {
	whole, sought := Fold(text), Fold(quote)
	at := whole.index(sought)
	if at < 0 {
		return 0, 0
	}
	// More text never folds to less, so the two ends can be found by halving.
	chars := []rune(text)
	size := func(part []rune) int { return len(Fold(string(part)).text) }
	first := sort.Search(len(chars), func(i int) bool { return size(chars[i+1:]) < len(whole.text)-at })
	last := sort.Search(len(chars), func(i int) bool { return size(chars[:i+1]) >= at+len(sought.text) })
	start, end = len(text), len(text)
	n := 0
	for offset := range text {
		switch n {
		case first:
			start = offset
		case last + 1:
			end = offset
		}
		n++
	}
	return min(start, end), end
}
