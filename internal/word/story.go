package word

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"sort"
	"strings"

	"steward/internal/archive"
)

const (
	strictSpace = "http://purl.oclc.org/ooxml/wordprocessingml/main"
	maxXMLDepth = 256
)

// A span is the bytes from start up to end.
type span struct{ start, end int }

// A story is the text of one part as it now reads, with where each piece of it is in the XML.
type story struct {
	name   string
	xml    []byte
	text   string
	pieces []piece
}

// A piece is an element that gives some text. No piece is empty.
type piece struct {
	span       // in the story's text
	element    span
	kind       pieceKind
	paragraph  *paragraph
	prefix     string // of the element's name, such as "w:"
	properties span   // of its run
	// wrapped is true within a link, a field, a tracked insertion or a content control.
	wrapped bool
	// bindings are elements that would make Word put a content control's old text back.
	bindings []span
}

type pieceKind int

const (
	textPiece pieceKind = iota
	signPiece           // a tab, a line break or a hyphen
	pagePiece           // a page or column break, which is never removed
	endPiece            // the end of a paragraph, which has no element
)

type paragraph struct {
	element, properties span
	size                int // of its text
	// fallback is true of a text box's copy for older programs.
	fallback bool
	// furnished is true if it has more than text, such as a picture, a bookmark or a section's layout.
	furnished bool
	// followed is true if another paragraph comes after it, so that its cell or note can do without it.
	followed bool

	texts  []string
	pieces []piece
}

// A frame is an open element, with what it passes on to those within it.
type frame struct {
	name       string // empty outside Word's namespace
	start      int
	paragraph  *paragraph
	last       *paragraph // the child that was closed last, if it is one
	properties span
	bindings   []span

	ignored, fallback, wrapped bool
}

// A scanner builds a story from XML tokens.
type scanner struct {
	story  *story
	frames []frame
	// fields has, for each open field, whether it is still in its instruction.
	fields    []bool
	pageBreak bool
	chars     []byte
	text      strings.Builder
}

func scan(ctx context.Context, name string, data []byte) (*story, error) {
	s := scanner{story: &story{name: name, xml: data}, frames: []frame{{}}}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			s.story.text = s.text.String()
			return s.story, nil
		} else if err != nil || len(s.frames) > maxXMLDepth || len(s.fields) > maxXMLDepth {
			return nil, archive.ErrDamaged
		}
		switch token := token.(type) {
		case xml.StartElement:
			s.open(token, start)
		case xml.CharData:
			s.chars = append(s.chars, token...)
		case xml.EndElement:
			if s.close(int(decoder.InputOffset())); token.Name.Local == "p" && ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
}

func (s *scanner) open(e xml.StartElement, start int) {
	parent := s.frames[len(s.frames)-1]
	f := parent
	f.name, f.start, f.last, s.chars = "", start, nil, s.chars[:0]
	if e.Name.Space == mainSpace || e.Name.Space == strictSpace {
		f.name = e.Name.Local
	}
	f.fallback = f.fallback || e.Name.Local == "Fallback"
	f.ignored = f.ignored || parent.name == "t"
	if f.paragraph != nil && (f.name == "sectPr" || (parent.name == "p" || parent.name == "r") && !isPlain(f.name)) {
		f.paragraph.furnished = true
	}
	switch f.name {
	case "p":
		if f.paragraph, f.wrapped = (&paragraph{fallback: f.fallback}), false; parent.last != nil {
			parent.last.followed = true
		}
	case "r":
		f.properties, f.wrapped = span{}, parent.name != "p" || len(s.fields) > 0
	case "del", "moveFrom", "rt":
		f.ignored = true
	case "br":
		s.pageBreak = attribute(e, "type") == "page" || attribute(e, "type") == "column"
	case "fldChar":
		s.field(attribute(e, "fldCharType"))
	}
	s.frames = append(s.frames, f)
}

func isPlain(name string) bool {
	return slices.Contains([]string{"pPr", "r", "rPr", "t", "tab", "noBreakHyphen", "softHyphen", "proofErr", "lastRenderedPageBreak"}, name)
}

func attribute(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

func (s *scanner) field(event string) {
	switch last := len(s.fields) - 1; {
	case event == "begin":
		s.fields = append(s.fields, true)
	case event == "separate" && last >= 0:
		s.fields[last] = false
	case event == "end" && last >= 0:
		s.fields = s.fields[:last]
	}
}

func (s *scanner) close(end int) {
	f := s.frames[len(s.frames)-1]
	s.frames = s.frames[:len(s.frames)-1]
	parent, element := &s.frames[len(s.frames)-1], span{f.start, end}
	parent.last = nil
	switch {
	case f.name == "p":
		f.paragraph.element, parent.last = element, f.paragraph
		s.finish(f.paragraph)
	case f.name == "pPr" && parent.name == "p":
		f.paragraph.properties = element
	case f.name == "rPr" && parent.name == "r":
		parent.properties = element
	case (f.name == "dataBinding" || f.name == "showingPlcHdr") && parent.name == "sdtPr":
		control := &s.frames[len(s.frames)-2]
		control.bindings = append(slices.Clip(control.bindings[max(0, len(control.bindings)-maxXMLDepth):]), element)
	case parent.name == "r" && f.paragraph != nil && !f.ignored && !slices.Contains(s.fields, true):
		s.add(f, element)
	}
}

func (s *scanner) add(f frame, element span) {
	kind, text := signPiece, ""
	switch f.name {
	case "t":
		kind, text = textPiece, string(s.chars)
	case "tab":
		text = "\t"
	case "noBreakHyphen":
		text = "\u2011"
	case "br", "cr":
		if text = "\n"; f.name == "br" && s.pageBreak {
			kind = pagePiece
		}
	}
	if text == "" {
		return
	}
	tag := s.story.xml[element.start+1 : element.end]
	tag = tag[:bytes.IndexAny(tag, " \t\r\n/>")]
	p := f.paragraph
	p.texts, p.size = append(p.texts, text), p.size+len(text)
	p.pieces = append(p.pieces, piece{
		element: element, kind: kind, paragraph: p, prefix: string(tag[:len(tag)-len(f.name)]),
		properties: f.properties, wrapped: f.wrapped, bindings: f.bindings,
	})
}

// finish adds a paragraph to the story. A text box's thus come before the one that holds it, and do not cut it.
func (s *scanner) finish(p *paragraph) {
	p.texts, p.pieces = append(p.texts, "\n"), append(p.pieces, piece{kind: endPiece, paragraph: p})
	for i, piece := range p.pieces {
		piece.span = span{s.text.Len(), s.text.Len() + len(p.texts[i])}
		s.text.WriteString(p.texts[i])
		s.story.pieces = append(s.story.pieces, piece)
	}
	p.texts, p.pieces = nil, nil
}

// within returns the pieces that have some of a span of the text.
func (s *story) within(text span) []piece {
	first := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].end > text.start })
	last := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].start >= text.end })
	return s.pieces[first:max(first, last)]
}
