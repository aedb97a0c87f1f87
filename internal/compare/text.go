package compare

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/document"
)

// A text is a document as words in paragraphs. Its headers and footers come last, once each.
type text struct {
	pages  []document.Page
	format document.Format
	// extension tells the kinds of plain text apart.
	extension string
	// printed is true if lines end where the paper does, and not where paragraphs do.
	printed    bool
	words      []word
	paragraphs []span
	telling    []int // how many telling words each paragraph has
}

// A line is the words of one line of a page. It is never empty.
type line []word

func parse(before, after Version) (old, now *text) {
	old, now = newText(before), newText(after)
	known := spellings{}
	oldPages, nowPages := old.lines(known, now), now.lines(known, old)
	repeats := old.repeats(oldPages)
	for pattern, pages := range now.repeats(nowPages) {
		repeats[pattern] += pages
	}
	old.build(old.lift(oldPages, repeats, known))
	now.build(now.lift(nowPages, repeats, known))
	return old, now
}

func newText(v Version) *text {
	return &text{
		pages: v.Pages, format: v.Format, extension: strings.ToLower(path.Ext(v.Name)),
		printed: v.Format == document.PDF || v.Format == document.Picture,
	}
}

// lines returns the lines of each page, without the marks that the other text's format cannot have.
func (t *text) lines(known spellings, other *text) [][]line {
	pages := make([][]line, len(t.pages))
	for i, page := range t.pages {
		offset := 0
		for source := range strings.Lines(page.Text) {
			at, header := offset, false
			offset += len(source)
			if t.format != other.format {
				source = withoutMarkup(source)
			}
			if other.printed && !t.printed {
				source, header = asPrinted(source)
			}
			l := t.line(known, source, int32(i), at)
			if header && len(l) > 0 {
				l = t.asRunning(l, pattern{numberAt: -1}, known)
			}
			if len(l) > 0 {
				pages[i] = append(pages[i], l)
			}
		}
	}
	return pages
}

func (t *text) line(known spellings, source string, page int32, offset int) (l line) {
	if t.extension == ".tsv" {
		source = strings.ReplaceAll(source, "\t", "|") // or a figure could change columns unseen
	}
	for at := 0; ; {
		start, end := nextWord(source[at:])
		if start == end {
			return l
		}
		start, at = at+start, at+end
		spelled := plain(source[start:at])
		if len(l) == 0 && (isBullet(spelled) || !t.printed && strings.HasPrefix(source[start:], "* ")) {
			spelled = "-"
		}
		w := word{spelling: known.of(spelled), page: page, start: int32(offset + start), end: int32(offset + at)}
		if first, _ := utf8.DecodeRuneInString(spelled); unicode.IsLetter(first) || unicode.IsNumber(first) {
			w.traits = telling
		}
		l = append(l, w)
	}
}

// build joins lines into paragraphs.
func (t *text) build(lines []line) {
	t.markLabels(lines)
	full := t.fullWidth(lines)
	for i, l := range lines {
		if i == 0 || !t.continues(lines[i-1], l, full) {
			t.paragraphs, t.telling = append(t.paragraphs, span{start: len(t.words)}), append(t.telling, 0)
		}
		n := len(t.paragraphs) - 1
		for _, w := range l {
			w.paragraph = int32(n)
			if t.words = append(t.words, w); w.isTelling() {
				t.telling[n]++
			}
		}
		t.paragraphs[n].end = len(t.words)
	}
}

// narrowColumn is the width, in letters, of the narrowest text that is taken to wrap.
const narrowColumn = 45

func (t *text) fullWidth(lines []line) int {
	widths := []int{0}
	for _, l := range lines {
		widths = append(widths, width(t.source(l)))
	}
	slices.Sort(widths)
	return max(widths[len(widths)*4/5], narrowColumn)
}

func width(s string) (letters int) {
	for _, r := range s {
		if letters++; r >= '\u2E80' {
			letters++
		}
	}
	return letters
}

// continues guesses whether next is in the paragraph of last. A wrong guess changes how
// differences are grouped, and not which are found.
func (t *text) continues(last, next line, full int) bool {
	above := t.source(last)
	end, _ := utf8.DecodeLastRuneInString(above)
	start, _ := utf8.DecodeRuneInString(t.source(next))
	if next[0].isRunning() || slices.ContainsFunc(next, word.isLabel) || isBullet(string(start)) {
		return false
	}
	reach := 100 * (width(above) + width(t.source(next[:1]))) / full // had the next word stood there
	switch {
	case !t.printed:
		wrapped := t.format == document.EML || t.extension == ".txt" || t.extension == ".md"
		return wrapped && width(above) >= narrowColumn && unicode.IsLower(start)
	case unicode.IsLower(start):
		return width(above) >= narrowColumn/2
	case unicode.IsDigit(end):
		return false // as a table's row does
	case strings.ContainsRune(".!?:;。！？：；", end):
		return reach >= 95
	}
	return reach >= 75
}
