package word

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// A draft is a story with the changes that are to be made to it.
type draft struct {
	*story
	folded  folded
	taken   []bool // for each byte of the text
	changes []change
}

func newDraft(s *story) *draft {
	return &draft{story: s, folded: fold(s.text), taken: make([]bool, len(s.text))}
}

// A change replaces a span of a story's text, which may be empty.
type change struct {
	span
	text string
	// leads is true at the start of a match, where what comes before is none of its business.
	leads bool
	// exact is true if the text's quotation marks are the point of it.
	exact bool
}

// A cut is the part of a change that falls in one piece.
type cut struct {
	span
	text string
	// breaks is true if a newline is a line break, and not a new paragraph.
	breaks bool
}

// A patch replaces a span of the XML.
type patch struct {
	span
	xml string
}

var errJoins = i18n.New("a replacement would join paragraphs or cells; replace the text of each one by itself")

// splice returns the XML with the changes made.
func (d *draft) splice() ([]byte, error) {
	slices.SortStableFunc(d.changes, func(a, b change) int { return cmp.Compare(a.start, b.start) })
	curly := strings.ContainsAny(d.text, "“’") && !strings.ContainsAny(d.text, `"'„«`)
	cuts, growth := map[int][]cut{}, map[*paragraph]int{} // cuts are by the start of their piece
	joins := 0
	for _, c := range d.changes {
		if curly && !c.exact {
			c.text = curl(d.text[:c.start], c.text)
		}
		ends, err := d.distribute(c, func(p piece, part cut) {
			cuts[p.start] = append(cuts[p.start], part)
			growth[p.paragraph] += len(part.text) - (part.end - part.start)
		})
		if joins += ends; err != nil {
			return nil, err
		}
	}
	var patches []patch
	for _, p := range d.pieces {
		emptied := p.paragraph.size > 0 && p.paragraph.size+growth[p.paragraph] == 0
		dropped := emptied && p.paragraph.followed && !p.paragraph.furnished // or its number or bullet would stay behind
		if emptied && p.kind == endPiece {
			joins--
		}
		switch {
		case dropped && p.kind == endPiece:
			patches = append(patches, patch{span: p.paragraph.element})
		case !dropped && cuts[p.start] != nil:
			patches = append(patches, patch{p.element, d.render(p, cuts[p.start])})
		}
		for i := 0; cuts[p.start] != nil && i < len(p.bindings); i++ {
			patches = append(patches, patch{span: p.bindings[i]})
		}
	}
	if joins > 0 {
		return nil, errJoins
	}
	return apply(d.xml, patches), nil
}

// distribute hands out a change to the pieces that it touches, and returns how many ends of paragraphs it removes.
func (d *draft) distribute(c change, hand func(piece, cut)) (ends int, err error) {
	touched := d.within(c.span)
	overlap := func(p piece) span { return span{max(p.start, c.start), min(p.end, c.end)} }
	var home piece // the new text looks as most of the old did
	breaks := false
	for _, p := range touched {
		if p.kind == endPiece && p.paragraph.size > 0 {
			ends++
		} else if p.kind <= signPiece && (home.paragraph == nil || overlap(p).len() > overlap(home).len()) {
			home = p
		}
		breaks = breaks || p.kind == signPiece && d.text[p.start] == '\n'
	}
	if ends > 0 && c.text != "" {
		return 0, errJoins
	}
	if home.paragraph == nil && c.text != "" {
		if home = d.neighbour(c); home.paragraph == nil {
			return 0, errJoins
		}
		at := min(max(c.start, home.start), home.end)
		hand(home, cut{span: span{at, at}, text: c.text})
		return ends, nil
	}
	for _, p := range touched {
		if p.kind > signPiece {
			continue
		}
		part := cut{span: overlap(p), breaks: breaks}
		if p.start == home.start {
			part.text = c.text
		}
		hand(p, part)
	}
	return ends, nil
}

func (s span) len() int { return s.end - s.start }

// neighbour returns the piece that inserted text joins: the one before it, unless that is a link or the like.
func (d *draft) neighbour(c change) piece {
	beside := slices.DeleteFunc(slices.Clone(d.within(span{c.start - 1, c.end + 1})), func(p piece) bool { return p.kind == endPiece })
	switch {
	case len(beside) == 0:
		return piece{}
	case c.leads || beside[0].wrapped && !beside[len(beside)-1].wrapped:
		return beside[len(beside)-1]
	}
	return beside[0]
}

// render returns the elements that take the place of a piece.
func (d *draft) render(p piece, cuts []cut) string {
	var xml, text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			xml.WriteString(textElement(p.prefix, text.String()))
			text.Reset()
		}
	}
	keep := func(s span) {
		if p.kind == textPiece {
			text.WriteString(d.text[s.start:s.end])
		} else if s.len() > 0 {
			flush()
			xml.Write(d.xml[p.element.start:p.element.end])
		}
	}
	at := p.start
	for _, c := range cuts {
		keep(span{at, max(at, c.start)})
		if at = max(at, c.end); !strings.ContainsAny(c.text, "\t\n") {
			text.WriteString(c.text)
			continue
		}
		flush()
		xml.WriteString(runContent(p.prefix, c.text, d.newline(p, c.breaks)))
	}
	keep(span{at, p.end})
	flush()
	return xml.String()
}

// newline starts a paragraph like that of p. It is a line break where the paragraph cannot be cut or copied.
func (d *draft) newline(p piece, breaks bool) string {
	ofParagraph, ofRun := d.xml[p.paragraph.properties.start:p.paragraph.properties.end], d.xml[p.properties.start:p.properties.end]
	copied := slices.Concat(ofParagraph, ofRun)
	if breaks || p.wrapped || bytes.Contains(copied, []byte("sectPr")) || bytes.Contains(copied, []byte(":id=")) {
		return "<" + p.prefix + "br/>"
	}
	w := p.prefix
	return "</" + w + "r></" + w + "p><" + w + "p>" + string(ofParagraph) + "<" + w + "r>" + string(ofRun)
}

func apply(xml []byte, patches []patch) []byte {
	slices.SortFunc(patches, func(a, b patch) int { return cmp.Compare(a.start, b.start) })
	patched, at := make([]byte, 0, len(xml)), 0
	for _, p := range patches {
		if p.start >= at { // several pieces may name one binding
			patched, at = append(append(patched, xml[at:p.start]...), p.xml...), p.end
		}
	}
	return append(patched, xml[at:]...)
}
