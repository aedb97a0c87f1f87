package compare

import (
	"context"
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

const (
	// exactWords is the size up to which package lcs finds the fewest edits, whatever they are.
	exactWords = 100
	// maxDepth bounds how often a word is looked at. What is not aligned by then counts as changed.
	maxDepth = 32
)

// A span is the words from start up to end.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

// A change has the old words that became the present ones.
type change struct{ old, now span }

// align returns, in order, the changes between which old and now have the same keys.
// It gives up on the rest when ctx ends.
func align(ctx context.Context, old, now []word) []change {
	a := aligner{old: keysOf(old), now: keysOf(now)}
	a.align(ctx, change{span{0, len(old)}, span{0, len(now)}}, 0)
	for i, ch := range a.changes {
		from, to := 0, len(old)
		if i > 0 {
			from = a.changes[i-1].old.end
		}
		if i+1 < len(a.changes) {
			to = a.changes[i+1].old.start
		}
		by := 0
		if ch.old.len() == 0 {
			by = slide(now, ch.now, ch.old.start-from, to-ch.old.end)
		} else if ch.now.len() == 0 {
			by = slide(old, ch.old, ch.old.start-from, to-ch.old.end)
		}
		a.changes[i] = change{span{ch.old.start + by, ch.old.end + by}, span{ch.now.start + by, ch.now.end + by}}
	}
	return a.changes
}

func keysOf(words []word) []rune {
	keys := make([]rune, len(words))
	for i, w := range words {
		keys[i] = w.key()
	}
	return keys
}

// slide returns how far to shift inserted words, where they begin or end like their neighbours,
// so that they are whole paragraphs.
func slide(words []word, s span, left, right int) (best int) {
	fit := func(by int) (edges int) {
		for _, at := range []int{s.start + by, s.end + by} {
			if at == 0 || at == len(words) || words[at].paragraph != words[at-1].paragraph {
				edges++
			}
		}
		return edges
	}
	for by := -1; -by <= left && words[s.start+by].key() == words[s.end+by].key(); by-- {
		if fit(by) > fit(best) {
			best = by
		}
	}
	for by := 1; by <= right && words[s.start+by-1].key() == words[s.end+by-1].key(); by++ {
		if fit(by) > fit(best) {
			best = by
		}
	}
	return best
}

// An aligner cuts two texts at the phrases that each has exactly once, as a patience diff does
// with lines, until the pieces are small. That takes time in proportion to their length.
type aligner struct {
	old, now []rune
	changes  []change
}

func (a *aligner) align(ctx context.Context, ch change, depth int) {
	for ch.old.len() > 0 && ch.now.len() > 0 && a.old[ch.old.start] == a.now[ch.now.start] {
		ch.old.start, ch.now.start = ch.old.start+1, ch.now.start+1
	}
	for ch.old.len() > 0 && ch.now.len() > 0 && a.old[ch.old.end-1] == a.now[ch.now.end-1] {
		ch.old.end, ch.now.end = ch.old.end-1, ch.now.end-1
	}
	switch {
	case ch.old.len() == 0 && ch.now.len() == 0:
		return
	case ch.old.len() == 0 || ch.now.len() == 0 || depth == maxDepth || ctx.Err() != nil:
		a.changes = append(a.changes, ch)
		return
	}
	pieces := cut(a.old[ch.old.start:ch.old.end], a.now[ch.now.start:ch.now.end])
	if len(pieces) == 1 && pieces[0].old.len() == ch.old.len() {
		depth = maxDepth - 1 // they have nothing in common
	}
	for _, piece := range pieces {
		a.align(ctx, change{
			span{ch.old.start + piece.old.start, ch.old.start + piece.old.end},
			span{ch.now.start + piece.now.start, ch.now.start + piece.now.end},
		}, depth+1)
	}
}

// cut returns the pieces between some words that old and now have in common.
func cut(old, now []rune) (pieces []change) {
	for _, phrase := range []int{8, 3, 1} {
		if len(old)+len(now) <= exactWords && phrase < 8 {
			break
		}
		anchors := rising(shared(old, now, phrase))
		if len(anchors) == 0 {
			continue
		}
		last := match{-1, -1}
		for _, next := range append(anchors, match{len(old), len(now)}) {
			if next.old > last.old+1 || next.now > last.now+1 {
				pieces = append(pieces, change{span{last.old + 1, next.old}, span{last.now + 1, next.now}})
			}
			last = next
		}
		return pieces
	}
	for _, d := range lcs.DiffRunes(old, now) {
		pieces = append(pieces, change{span{d.Start, d.End}, span{d.ReplStart, d.ReplEnd}})
	}
	return pieces
}

// A match is the place of one word in each text.
type match struct{ old, now int }

// shared returns where the phrases of n words begin that each text has once, in the order of old.
func shared(old, now []rune, n int) (matches []match) {
	const repeated = -1
	starts := func(keys []rune) map[uint64]int {
		found := make(map[uint64]int, len(keys))
		for i := 0; i+n <= len(keys); i++ {
			h := hash(keys[i : i+n])
			if _, seen := found[h]; seen {
				found[h] = repeated
			} else {
				found[h] = i
			}
		}
		return found
	}
	inOld, inNow := starts(old), starts(now)
	for i := 0; i+n <= len(old); i++ {
		h := hash(old[i : i+n])
		if j, ok := inNow[h]; ok && j != repeated && inOld[h] == i && old[i] == now[j] {
			matches = append(matches, match{i, j})
		}
	}
	return matches
}

// hash is FNV-1a over whole keys. A collision costs a good anchor, and never hides a change.
func hash(keys []rune) uint64 {
	h := uint64(14695981039346656037)
	for _, key := range keys {
		h = (h ^ uint64(key)) * 1099511628211
	}
	return h
}

// rising returns the longest series of matches that are in order in both texts.
func rising(matches []match) (series []match) {
	var tails []int // of the best series of each length
	previous := make([]int, len(matches))
	for i, m := range matches {
		n := sort.Search(len(tails), func(n int) bool { return matches[tails[n]].now >= m.now })
		if previous[i] = -1; n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	if len(tails) == 0 {
		return nil
	}
	for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
		series = append(series, matches[i])
	}
	slices.Reverse(series)
	return series
}
