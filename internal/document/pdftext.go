package document

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"steward/internal/i18n"
)

const (
	maxPageChars = 1 << 20
	// lineEndHyphen is what PDFium gives for a hyphen and the line break after it.
	lineEndHyphen = '\x02'
	noBase        = -1
)

// A textPage gives the characters of a page in the order they were drawn.
// Its methods return zero values after a failure, which stays in err.
type textPage struct {
	pdf   *openPDF
	ref   references.FPDF_TEXTPAGE
	chars []rune
	sized struct {
		index int
		size  float64
	}
	err error
}

// printedLines returns the lines that show on a page. Each question to PDFium
// is a call into the sandbox, so positions are asked only at the ends of a line.
func (pdf *openPDF) printedLines(page requests.Page) ([]line, error) {
	bounds, err := pdf.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: page})
	if err != nil {
		return nil, err
	}
	t, err := pdf.text(page)
	if err != nil {
		return nil, err
	}
	var lines []line
	visible, start := boxOf(bounds.Rect), 0
	for i, r := range t.chars {
		if r != '\n' && r != lineEndHyphen && i < len(t.chars)-1 {
			continue
		}
		if l, ok := t.line(start, i+1, lines); ok && l.box.touches(visible) {
			lines = appendLine(lines, l, t.setApart)
		}
		start = i + 1
	}
	return lines, t.close()
}

func (pdf *openPDF) text(page requests.Page) (*textPage, error) {
	loaded, err := pdf.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	t := &textPage{pdf: pdf, ref: loaded.TextPage}
	t.load()
	return t, nil
}

// close also reports an earlier failure.
func (t *textPage) close() error {
	_, err := t.pdf.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: t.ref})
	return errors.Join(t.err, err)
}

func (t *textPage) load() {
	counted, err := t.pdf.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.ref})
	if !t.ok(err) {
		return
	}
	if counted.Count > maxPageChars {
		t.err = i18n.New("too many characters")
		return
	}
	// One call is several times as quick, but leaves out some characters of some
	// pages, and then its indexes no longer give positions.
	all, err := t.pdf.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: t.ref, Count: counted.Count})
	if err == nil && utf8.RuneCountInString(all.Text) == counted.Count {
		t.chars = []rune(strings.ReplaceAll(all.Text, "\uFFFE", string(lineEndHyphen)))
		return
	}
	for i := range counted.Count {
		char, err := t.pdf.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.ref, Index: i})
		if !t.ok(err) {
			return
		}
		t.chars = append(t.chars, rune(char.Unicode&0x1FFFFF))
	}
}

// line returns the characters from start to end as a line, unless they are blank.
func (t *textPage) line(start, end int, before []line) (line, bool) {
	for start < end && unicode.IsSpace(t.chars[start]) {
		start++
	}
	for start < end && unicode.IsSpace(t.chars[end-1]) {
		end--
	}
	if start == end {
		return line{}, false
	}
	l := line{start: start, end: end, first: t.box(start), last: t.box(end - 1), upright: t.upright(start)}
	l.box = l.first.union(l.last)
	l.hyphenated = t.chars[end-1] == lineEndHyphen
	base := noBase
	if len(before) > 0 && before[len(before)-1].continuesIn(l) {
		base = before[len(before)-1].end - 1
	}
	t.raiseDigits(start, end, base)
	var chars []rune
	if slices.ContainsFunc(t.chars[start:end], isRightToLeft) {
		chars = t.rightToLeft(start, end)
	} else {
		chars = t.leftToRight(start, end)
	}
	l.text = tidy(joinSurrogates(chars))
	return l, l.text != ""
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// raiseDigits keeps exponents and footnote marks from reading as part of the
// number before them. base is the character that start carries on from, or noBase.
func (t *textPage) raiseDigits(start, end, base int) {
	for i := start; i < end; i++ {
		if !isDigit(t.chars[i]) {
			continue
		}
		switch before := t.chars[max(i-1, start)]; {
		case unicode.In(before, unicode.Space, unicode.Sc):
			base = noBase // a number starts here, however large the sign before it
		case !unicode.IsNumber(before):
			base = i - 1
		}
		if base != noBase && t.raised(i, base) {
			t.chars[i] = superscripts[t.chars[i]-'0']
		} else {
			base = i
		}
	}
}

// raised does not go by boxes alone: that of TeX's minus sign reaches far below the line,
// and its prime is an unmapped glyph with the code of a zero.
func (t *textPage) raised(digit, base int) bool {
	if !t.box(digit).raisedFrom(t.box(base)) || !t.offLine(base, digit) {
		return false
	}
	return t.chars[digit] != '0' || isDigit(t.chars[base]) || !t.unmapped(digit)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (t *textPage) box(i int) box {
	loose, err := t.pdf.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: t.ref, Index: i})
	if !t.ok(err) {
		return box{}
	}
	return boxOf(loose.Rect)
}

func (t *textPage) upright(i int) bool {
	const tolerance = 0.9 // the cosine of 25°, since slanted type counts as turned
	angle, err := t.pdf.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: t.ref, Index: i})
	return t.ok(err) && math.Cos(float64(angle.CharAngle)) > tolerance
}

func (t *textPage) unmapped(i int) bool {
	got, err := t.pdf.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: t.ref, Index: i})
	return t.ok(err) && got.HasUnicodeMapError
}

func (t *textPage) ok(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

// joinSurrogates returns chars as a string. PDFium gives some characters as two halves.
func joinSurrogates(chars []rune) string {
	var text strings.Builder
	for i := 0; i < len(chars); i++ {
		r := chars[i]
		if i+1 < len(chars) {
			if pair := utf16.DecodeRune(r, chars[i+1]); pair != unicode.ReplacementChar {
				r = pair
				i++
			}
		}
		text.WriteRune(r)
	}
	return text.String()
}

// tidy returns text as one line without control characters.
func tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == '\uFFFE', r == '\uFFFF':
			return -1
		}
		return r
	}, text))
}
