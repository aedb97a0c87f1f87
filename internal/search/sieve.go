package search

import (
	"bytes"
	"iter"
	"slices"

	"steward/internal/textedit"
)

// A sieve passes over the lines that cannot match, so that package regexp sees few others than those that do.
// It is for one goroutine.
type sieve struct {
	automaton *automaton
	needles   []needle
	next      []int // where each needle comes next in the text at hand
}

func newSieve(e *expression) *sieve {
	return &sieve{newAutomaton(e.program), e.needles, make([]int, len(e.needles))}
}

// lines returns those of some whole lines that may match, each with its offset and its ending.
func (s *sieve) lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i := range s.next {
			s.next[i] = -1
		}
		for from := 0; from < len(text); {
			at := s.suspect(text, from)
			if at == len(text) {
				return
			}
			start := from + lineStartOf(text[from:], at-from)
			line := textedit.FirstLine(text[start:])
			if (s.needles == nil || s.automaton.find(line) >= 0) && !yield(start, line) {
				return
			}
			from = start + len(line)
		}
	}
}

// suspect returns an offset in the next line that is worth a look, or the length of text.
func (s *sieve) suspect(text []byte, from int) int {
	if s.needles == nil {
		if at := s.automaton.find(text[from:]); at >= 0 {
			return from + at
		}
		return len(text)
	}
	for i := range s.needles {
		if s.next[i] < from {
			s.next[i] = s.needles[i].find(text, from)
		}
	}
	return slices.Min(s.next)
}

// lineStartOf returns where the line starts that has text[at] in it, or in its ending.
func lineStartOf(text []byte, at int) int {
	if at > 0 && text[at] == '\n' && text[at-1] == '\r' {
		at--
	}
	return bytes.LastIndexAny(text[:at], "\r\n") + 1
}
