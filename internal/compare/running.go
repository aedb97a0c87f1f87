package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// edgeLines is how many lines at each end of a page may be a header or footer.
	edgeLines = 4
	edgeWords = 60
)

// A pattern is a line that may stand on many pages, with the page's number left open.
type pattern struct {
	words string
	// numberAt is the word that numbers the page, or -1. It is ahead of the true number by offset.
	numberAt, offset int
}

// patterns returns the ways to read a page's line as a header or footer.
func (t *text) patterns(lines []line, i int) []pattern {
	l := lines[i]
	if !t.printed || i >= edgeLines && i < len(lines)-edgeLines || len(l) > edgeWords {
		return nil
	}
	found := []pattern{{fmt.Sprint(keysOf(l)), -1, 0}}
	for at := range l {
		number, err := strconv.Atoi(t.source(l[at : at+1]))
		if offset := number - t.pages[l[0].page].Number; err == nil && offset <= 0 {
			keys := keysOf(l)
			for other := range l {
				if other == at || t.isPageCount(l, other) {
					keys[other] = 0
				}
			}
			found = append(found, pattern{fmt.Sprint(keys), at, offset})
		}
	}
	return found
}

func (t *text) isPageCount(l line, at int) bool {
	return t.source(l[at:at+1]) == strconv.Itoa(t.pages[len(t.pages)-1].Number)
}

// A census says on which pages of a text each pattern stands.
type census struct {
	pages   int
	tallies map[pattern]tally
	// within counts the lines that stand away from the ends of pages, by their words.
	within map[string]int
}

type tally struct {
	last  int    // page
	sides [2]int // left and right pages
}

func (t tally) all() int { return t.sides[0] + t.sides[1] }

func (t *text) census(pages [][]line) census {
	c := census{len(pages), map[pattern]tally{}, map[string]int{}}
	for n, lines := range pages {
		for i, l := range lines {
			if t.printed && i >= edgeLines && i < len(lines)-edgeLines {
				c.within[fmt.Sprint(keysOf(l))]++
			}
			for _, p := range t.patterns(lines, i) {
				if seen, ok := c.tallies[p]; !ok || seen.last != n {
					seen.last = n
					seen.sides[n%2]++
					c.tallies[p] = seen
				}
			}
		}
	}
	return c
}

// runs is true of a line on most pages, or on most left or right ones. One with the page's number needs only three.
func (c census) runs(p pattern) bool {
	seen := c.tallies[p]
	if c.within[p.words] > seen.all() { // it is a stock phrase of the text
		return false
	}
	side := max(seen.sides[0], seen.sides[1])
	return seen.all() >= 2 && 2*seen.all() > c.pages || side >= 3 && 5*side >= 2*c.pages || seen.all() >= 3 && p.numberAt >= 0
}

// repeated returns the patterns of headers and footers, and on how many pages each stands.
func repeated(old, now census) map[pattern]int {
	repeats := map[pattern]int{}
	for _, c := range []census{old, now} {
		for p, seen := range c.tallies {
			was, is := old.tallies[p].all(), now.tallies[p].all()
			// Unless pages came or went with it, a line that fewer pages have was deleted from some.
			deleted := p.numberAt < 0 && was > 0 && is > 0 && was != is && old.pages-was != now.pages-is
			if alternates := min(seen.sides[0], seen.sides[1]) == 0; c.runs(p) && (!deleted || alternates && old.pages != now.pages) {
				repeats[p] = was + is
			}
		}
	}
	return repeats
}

// lift returns the lines of all pages without their headers and footers, and then one of each of those.
func (t *text) lift(pages [][]line, repeats map[pattern]int, known spellings) (body []line) {
	var lifted []line
	lastSeen := map[pattern]int{} // on which page, from 1
	for n, lines := range pages {
		for i, l := range lines {
			if l[0].isRunning() { // its reader says so
				lifted = append(lifted, l)
				continue
			}
			var best pattern
			for _, p := range t.patterns(lines, i) {
				if repeats[p] > repeats[best] && lastSeen[p] != n+1 {
					best = p
				}
			}
			if repeats[best] == 0 {
				body = append(body, l)
				continue
			}
			if i+1 < len(lines) {
				lines[i+1][0].traits |= parted
			}
			if bare := best.numberAt >= 0 && !strings.ContainsFunc(t.source(l), isMoreThanANumber); lastSeen[best] == 0 && !bare {
				lifted = append(lifted, t.asRunning(l, best, known))
			}
			lastSeen[best] = n + 1
		}
	}
	return slices.Concat(body, lifted)
}

// isMoreThanANumber is false of every character of "- 3 -" and "3/12".
func isMoreThanANumber(r rune) bool { return !strings.ContainsRune("0123456789 -–—/", r) }

func (t *text) asRunning(l line, p pattern, known spellings) line {
	for at := range l {
		l[at].traits |= running
		if at == p.numberAt {
			l[at].spelling = known.of(fmt.Sprint("page ", p.offset))
		} else if p.numberAt >= 0 && t.isPageCount(l, at) {
			l[at].spelling = known.of("page count")
		}
	}
	l[0].traits |= parted
	return l
}
