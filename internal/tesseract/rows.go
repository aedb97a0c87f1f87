package tesseract

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// leastConfidence lies between that of print (about 90) and of handwriting or a page upside down (about 30).
	leastConfidence = 55
	// A block of so many lines, with so many characters in each, is running text.
	proseLines, proseChars = 5, 30
)

// A word is a row of tesseract's table. Points and sizes are x + yi, in pixels.
type word struct {
	block, line  string
	centre, size complex128
	confidence   float64
	text         string
}

// A line has the words that tesseract read together, and its place once the page is turned upright.
type line struct {
	words              []word
	left, right, level float64
	height             float64
}

// textOf turns tesseract's table of words into lines. It gives the columns of a receipt or a statement
// one after the other, so the rows are put together again, unless the page has columns of running text.
func textOf(table string) string {
	if !strings.HasPrefix(table, "level\t") {
		return table // before version 3.05 it has only plain text
	}
	words := parse(table)
	if !legible(words) {
		return ""
	}
	lines := linesOf(words)
	var rows []string
	if inColumns(lines) {
		for _, l := range lines {
			rows = append(rows, l.text())
		}
		return strings.Join(rows, "\n")
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.level, b.level) })
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && lines[n].beside(lines[:n]) {
			n++
		}
		slices.SortStableFunc(lines[:n], func(a, b line) int { return cmp.Compare(a.left, b.left) })
		var cells []string
		for _, l := range lines[:n] {
			cells = append(cells, l.text())
		}
		rows, lines = append(rows, strings.Join(cells, " ")), lines[n:]
	}
	return strings.Join(rows, "\n")
}

func parse(table string) (words []word) {
	const wordLevel, columns = "5", 12
	for row := range strings.Lines(table) {
		cells := strings.SplitN(row, "\t", columns)
		if len(cells) < columns || cells[0] != wordLevel || strings.TrimSpace(cells[11]) == "" {
			continue
		}
		number := func(i int) float64 {
			n, _ := strconv.ParseFloat(cells[i], 64)
			return n
		}
		size := complex(number(8), number(9))
		words = append(words, word{
			block: cells[2], line: strings.Join(cells[2:5], " "), size: size,
			centre: complex(number(6), number(7)) + size/2, confidence: number(10), text: strings.TrimSpace(cells[11]),
		})
	}
	return words
}

func legible(words []word) bool {
	var chars, confidence float64
	for _, w := range words {
		if strings.ContainsFunc(w.text, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }) {
			n := float64(utf8.RuneCountInString(w.text))
			chars, confidence = chars+n, confidence+n*w.confidence
		}
	}
	return chars > 0 && confidence/chars >= leastConfidence
}

// linesOf groups words, and places the lines by the direction in which they run: a page may be askew or on its side.
func linesOf(words []word) (lines []line) {
	for i, w := range words {
		if i == 0 || w.line != words[i-1].line {
			lines = append(lines, line{})
		}
		lines[len(lines)-1].words = append(lines[len(lines)-1].words, w)
	}
	var direction complex128
	for _, l := range lines {
		direction += l.words[len(l.words)-1].centre - l.words[0].centre
	}
	upright := cmplx.Rect(1, -cmplx.Phase(direction))
	if rightToLeft(words) {
		upright = -upright
	}
	sideways := math.Abs(imag(direction)) > math.Abs(real(direction))
	for i := range lines {
		l := &lines[i]
		l.left, l.right = math.Inf(1), math.Inf(-1)
		for _, w := range l.words {
			at, width, height := w.centre*upright, real(w.size), imag(w.size)
			if sideways {
				width, height = height, width
			}
			l.left, l.right = min(l.left, real(at)-width/2), max(l.right, real(at)+width/2)
			l.level += imag(at) / float64(len(l.words))
			l.height += height / float64(len(l.words))
		}
	}
	return lines
}

func rightToLeft(words []word) bool {
	n := 0
	for _, w := range words {
		if first, _ := utf8.DecodeRuneInString(w.text); unicode.In(first, unicode.Arabic, unicode.Hebrew) {
			n++
		}
	}
	return 2*n > len(words)
}

// beside reports whether l belongs to a row, whose lines are not below it.
func (l line) beside(row []line) bool {
	overlaps := func(other line) bool { return other.left < l.right && l.left < other.right }
	return l.level-row[0].level < max(l.height, row[0].height)*2/3 && !slices.ContainsFunc(row, overlaps)
}

// inColumns reports whether two blocks of running text stand side by side.
func inColumns(lines []line) bool {
	type block struct {
		lines, chars int
		top, bottom  float64
	}
	var blocks []block
	for i, l := range lines {
		if i == 0 || l.words[0].block != lines[i-1].words[0].block {
			blocks = append(blocks, block{top: l.level})
		}
		b := &blocks[len(blocks)-1]
		b.lines, b.chars, b.bottom = b.lines+1, b.chars+len(l.text()), l.level
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.lines < proseLines || b.chars < b.lines*proseChars })
	for i, a := range blocks {
		if slices.ContainsFunc(blocks[:i], func(b block) bool { return a.top < b.bottom && b.top < a.bottom }) {
			return true
		}
	}
	return false
}

// text leaves out the spaces that tesseract puts between Chinese or Japanese characters, unless there is a gap.
func (l line) text() string {
	var text strings.Builder
	for i, w := range l.words {
		if i > 0 && !joins(l.words[i-1], w, l.height) {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
	}
	return text.String()
}

func joins(a, b word, height float64) bool {
	last, _ := utf8.DecodeLastRuneInString(a.text)
	first, _ := utf8.DecodeRuneInString(b.text)
	length := func(w word) float64 { return max(real(w.size), imag(w.size)) }
	return unspaced(last) && unspaced(first) && cmplx.Abs(b.centre-a.centre)-(length(a)+length(b))/2 < 2*height
}

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("，。、：；！？（）ー", r)
}
