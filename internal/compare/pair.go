package compare

import (
	"context"
	"slices"
	"sort"
)

const (
	// solidRun is a number of equal words in a row that is no coincidence.
	solidRun = 8
	// moveRounds is how often the paragraphs that are left over are aligned again, to find
	// those that were both moved and changed.
	moveRounds = 4
)

// A pair is a stretch of each document that answers to the other. One is empty if it has no partner.
type pair struct {
	change
	moved bool
	// place orders the pairs. It is odd for those that stayed, and even for what lies between two of them.
	place int
}

// A side is a text, with the paragraphs that have found a partner.
type side struct {
	*text
	taken []bool
}

// pairUp returns pairs that hold each word of both texts once.
func pairUp(ctx context.Context, before, after *text) (pairs []pair) {
	old, now := side{before, make([]bool, len(before.paragraphs))}, side{after, make([]bool, len(after.paragraphs))}
	stayed := related(ctx, old, now, 3)
	for i, ch := range stayed {
		pairs = append(pairs, pair{change: ch, place: 2*i + 1})
	}
	oldPlace := func(s span) int {
		return 2 * sort.Search(len(stayed), func(i int) bool { return stayed[i].old.start >= s.start })
	}
	nowPlace := func(s span) int {
		return 2 * sort.Search(len(stayed), func(i int) bool { return stayed[i].now.start >= s.start })
	}

	moved := identical(old, now)
	for range moveRounds {
		more := related(ctx, old, now, 2)
		if moved = append(moved, more...); len(more) == 0 {
			break
		}
	}
	for _, ch := range moved {
		pairs = append(pairs, pair{ch, true, nowPlace(ch.now)})
	}

	removed, added := old.leftOver(oldPlace), now.leftOver(nowPlace)
	for place := 0; place <= 2*len(stayed); place += 2 {
		gone, come := removed[place], added[place]
		if len(gone) == 1 && len(come) == 1 && before.words[gone[0].start].isRunning() == after.words[come[0].start].isRunning() {
			pairs = append(pairs, pair{change: change{gone[0], come[0]}, place: place}) // rewritten
			continue
		}
		for _, s := range gone {
			pairs = append(pairs, pair{change: change{old: s}, place: place})
		}
		for _, s := range come {
			pairs = append(pairs, pair{change: change{now: s}, place: place})
		}
	}
	return pairs
}

func (s side) leftOver(place func(span) int) map[int][]span {
	left := map[int][]span{}
	for i, p := range s.paragraphs {
		if !s.taken[i] {
			left[place(p)] = append(left[place(p)], p)
		}
	}
	return left
}

// free returns the words of the paragraphs without a partner, and where in the text each is.
func (s side) free() (words []word, at []int) {
	for i, w := range s.words {
		if !s.taken[w.paragraph] {
			words, at = append(words, w), append(at, i)
		}
	}
	return words, at
}

// identical takes the free paragraphs that both sides have, in whatever order.
func identical(old, now side) (pairs []change) {
	waiting := map[uint64][]int{}
	for i, p := range old.paragraphs {
		if !old.taken[i] {
			h := hash(keysOf(old.words[p.start:p.end]))
			waiting[h] = append(waiting[h], i)
		}
	}
	for j, p := range now.paragraphs {
		if h := hash(keysOf(now.words[p.start:p.end])); !now.taken[j] && len(waiting[h]) > 0 {
			i := waiting[h][0]
			waiting[h], old.taken[i], now.taken[j] = waiting[h][1:], true, true
			pairs = append(pairs, change{old.paragraphs[i], p})
		}
	}
	return pairs
}

// A link counts the words that a paragraph of one text shares with a paragraph of the other.
type link struct {
	old, now     int32
	words, solid int
}

// related aligns the free paragraphs, and takes those that share at least one in so many of their words.
func related(ctx context.Context, old, now side, oneIn int) []change {
	oldWords, oldAt := old.free()
	nowWords, nowAt := now.free()
	var matches []match
	var links []link
	i, j := 0, 0
	for _, ch := range append(align(ctx, oldWords, nowWords), change{old: span{start: len(oldWords)}}) {
		for run := ch.old.start - i; i < ch.old.start; i, j = i+1, j+1 {
			matches = append(matches, match{oldAt[i], nowAt[j]})
			if n := len(links) - 1; n < 0 || links[n].old != oldWords[i].paragraph || links[n].now != nowWords[j].paragraph {
				links = append(links, link{old: oldWords[i].paragraph, now: nowWords[j].paragraph})
			}
			l := &links[len(links)-1]
			if oldWords[i].isTelling() {
				l.words++
			}
			if run >= solidRun {
				l.solid++
			}
		}
		i, j = ch.old.end, ch.now.end
	}
	for _, l := range links {
		fewer, more := min(old.telling[l.old], now.telling[l.now]), max(old.telling[l.old], now.telling[l.now])
		within := 2*l.words >= fewer && l.solid > 0 || l.words == fewer && fewer > 1 // as when a line was taken for a paragraph
		if oneIn*l.words >= more || within || l.solid >= 2*solidRun {
			old.taken[l.old], now.taken[l.now] = true, true
		}
	}
	// Whatever else matches is chance, such as a "the" in a new paragraph.
	return blocks(old.text, now.text, slices.DeleteFunc(matches, func(m match) bool {
		return !old.taken[old.words[m.old].paragraph] || !now.taken[now.words[m.now].paragraph]
	}))
}

// blocks groups matches into the paragraphs that hold them. Where the texts disagree on where
// a paragraph ends, a block goes on until they agree.
func blocks(old, now *text, matches []match) (found []change) {
	for n, m := range matches {
		p, q := old.words[m.old].paragraph, now.words[m.now].paragraph
		next := change{old.paragraphs[p], now.paragraphs[q]}
		if n == 0 {
			found = append(found, next)
			continue
		}
		last := &found[len(found)-1]
		switch dp, dq := p-old.words[matches[n-1].old].paragraph, q-now.words[matches[n-1].now].paragraph; {
		case dp+dq <= 1:
			last.old.end, last.now.end = next.old.end, next.now.end
			continue
		case dp == 0: // a whole paragraph has come into the middle of this one
			last.old.end, next.old.start = m.old, m.old
		case dq == 0:
			last.now.end, next.now.start = m.now, m.now
		}
		found = append(found, next)
	}
	return found
}
