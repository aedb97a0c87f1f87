package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/structs"
)

// maxPlacedLines bounds the quadratic work of placing fields. On a fuller page they come last.
const maxPlacedLines = 5000

// A box is a rectangle on a page, whose y axis points up.
type box struct{ left, bottom, right, top float32 }

func boxOf(r structs.FPDF_FS_RECTF) box {
	return box{min(r.Left, r.Right), min(r.Bottom, r.Top), max(r.Left, r.Right), max(r.Bottom, r.Top)}
}

func (b box) width() float32  { return b.right - b.left }
func (b box) height() float32 { return b.top - b.bottom }
func (b box) middle() float32 { return (b.top + b.bottom) / 2 }

func (b box) union(o box) box {
	return box{min(b.left, o.left), min(b.bottom, o.bottom), max(b.right, o.right), max(b.top, o.top)}
}

// shared returns what two boxes have in common. Where that is nothing, a side is negative.
func (b box) shared(o box) box {
	return box{max(b.left, o.left), max(b.bottom, o.bottom), min(b.right, o.right), min(b.top, o.top)}
}

func (b box) touches(o box) bool {
	return b.shared(o).width() >= 0 && b.shared(o).height() >= 0
}

func (b box) sameRow(o box) bool {
	return b.shared(o).height() > min(b.height(), o.height())/3
}

// over reports whether b is above o in the same column.
func (b box) over(o box) bool {
	return b.middle() > o.top && b.bottom > o.middle() && b.shared(o).width() > min(b.width(), o.width())/2
}

func (b box) raisedFrom(base box) bool {
	return b.height() < base.height() && b.bottom > base.bottom+base.height()/5
}

// A line is a piece of text and where it stands.
type line struct {
	text        string
	box         box
	start, end  int  // among the characters of the page
	first, last box  // of its end characters
	upright     bool // only then does its box say anything about reading order
	hyphenated  bool // it ends in a hyphen, which text leaves out
}

// continuesIn reports whether next carries straight on from l. PDFium starts a
// new line at every superscript and subscript.
func (l line) continuesIn(next line) bool {
	gap, size := next.first.left-l.last.right, max(l.last.height(), next.first.height())
	return l.upright && next.upright && !l.hyphenated && l.last.sameRow(next.first) && -size/4 < gap && gap < size
}

// appendLine adds next to lines, as part of the last one if it carries on from it.
// setApart is asked about the two characters that then meet.
func appendLine(lines []line, next line, setApart func(left, right int) bool) []line {
	if len(lines) == 0 || !lines[len(lines)-1].continuesIn(next) {
		return append(lines, next)
	}
	l := &lines[len(lines)-1]
	end, _ := utf8.DecodeLastRuneInString(l.text)
	start, _ := utf8.DecodeRuneInString(next.text)
	apart := next.first.left-l.last.right > max(l.last.height(), next.first.height())/6
	if apart || unicode.IsDigit(end) && unicode.IsDigit(start) || setApart(l.end-1, next.start) {
		l.text += " "
	}
	l.text += next.text
	l.box, l.last, l.end, l.hyphenated = l.box.union(next.box), next.last, next.end, next.hyphenated
	return lines
}

// layOut orders the lines of a page. Printed lines keep the order of drawing,
// which has columns and table rows right and never splits a paragraph. What was
// filled in follows the printed text on its row.
func layOut(lines, filled []line) []line {
	if len(lines)+len(filled) > maxPlacedLines {
		return slices.Concat(lines, filled)
	}
	for _, l := range filled {
		lines = slices.Insert(lines, place(lines, l), l)
	}
	return lines
}

// place returns where l belongs: after the text to its left, or else before the text under it.
func place(lines []line, l line) int {
	for i, other := range slices.Backward(lines) {
		if other.upright && l.box.sameRow(other.box) && other.box.left < l.box.right+l.box.height() {
			return i + 1
		}
	}
	if i := slices.IndexFunc(lines, func(other line) bool { return other.upright && l.box.over(other.box) }); i >= 0 {
		return i
	}
	return len(lines)
}

// joinLines rejoins hyphenated words. The hyphen stays unless lower-case
// letters stand on both sides of it, as they do not in "Anglo-Saxon" or "A-4".
func joinLines(lines []line) string {
	var text strings.Builder
	for i, l := range lines {
		text.WriteString(l.text)
		var start rune
		if i+1 < len(lines) {
			start, _ = utf8.DecodeRuneInString(lines[i+1].text)
		}
		end, _ := utf8.DecodeLastRuneInString(l.text)
		switch {
		case !l.hyphenated:
			text.WriteByte('\n')
		case !unicode.IsLower(end) || !unicode.IsLower(start):
			text.WriteByte('-')
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
