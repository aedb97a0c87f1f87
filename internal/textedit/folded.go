package textedit

import (
	"bytes"
	"slices"
)

// A folded file has every line ending turned into LF, still in its own
// encoding, and knows the way back to the original bytes.
type folded struct {
	cs     *charset
	data   []byte // the original
	text   []byte // without the byte order mark
	breaks []int  // where text has a line ending
	crlfs  []int  // those of breaks that lost a CR
}

// A span is a range of a folded file's text.
type span struct{ start, end int }

func fold(data []byte, cs *charset) *folded {
	f := &folded{cs: cs, data: data, text: make([]byte, 0, len(data))}
	width := len(cs.lf)
	for rest := data[len(cs.bom):]; len(rest) > 0; {
		unit := rest[:min(width, len(rest))]
		rest = rest[len(unit):]
		if string(unit) != cs.cr && string(unit) != cs.lf {
			f.text = append(f.text, unit...)
			continue
		}
		if string(unit) == cs.cr && bytes.HasPrefix(rest, []byte(cs.lf)) {
			f.crlfs = append(f.crlfs, len(f.text))
			rest = rest[width:]
		}
		f.breaks = append(f.breaks, len(f.text))
		f.text = append(f.text, cs.lf...)
	}
	return f
}

// index returns the first match at or after from that starts on a code unit, or -1.
func (f *folded) index(needle []byte, from int) int {
	for {
		i := bytes.Index(f.text[from:], needle)
		if i < 0 {
			return -1
		}
		if (from+i)%len(f.cs.lf) == 0 {
			return from + i
		}
		from += i + 1
	}
}

// offset maps a position in text to one in data.
func (f *folded) offset(at int) int {
	lost, _ := slices.BinarySearch(f.crlfs, at)
	return len(f.cs.bom) + at + lost*len(f.cs.cr)
}

// line returns the 1-based line of a position in text.
func (f *folded) line(at int) int {
	before, _ := slices.BinarySearch(f.breaks, at)
	return before + 1
}

// endings returns the original line endings within s or, where it has none, the nearest one.
func (f *folded) endings(s span) [][]byte {
	if len(f.breaks) == 0 {
		return [][]byte{[]byte(f.cs.lf)}
	}
	first := min(f.line(s.start), len(f.breaks)) - 1
	end := max(f.line(s.end)-1, first+1)
	var endings [][]byte
	for _, at := range f.breaks[first:end] {
		endings = append(endings, f.data[f.offset(at):f.offset(at+len(f.cs.lf))])
	}
	return endings
}
