// Package compare finds the differences between two documents, paragraph by paragraph.
//
// It aligns words and not lines, so that it does not matter where lines and pages break. Every word
// of either document is matched with an equal one in the other, or is part of a [Difference].
package compare

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/document"
	"steward/protocol"
)

// MaxBytes is the most text of one document that is compared.
const MaxBytes = 8 << 20

// A Version is one of the two documents.
type Version struct {
	Name string
	document.Document
}

// A Kind says what became of a paragraph.
type Kind string

// The kinds of difference.
const (
	Changed Kind = "changed"
	Added   Kind = "added"
	Removed Kind = "removed"
	Moved   Kind = "moved"
	// Renumbered lists the clause numbers that shifted after a clause was added, removed or moved.
	Renumbered Kind = "renumbered"
	// Rejoined lists words that differ by a hyphen or a space, as the end of a PDF's line makes them.
	Rejoined Kind = "rejoined"
)

// A Difference is one paragraph that differs, or a list of slight differences.
type Difference struct {
	Kind Kind
	// Running is true of a header or footer, which stands for all its repeats.
	Running bool
	// Old and New leave out what is far from any edit.
	Old, New []Excerpt
	Edits    []Edit
	// Runs are both sides in one, with what was removed and added marked.
	Runs []protocol.Run
}

// An Excerpt is text as it stands on one page, apart from its spacing.
type Excerpt struct {
	Page int
	Text string
}

// An Edit replaces words. One of its texts may be empty.
type Edit struct {
	Old, New string
	// OldPage and NewPage are 0 where the text is empty.
	OldPage, NewPage int
}

// Versions returns the differences in the order of the documents, with the lists of slight ones last.
// Its only error is that of ctx.
func Versions(ctx context.Context, before, after Version) ([]Difference, error) {
	c := comparison{}
	c.before, c.after = parse(before, after)
	pairs := pairUp(ctx, c.before, c.after)
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.place, b.place) })
	for _, p := range pairs {
		c.report(ctx, p)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return slices.Concat(c.found, listed(Renumbered, c.renumbered), listed(Rejoined, c.rejoined)), nil
}

const (
	// contextWords is how much is shown on each side of an edit.
	contextWords = 30
	listLength   = 40
)

type comparison struct {
	before, after        *text
	found                []Difference
	renumbered, rejoined []Edit
	// shifted is true once a numbered clause has come or gone, which explains other numbers after it.
	shifted bool
}

func (c *comparison) report(ctx context.Context, p pair) {
	old, now := c.before.words[p.old.start:p.old.end], c.after.words[p.now.start:p.now.end]
	d := Difference{Kind: Changed, Running: slices.ContainsFunc(old, word.isRunning) || slices.ContainsFunc(now, word.isRunning)}
	if p.moved || len(old) == 0 || len(now) == 0 {
		c.shifted = c.shifted || slices.ContainsFunc(old, word.isLabel) || slices.ContainsFunc(now, word.isLabel)
	}
	switch {
	case len(old) == 0:
		d.Kind, d.New = Added, c.after.excerpts(now)
		d.Runs = []protocol.Run{{Text: c.after.run(now, span{0, len(now)}), Added: true}}
	case len(now) == 0:
		d.Kind, d.Old = Removed, c.before.excerpts(old)
		d.Runs = []protocol.Run{{Text: c.before.run(old, span{0, len(old)}), Removed: true}}
	default:
		changes := c.weigh(old, now, align(ctx, old, now))
		for _, ch := range changes {
			d.Edits = append(d.Edits, c.edit(old, now, ch))
		}
		if p.moved && !d.Running && !old[0].isNote() && !now[0].isNote() {
			d.Kind = Moved
		} else if len(changes) == 0 {
			return
		}
		opening := []change{{}} // which tells what paragraph it is
		for _, around := range widen(append(opening, changes...), len(old), len(now)) {
			d.Old = append(d.Old, c.before.excerpts(old[around.old.start:around.old.end])...)
			d.New = append(d.New, c.after.excerpts(now[around.now.start:around.now.end])...)
		}
		d.Runs = c.runs(old, now, changes)
	}
	c.found = append(c.found, d)
}

// weigh returns the changes that matter, and files the slight ones in their lists.
func (c *comparison) weigh(old, now []word, changes []change) (kept []change) {
	i, j := 0, 0
	for _, ch := range append(changes, change{span{len(old), len(old)}, span{len(now), len(now)}}) {
		for ; i < ch.old.start; i, j = i+1, j+1 {
			// Any two clause numbers are aligned as equal.
			switch number := (change{span{i, i + 1}, span{j, j + 1}}); {
			case old[i].spelling == now[j].spelling:
			case c.shifted:
				c.renumbered = append(c.renumbered, c.edit(old, now, number))
			default:
				kept = append(kept, number)
			}
		}
		i, j = ch.old.end, ch.now.end
		gone, come := old[ch.old.start:i], now[ch.now.start:j]
		switch {
		case slices.EqualFunc(gone, come, func(a, b word) bool { return a.spelling == b.spelling }):
		case len(gone)+len(come) == 1 && (c.before.takeMark(come) || c.after.takeMark(gone)):
		case (c.before.printed || c.after.printed) && sameLetters(c.before.letters(gone), c.after.letters(come)):
			c.rejoined = append(c.rejoined, c.edit(old, now, ch))
		default:
			c.shifted = c.shifted || slices.ContainsFunc(gone, word.isLabel) != slices.ContainsFunc(come, word.isLabel)
			kept = append(kept, ch)
		}
	}
	return bridge(kept)
}

// takeMark reports whether words are the printed mark of one of the text's notes. Each has only one.
func (t *text) takeMark(words []word) bool {
	found := len(words) == 1 && t.marks[words[0].spelling]
	if found {
		delete(t.marks, words[0].spelling)
	}
	return found
}

func sameLetters(a, b string) bool { return a != "" && a == b }

// bridge joins changes that a single word parts, which read better as one.
func bridge(changes []change) (joined []change) {
	for _, ch := range changes {
		if last := len(joined) - 1; last >= 0 && ch.old.start-joined[last].old.end <= 1 {
			joined[last].old.end, joined[last].now.end = ch.old.end, ch.now.end
		} else {
			joined = append(joined, ch)
		}
	}
	return joined
}

// widen adds the words around each change, and joins those that then meet.
func widen(changes []change, oldWords, nowWords int) []change {
	wide := func(s span, words int) span {
		if s = (span{s.start - contextWords, s.end + contextWords}); s.start < contextWords/2 {
			s.start = 0
		}
		if s.end > words-contextWords/2 {
			s.end = words
		}
		return s
	}
	widened := make([]change, len(changes))
	for i, ch := range changes {
		widened[i] = change{wide(ch.old, oldWords), wide(ch.now, nowWords)}
	}
	return bridge(widened)
}

func (c *comparison) edit(old, now []word, ch change) (e Edit) {
	e.Old, e.OldPage = c.before.quote(old[ch.old.start:ch.old.end])
	e.New, e.NewPage = c.after.quote(now[ch.now.start:ch.now.end])
	return e
}

func listed(kind Kind, edits []Edit) (lists []Difference) {
	for some := range slices.Chunk(edits, listLength) {
		lists = append(lists, Difference{Kind: kind, Edits: some})
	}
	return lists
}
