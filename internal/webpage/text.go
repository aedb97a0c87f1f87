package webpage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/phrase"
)

// Text returns the text that the element shows, on one line. What fields hold is no part of it.
func (e *Element) Text() string { return strings.ReplaceAll(e.shownText(), "\n", " ") }

// shownText has a line for each block, and takes no time however long it is.
func (e *Element) shownText() string { return strings.TrimSpace(e.snapshot.text[e.from:e.to]) }

// written returns the text that is directly in an element that has no box, such as an option.
func (e *Element) written() string {
	var text strings.Builder
	for _, n := range e.nodes {
		if n.Tag == "" && !e.password {
			text.WriteString(n.data)
		}
	}
	return phrase.OneLine(text.String())
}

// isBlock reports whether the element's text stands apart from its neighbours'.
func (e *Element) isBlock() bool {
	display := e.style.display
	return display != "" && display != "contents" && !strings.HasPrefix(display, "inline") && !strings.HasPrefix(display, "ruby")
}

// A textWriter collapses white space as a browser does.
type textWriter struct {
	text  []byte
	gap   byte // what is owed before the next word
	lines []line
}

// A line is one block of a snapshot's text.
type line struct {
	from int
	// first is the piece of text that it begins with.
	first *Element
}

func (s *Snapshot) writeText(root *Element) {
	var w textWriter
	w.element(root)
	s.text, s.lines = string(w.text), w.lines
	s.folded = fold(s.text)
}

func (w *textWriter) element(e *Element) {
	var gap byte
	switch {
	case !e.shown:
	case e.style.display == "table-cell" || strings.HasPrefix(e.style.display, "inline-"):
		gap = ' '
	case e.isBlock() || e.Tag == "br":
		gap = '\n'
	}
	w.owe(gap)
	e.from = len(w.text)
	for _, n := range e.nodes {
		if n.Tag != "" {
			w.element(n)
		} else if n.shown {
			w.write(n)
		}
	}
	e.to = len(w.text)
	w.owe(gap)
}

func (w *textWriter) owe(gap byte) {
	if gap != 0 && w.gap != '\n' {
		w.gap = gap
	}
}

func (w *textWriter) write(n *Element) {
	for _, r := range n.data {
		switch {
		case unicode.IsSpace(r):
			w.owe(' ')
		case r == '\u00ad' || r == '\u200b': // places where a word may break
		default:
			if w.gap != 0 && len(w.text) > 0 {
				w.text = append(w.text, w.gap)
			}
			if w.gap == '\n' || len(w.text) == 0 {
				w.lines = append(w.lines, line{len(w.text), n})
			}
			w.text, w.gap = utf8.AppendRune(w.text, r), 0
		}
	}
}

// fold puts text on one line and in lower case, and keeps each character at its offset.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return ' '
		}
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

// foldedText is [Element.Text] as [fold] gives it.
func (e *Element) foldedText() string { return strings.TrimSpace(e.snapshot.folded[e.from:e.to]) }
