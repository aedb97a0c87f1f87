package compare

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/convert"
	"steward/internal/document"
)

// A text is a document as words in paragraphs. Its headers and footers come last, once each.
type text struct {
	pages  []document.Page
	format document.Format
	// extension tells the kinds of plain text apart.
	extension string
	// printed is true if lines end where the paper does, and not where paragraphs do.
	printed bool
	// boxed and ruled are true if both texts have boxes to tick, or rows of tables. Their signs are then compared.
	boxed, ruled bool

	words      []word
	paragraphs []span
	telling    []int // how many telling words each paragraph has
	// marks are the spellings by which the other text, if it is printed, refers to this one's notes.
	marks map[rune]bool
}

// A line is the words of one line of a page. It is never empty.
type line []word

func parse(before, after Version) (old, now *text) {
	old, now = newText(before), newText(after)
	old.boxed, old.ruled = old.hasBoxes() && now.hasBoxes(), old.hasRows() && now.hasRows()
	now.boxed, now.ruled = old.boxed, old.ruled
	known := spellings{}
	oldPages, nowPages := old.lines(known, now), now.lines(known, old)
	repeats := repeated(old.census(oldPages), now.census(nowPages))
	oldLines, nowLines := old.lift(oldPages, repeats, known), now.lift(nowPages, repeats, known)
	oldOpens, nowOpens := old.openers(oldLines), now.openers(nowLines)
	oldEdges, nowEdges := edgesOf(oldLines, oldOpens), edgesOf(nowLines, nowOpens)
	old.build(oldLines, oldOpens, nowEdges)
	now.build(nowLines, nowOpens, oldEdges)
	return old, now
}

func newText(v Version) *text {
	return &text{
		pages: v.Pages, format: v.Format, extension: strings.ToLower(path.Ext(v.Name)),
		printed: v.Format == document.PDF || v.Format == document.Picture, marks: map[rune]bool{},
	}
}

func (t *text) hasBoxes() bool {
	return slices.ContainsFunc(t.pages, func(p document.Page) bool { return strings.ContainsAny(p.Text, boxes) })
}

func (t *text) hasRows() bool {
	return !t.printed && slices.ContainsFunc(t.pages, func(p document.Page) bool { return strings.Contains(p.Text, " |\n") })
}

// lines returns the lines of each page, without the marks that the other text's format cannot have.
func (t *text) lines(known spellings, other *text) [][]line {
	pages, seen := make([][]line, len(t.pages)), map[string]bool{}
	for i, page := range t.pages {
		offset := 0
		for source := range strings.Lines(page.Text) {
			at, against := offset, other.printed && !t.printed
			offset += len(source)
			if t.format == document.XLSX {
				source = bareRow(source, page.Label, seen)
			}
			if t.format != other.format {
				source = withoutMarkup(source, t.ruled)
			}
			kind := ""
			if !t.printed && t.format != document.Text {
				source, kind = bareRemark(source, page.Text, against)
			}
			switch l := t.line(known, source, int32(i), at); {
			case len(l) == 0:
			case against && (kind == "Header" || kind == "Footer"):
				if number := t.source(l); len(number) > len("- 1 -") || strings.ContainsFunc(number, isMoreThanANumber) {
					pages[i] = append(pages[i], t.asRunning(l, pattern{numberAt: -1}, known))
				}
			case against && isNote(kind):
				l[0].traits |= note
				t.marks[known.of(convert.Raise(t.source(l[:1])))] = true
				fallthrough
			default:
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
		ticked := t.boxed && strings.ContainsAny(spelled, boxes)
		if len(l) == 0 && (isBullet(spelled) && !ticked || !t.printed && strings.HasPrefix(source[start:], "* ")) {
			spelled = "-"
		}
		w := word{spelling: known.of(spelled), page: page, start: int32(offset + start), end: int32(offset + at)}
		if first, _ := utf8.DecodeRuneInString(spelled); unicode.IsLetter(first) || unicode.IsNumber(first) {
			w.traits = telling
		}
		l = append(l, w)
	}
}
