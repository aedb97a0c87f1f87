package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/convert"
	"steward/internal/document"
)

// openers reports of each line whether it seems to open a paragraph.
func (t *text) openers(lines []line) []bool {
	t.markLabels(lines)
	t.markNotes(lines)
	opens, full := make([]bool, len(lines)), t.fullWidth(lines)
	inNotes := false
	for i, l := range lines {
		turned := i == 0 || l[0].page != lines[i-1][0].page
		opens[i] = i == 0 || l[0].isNote() || turned && inNotes || !t.continues(lines[i-1], l, full)
		inNotes = l[0].isNote() || inNotes && !turned
	}
	return opens
}

// markNotes marks the printed lines that open with a number which stands raised earlier on their page.
func (t *text) markNotes(lines []line) {
	pages := map[string]int32{} // where each raised number was last seen
	for _, l := range lines {
		if page, ok := pages[convert.Raise(t.source(l[:1]))]; ok && t.printed && page == l[0].page && len(l) > 1 && l[1].isTelling() {
			l[0].traits |= note
		}
		for i := range l {
			if number := t.source(l[i : i+1]); strings.Trim(number, raisedDigits) == "" {
				pages[number] = l[0].page
			}
		}
	}
}

// An edge is the first or the last few words of a paragraph.
type edge struct {
	words uint64
	last  bool
}

const edgeLength = 6

func (l line) head() edge { return edge{hash(keysOf(l[:min(len(l), edgeLength)])), false} }
func (l line) tail() edge { return edge{hash(keysOf(l[max(0, len(l)-edgeLength):])), true} }

func edgesOf(lines []line, opens []bool) map[edge]bool {
	edges := map[edge]bool{}
	for i, l := range lines {
		if opens[i] {
			edges[l.head()] = true
		}
		if i+1 == len(lines) || opens[i+1] {
			edges[l.tail()] = true
		}
	}
	return edges
}

// build joins lines into paragraphs. Where the guess missed a break, the other text's edges may show it.
func (t *text) build(lines []line, opens []bool, other map[edge]bool) {
	for i, l := range lines {
		if opens[i] || other[l.head()] && len(l) >= edgeLength || other[lines[i-1].tail()] {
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
