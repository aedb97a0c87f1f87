package tui

import (
	"cmp"
	"slices"
)

// An entry is one block of the transcript. It keeps its lines until it or the look changes.
type entry struct {
	draw func(look) []string
	// step is true of a step of the work. No empty line parts two of them.
	step     bool
	lines    []string
	drawnFor look
}

// redraw has the entry drawn by draw from now on.
func (e *entry) redraw(draw func(look) []string) { e.draw, e.drawnFor = draw, look{} }

// A place is a line of an entry.
type place struct{ entry, line int }

func (p place) before(q place) bool { return cmp.Or(p.entry-q.entry, p.line-q.line) < 0 }

// A scroll is entries, of which only those in sight are drawn. So neither its length nor a resize slows it.
type scroll struct {
	entries []*entry
	// top is the first line in sight. While it is nil, the end is.
	top *place
}

func (s *scroll) add(draw func(look) []string) *entry {
	s.entries = append(s.entries, &entry{draw: draw})
	return s.entries[len(s.entries)-1]
}

func (s *scroll) insert(at int, entries ...*entry) {
	s.entries = slices.Insert(s.entries, at, entries...)
	s.shifted(at, len(entries))
}

func (s *scroll) remove(e *entry) {
	if at := slices.Index(s.entries, e); at >= 0 {
		s.entries = slices.Delete(s.entries, at, at+1)
		s.shifted(at+1, -1)
	}
}

// shifted keeps the same lines in sight after the entries from one on have moved. That one has a new neighbour.
func (s *scroll) shifted(from, by int) {
	if s.top != nil && s.top.entry >= from {
		s.top.entry += by
	}
	if from+by < len(s.entries) {
		s.entries[from+by].drawnFor = look{}
	}
}

func (s *scroll) linesOf(l look, i int) []string {
	e := s.entries[i]
	if e.drawnFor != l {
		e.lines, e.drawnFor = e.draw(l), l
		if len(e.lines) > 0 && i > 0 && !(e.step && s.entries[i-1].step) {
			e.lines = append([]string{""}, e.lines...)
		}
	}
	return e.lines
}

// moved returns the place that is n lines after p, or the nearest to it.
func (s *scroll) moved(l look, p place, n int) place {
	for p.line += n; p.line < 0 && p.entry > 0; p.line += len(s.linesOf(l, p.entry)) {
		p.entry--
	}
	for ; p.entry < len(s.entries) && p.line >= len(s.linesOf(l, p.entry)); p.entry++ {
		p.line -= len(s.linesOf(l, p.entry))
	}
	return place{p.entry, max(p.line, 0)}
}

// first returns the first line in sight. Once the end is in sight, it stays there.
func (s *scroll) first(l look, height int) place {
	last := s.moved(l, place{entry: len(s.entries)}, -height)
	if s.top == nil || !s.top.before(last) {
		s.top = nil
		return last
	}
	return s.moved(l, *s.top, 0)
}

// move scrolls down by n lines, and reports whether the beginning is then in sight.
func (s *scroll) move(l look, height, n int) (atBeginning bool) {
	s.top = new(s.moved(l, s.first(l, height), n))
	return s.first(l, height) == s.moved(l, place{}, 0)
}

// view returns exactly height lines.
func (s *scroll) view(l look, height int) []string {
	lines := make([]string, 0, height)
	for p := s.first(l, height); p.entry < len(s.entries) && len(lines) < height; p = (place{entry: p.entry + 1}) {
		rest := s.linesOf(l, p.entry)[p.line:]
		lines = append(lines, rest[:min(len(rest), height-len(lines))]...)
	}
	return lines[:height]
}
