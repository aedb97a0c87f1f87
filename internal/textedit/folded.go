package textedit

import (
	"iter"
	"slices"
	"strings"
)

// A folded text has every line ending turned into LF, and knows the way back.
type folded struct {
	original string
	text     string
	breaks   []int // where text has a line ending
	crlfs    []int // those of breaks that lost a CR
}

// A span is a range of a folded text.
type span struct{ start, end int }

func fold(original string) *folded {
	f := &folded{original: original, text: toLF(original)}
	for at := range len(f.text) {
		if f.text[at] != '\n' {
			continue
		}
		f.breaks = append(f.breaks, at)
		if strings.HasPrefix(original[at+len(f.crlfs):], "\r\n") {
			f.crlfs = append(f.crlfs, at)
		}
	}
	return f
}

func toLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// offset maps a position in text to one in original.
func (f *folded) offset(at int) int {
	lost, _ := slices.BinarySearch(f.crlfs, at)
	return at + lost
}

// line returns the 1-based line of a position in text.
func (f *folded) line(at int) int {
	before, _ := slices.BinarySearch(f.breaks, at)
	return before + 1
}

// endings returns the original line endings within s or, where it has none, the nearest one.
func (f *folded) endings(s span) []string {
	if len(f.breaks) == 0 {
		return []string{"\n"}
	}
	first := min(f.line(s.start), len(f.breaks)) - 1
	end := max(f.line(s.end)-1, first+1)
	var endings []string
	for _, at := range f.breaks[first:end] {
		endings = append(endings, f.original[f.offset(at):f.offset(at+1)])
	}
	return endings
}

// An inlay is the lines that go over a span. Their line endings pair up with the
// span's own from the start, except the last tail of them, which pair up from the end.
type inlay struct {
	span
	lines []string
	tail  int
}

// splice returns, for each span, where its inlay goes in the original and that inlay's text.
func (f *folded) splice(spans []span, fit func(span) inlay) iter.Seq2[span, string] {
	return func(yield func(span, string) bool) {
		for _, s := range spans {
			p := fit(s)
			if !yield(span{f.offset(p.start), f.offset(p.end)}, f.join(p)) {
				return
			}
		}
	}
}

func (f *folded) join(p inlay) string {
	added := len(p.lines) - 1
	if added == 0 {
		return p.lines[0]
	}
	var out strings.Builder
	out.WriteString(p.lines[0])
	endings := f.endings(p.span)
	for i, line := range p.lines[1:] {
		if i >= added-p.tail {
			i += len(endings) - added
		}
		out.WriteString(endings[min(i, len(endings)-1)])
		out.WriteString(line)
	}
	return out.String()
}
