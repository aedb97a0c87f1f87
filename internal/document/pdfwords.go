package document

import (
	"errors"
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/norm"
)

// leftToRight returns the characters from start to end, with the spaces and accents that only their positions show.
func (t *textPage) leftToRight(start, end int) []rune {
	chars := make([]rune, 0, end-start)
	for i := start; i < end; i++ {
		if i > start && t.setApart(i-1, i) {
			chars = append(chars, ' ')
		}
		switch r := t.chars[i]; {
		case i > start && t.accents(i, i-1):
			chars = append(chars, combining(r))
		case i+1 < end && t.accents(i, i+1):
			chars = append(chars, t.chars[i+1], combining(r))
			i++
		default:
			chars = append(chars, r)
		}
	}
	return chars
}

// setApart reports whether a subscript or superscript begins or ends between two characters, with a gap.
// PDFium takes so thin a gap for none, and runs "Tₛ S" into one word.
func (t *textPage) setApart(left, right int) bool {
	a, b := t.chars[left], t.chars[right]
	if unicode.In(a, unicode.White_Space, unicode.Sc) || unicode.IsSpace(b) || t.size(left) == t.size(right) {
		return false
	}
	// Small capitals change the size too, and stay on the line.
	first := t.box(left)
	return t.box(right).left-first.right >= first.height()/50 && t.upright(left) && t.offLine(left, right)
}

// size returns the font size of a character. It remembers the last, since neighbours are compared in turn.
func (t *textPage) size(i int) float64 {
	if t.sized.index != i || t.sized.size == 0 {
		got, err := t.pdf.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: t.ref, Index: i})
		if !t.ok(err) {
			return 0
		}
		t.sized.index, t.sized.size = i, got.FontSize
	}
	return t.sized.size
}

func (t *textPage) offLine(i, j int) bool {
	const tolerance = 0.25 // points
	a, errA := t.pdf.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.ref, Index: i})
	b, errB := t.pdf.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.ref, Index: j})
	return t.ok(errors.Join(errA, errB)) && math.Abs(a.Y-b.Y) > tolerance
}

// accents reports whether one character is an accent that is drawn over the other, as TeX draws "ü".
func (t *textPage) accents(accent, letter int) bool {
	if combining(t.chars[accent]) == 0 || !unicode.IsLetter(t.chars[letter]) {
		return false
	}
	mark := t.box(accent)
	return mark.shared(t.box(letter)).width() > mark.width()/2 && t.upright(letter)
}

// glyphs returns text without what is judged from positions, and may be judged otherwise by
// the release that reads a page again: spaces, accents and which digits are raised.
func glyphs(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Mn, r) || combining(r) != 0 {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
}

// combining returns the form of an accent that joins the letter before it, or 0 for any other character.
func combining(r rune) rune {
	switch r {
	case '`':
		return '\u0300'
	case '´':
		return '\u0301'
	case 'ˆ':
		return '\u0302'
	case '˜':
		return '\u0303'
	case '¯':
		return '\u0304'
	case '˘':
		return '\u0306'
	case '˙':
		return '\u0307'
	case '¨':
		return '\u0308'
	case '˚':
		return '\u030A'
	case 'ˇ':
		return '\u030C'
	case '¸':
		return '\u0327'
	}
	return 0
}
