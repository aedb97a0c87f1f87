package chunk

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A section is the part of a page under one heading.
type section struct {
	text string
	// places are in order, and the first is at 0.
	places []place
}

// A place says what stands above a section's text from one offset on.
type place struct {
	at            int
	trail, header string
	code          bool
}

func (p place) like(other place) bool {
	other.at = p.at
	return p == other
}

func (p place) context() string { return strings.TrimSpace(p.trail + "\n" + p.header) }

// passages yields the context and the text of each. Together they hold all but the space between them.
func (s section) passages() iter.Seq2[string, string] {
	return func(yield func(context, text string) bool) {
		left := weigh(s.text)
		for at := 0; at < len(s.text); {
			s.places = from(s.places, at)
			context := s.places[0].context()
			room, end := chunkRoom-weigh(context), len(s.text)
			if left > room || at+fit(s.text[at:], room) < end {
				end = s.cut(at, min(room, max(left*2/3, room/2))) // which leaves no scrap for the last
			}
			if text := strings.TrimSpace(s.text[at:end]); text != "" && !yield(context, text) {
				return
			}
			at, left = end, left-weigh(s.text[at:end])
		}
	}
}

// from drops the places that end before an offset.
func from(places []place, at int) []place {
	for len(places) > 1 && places[1].at <= at {
		places = places[1:]
	}
	return places
}

// cut returns the last of the widest seams that leave the room at least a third full.
func (s section) cut(start int, room weight) int {
	least, most := start+fit(s.text[start:], room/3), start+fit(s.text[start:], room)
	best, widest := most, withinWord
	for offset := range s.text[least:most] {
		at := least + offset
		s.places = from(s.places, at)
		if width := seamAt(s.text[start:at], s.text[at:], s.places[0]); width >= widest {
			best, widest = at, width
		}
	}
	return best
}

// A seam is how well a text can be cut at some point.
type seam int

const (
	withinNumber seam = iota // where the gate would not take the quote
	withinWord
	betweenWords
	afterClause
	afterStop // which may be that of an abbreviation
	afterSentence
	betweenItems
	betweenParagraphs
)

func seamAt(before, after string, p place) seam {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case last == '\n' && strings.HasSuffix(strings.TrimRight(before[:len(before)-1], " \t\r"), "\n") && !p.code:
		return betweenParagraphs
	case last == '\n' && (p.code || p.header != "" || startsItem(after)):
		return betweenItems
	case unicode.IsSpace(next) || unicode.In(next, unicode.M, unicode.Pe, unicode.Pf):
		return withinNumber
	}
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, closes))
	switch spaced := unicode.IsSpace(last); {
	case strings.ContainsRune("。！？।", mark), spaced && strings.ContainsRune(".!?؟", mark) && !unicode.IsLower(next):
		return afterSentence
	case spaced && strings.ContainsRune(".!?", mark):
		return afterStop
	case last == '\n', strings.ContainsRune("；，、", mark) && !unicode.IsDigit(next), spaced && strings.ContainsRune(",;:", mark):
		return afterClause
	case spaced:
		return betweenWords
	case unicode.IsDigit(last) || unicode.IsDigit(next):
		return withinNumber
	}
	return withinWord
}

// closes reports whether r may stand between the end of a sentence and the next.
func closes(r rune) bool {
	return unicode.IsSpace(r) || r == '"' || unicode.In(r, unicode.Pe, unicode.Pf)
}

// startsItem reports whether text starts with a list's item or a table's row.
func startsItem(text string) bool {
	const longestMark = 16
	mark, _, found := strings.Cut(strings.TrimLeft(text[:min(len(text), longestMark)], " \t"), " ")
	switch unnumbered := strings.TrimLeft(mark, "0123456789"); unnumbered {
	case "-", "*", "+", "•", "|":
		return found && unnumbered == mark
	case ".", ")":
		return found && unnumbered != mark
	}
	return false
}
