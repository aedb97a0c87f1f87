package textedit

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/i18n"
)

const (
	// leastSimilarity is in percent: 100, less the edit distance as a share of old's length.
	leastSimilarity = 88
	// maxComparisons bounds the search by work and not by the clock, so that it ends alike on every computer.
	maxComparisons = 200_000_000
	gramLength     = 4
	gramBits       = 20
)

// A char is a character of a text. A run of whitespace is one: a line break if it holds any, or else a space.
type char struct {
	r  rune
	at int
}

func charsOf(text string) iter.Seq[char] {
	return func(yield func(char) bool) {
		var gap char
		for at, r := range text {
			switch {
			case !unicode.IsSpace(r):
				if gap.r != 0 && !yield(gap) || !yield(char{r, at}) {
					return
				}
				gap = char{}
			case r == '\n':
				gap = char{'\n', at}
			case gap.r == 0:
				gap = char{' ', at}
			}
		}
	}
}

// A candidate is a place and its edit distance from old.
type candidate struct {
	span
	distance int
}

// findSimilar returns the places that are most like old, which share no text, and their similarity.
func findSimilar(text, old string) (spans []span, similarity int, err error) {
	var want []rune
	for c := range charsOf(strings.TrimSpace(old)) {
		want = append(want, c.r)
	}
	least := len(want) * (100 - leastSimilarity) / 100
	if least == 0 || len(want)*len(want) > maxComparisons {
		return nil, 0, nil
	}
	budget := maxComparisons
	for region := range regions(text, want, least) {
		if budget -= utf8.RuneCountInString(text[region.start:region.end]) * len(want); budget < 0 {
			return nil, 0, i18n.New("old was not found, and too much text is like it to compare; read the file again and copy the text exactly")
		}
		for found := range align(text, region, want) {
			last := len(spans) - 1
			switch {
			case found.distance < least:
				least, spans = found.distance, append(spans[:0], found.span)
			case found.distance > least, len(spans) > maxLocated:
			case last < 0 || found.start >= spans[last].end:
				spans = append(spans, found.span)
			case found.start == spans[last].start && !endsLine(text, spans[last].end):
				spans[last] = found.span
			case found.start != spans[last].start:
				spans = append(spans, found.span) // lines that repeat, so that old fits them at two offsets
			}
		}
	}
	return spans, 100 * (len(want) - least) / len(want), nil
}

// regions yields the parts of text that share enough runs of four characters with want to hold a match.
// One edit spoils at most four runs, so no match is missed.
func regions(text string, want []rune, edits int) iter.Seq[span] {
	// Shifting by a quarter of the bits forgets a character after four steps.
	roll := func(gram uint32, r rune) uint32 { return (gram<<(gramBits/gramLength) ^ uint32(r)) % (1 << gramBits) }
	wanted, gram := make([]bool, 1<<gramBits), uint32(0)
	for _, r := range want {
		gram = roll(gram, r)
		wanted[gram] = true
	}
	type slot struct{ at, hits int }
	window, needed := make([]slot, len(want)+edits), len(want)-(gramLength-1)-gramLength*edits
	return func(yield func(span) bool) {
		var region span
		hits, i := 0, 0
		for c := range charsOf(text) {
			hits -= window[i].hits
			window[i] = slot{at: c.at}
			if gram = roll(gram, c.r); wanted[gram] {
				window[i].hits = 1
				hits++
			}
			if i = (i + 1) % len(window); hits < needed {
				continue
			}
			if start := window[i].at; start > region.end {
				if !yield(region) {
					return
				}
				region.start = start
			}
			_, size := utf8.DecodeRuneInString(text[c.at:])
			region.end = c.at + size
		}
		yield(region)
	}
}

// align yields the closest text for each place in region where a match could end (Sellers' algorithm).
//
// A match starts and ends with a line, or else with want's own character and not inside a word.
// Otherwise leaving out a differing end would pass for a closer match, and leave that end behind.
func align(text string, region span, want []rune) iter.Seq[candidate] {
	type cell struct{ distance, start int }
	return func(yield func(candidate) bool) {
		// column[i] is the best way to match want[:i] with text that ends here.
		column := slices.Repeat([]cell{{distance: 2 * len(want)}}, len(want)+1)
		for c := range charsOf(text[region.start:region.end]) {
			at, space := region.start+c.at, unicode.IsSpace(c.r)
			if !space && (startsLine(text, at) || c.r == want[0] && !splitsWord(text, at)) {
				for i := 0; i < len(column) && i < column[i].distance; i++ {
					column[i] = cell{i, at}
				}
			}
			diagonal := column[0]
			column[0].distance++
			for i, r := range want {
				best := diagonal
				if r != c.r {
					best.distance++
				}
				if diagonal = column[i+1]; diagonal.distance+1 < best.distance {
					best = cell{diagonal.distance + 1, diagonal.start}
				}
				if column[i].distance+1 < best.distance {
					best = cell{column[i].distance + 1, column[i].start}
				}
				column[i+1] = best
			}
			end, whole := at+utf8.RuneLen(c.r), column[len(want)]
			if !space && (endsLine(text, end) || c.r == want[len(want)-1] && !splitsWord(text, end)) &&
				!yield(candidate{span{whole.start, end}, whole.distance}) {
				return
			}
		}
	}
}

const blanks = " \t"

func startsLine(text string, at int) bool {
	before := strings.TrimRight(text[:at], blanks)
	return before == "" || before[len(before)-1] == '\n'
}

func endsLine(text string, at int) bool {
	after := strings.TrimLeft(text[at:], blanks)
	return after == "" || after[0] == '\n'
}
