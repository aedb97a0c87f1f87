package webpage

import (
	"iter"
	"slices"
	"strings"

	"steward/internal/phrase"
)

// contextBytes is how much of the text on each side of a match is given.
const contextBytes = 120

// A Match is a place where a text is shown.
type Match struct {
	// Element is the control that shows it, or else the innermost element.
	Element *Element
	// Context is the match among the words around it.
	Context string
}

// Search yields the places that show a text, whatever its case and spacing, and then the fields that hold it.
// Matches that share their context count once.
func (s *Snapshot) Search(text string) iter.Seq[Match] {
	text = fold(phrase.OneLine(text))
	return func(yield func(Match) bool) {
		for at := 0; text != ""; {
			offset := strings.Index(s.folded[at:], text)
			if offset < 0 {
				break
			}
			from, to := at+offset, at+offset+len(text)
			context, end := s.around(from, to)
			if !yield(Match{s.Top().Root.showing(from, to).target(), context}) {
				return
			}
			at = max(to, end-len(text)+1)
		}
		for _, e := range s.elements {
			if text != "" && e.shown && e.nativeField() && strings.Contains(fold(phrase.OneLine(e.asText())), text) && !e.password {
				if !yield(Match{e, e.String() + " " + strings.Join(e.states(), " ")}) {
					return
				}
			}
		}
	}
}

// around returns a stretch of the text with some more of its line, and where that ends.
func (s *Snapshot) around(from, to int) (context string, end int) {
	start, end := max(from-contextBytes, 0), min(to+contextBytes, len(s.text))
	before, after := "…", "…"
	if i := strings.LastIndexByte(s.text[start:from], '\n'); i >= 0 || start == 0 {
		start, before = start+i+1, ""
	}
	if i := strings.IndexByte(s.text[to:end], '\n'); i >= 0 {
		end, after = to+i, ""
	} else if end == len(s.text) {
		after = ""
	}
	return before + phrase.OneLine(strings.ToValidUTF8(s.text[start:end], "")) + after, end
}

// showing returns the innermost element that shows a stretch of the text.
func (e *Element) showing(from, to int) *Element {
	for {
		i, _ := slices.BinarySearchFunc(e.Children, to, func(child *Element, to int) int { return child.to - to })
		if i == len(e.Children) || e.Children[i].from > from {
			return e
		}
		e = e.Children[i]
	}
}
