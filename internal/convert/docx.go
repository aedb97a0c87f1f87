package convert

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"
)

// DOCX converts a Word document.
func DOCX(ctx context.Context, archive *zip.Reader) (Text, error) {
	c := openContainer(ctx, archive)
	main, title := c.main("word/document.xml")
	doc := &wordDocument{
		styles:    readWordStyles(c.optional(main.related("styles"))),
		footnotes: readWordNotes(main, "footnote"),
		endnotes:  readWordNotes(main, "endnote"),
		comments:  readWordNotes(main, "comment"),
		resolved:  c.optional(main.related("commentsExtended")).index("commentEx", "paraId"),
	}
	doc.lists = c.readWordLists(c.optional(main.related("numbering")), doc.styles)

	var body flow
	story := doc.story(main)
	root := c.stream(main.name, "body", func(n *node) { body = story.blocks(body, chosen(n)) })
	if root.child("body") == nil {
		c.damaged(main.name)
	}
	all := slices.Concat(doc.margins(main, "header", "Header"), body, doc.margins(main, "footer", "Footer"))
	return c.result(title, all.pages())
}

// A wordDocument is what the parts of a Word document share.
type wordDocument struct {
	styles                        wordStyles
	lists                         wordLists
	footnotes, endnotes, comments *wordNotes
	resolved                      map[string]*node // what more is known of a comment, by its last paragraph
	depth                         int              // of the notes that are being read within each other
}

// wordNotes are the footnotes, the endnotes or the comments of a document.
type wordNotes struct {
	part  part
	byID  map[string]*node
	count int // of those that have been given a number
}

func readWordNotes(main part, name string) *wordNotes {
	target := main.related(name + "s")
	if target == "" {
		return &wordNotes{}
	}
	return &wordNotes{part: main.part(target), byID: main.optional(target).index(name, "id")}
}

// take returns a note and its content, the first time that it is asked for. So none can contain itself.
func (d *wordDocument) take(notes *wordNotes, id string) (*node, flow) {
	note := notes.byID[id]
	if note == nil {
		return nil, nil
	}
	delete(notes.byID, id)
	if d.depth++; d.depth > maxDepth {
		notes.part.fail(errDepth)
	}
	defer func() { d.depth-- }()
	return note, d.story(notes.part).blocks(nil, note.kids)
}

// margins returns each different header or footer once.
func (d *wordDocument) margins(main part, kind, head string) (f flow) {
	for _, link := range main.links {
		if link.kind == kind {
			main.briefly(func() {
				content := d.story(main.part(link.target)).blocks(nil, main.optional(link.target).children())
				f = append(f, main.asideOf(head, content)...)
			})
		}
	}
	return f.distinct()
}

// A story is one run of paragraphs and tables: the body, a note, a header or a text box.
type story struct {
	*wordDocument
	part
	// early holds what stands before a paragraph and belongs to it: the start of a comment, or a large first letter.
	early []*node
}

const maxEarly = 100

func (d *wordDocument) story(p part) *story { return &story{wordDocument: d, part: p} }

// blocks appends the paragraphs and tables among nodes to f.
func (s *story) blocks(f flow, nodes []*node) flow {
	for _, n := range nodes {
		if !s.going() {
			break
		}
		switch n.name {
		case "p":
			f = append(f, s.paragraph(n)...)
		case "tbl":
			f = append(f, s.table(n)...)
		case "sdt":
			f = s.blocks(f, n.child("sdtContent").children())
			if head := controlHead(n); head != "" {
				f = append(f, s.aside(head, "")...)
			}
		case "altChunk":
			f = append(f, s.chunk(s.byID[n.attr("r:id")])...)
		case "commentRangeStart":
			if len(s.early) < maxEarly { // or else the comment goes to its mark
				s.early = append(s.early, n)
			}
		default:
			f = s.blocks(f, n.kids)
		}
	}
	return f
}

// controlHead describes a content control that has a name, or that still shows its prompt.
func controlHead(control *node) string {
	name := control.child("sdtPr", "alias").attr("val")
	if name != "" {
		name = " " + quoted(name)
	}
	switch {
	case isOn(control.child("sdtPr", "showingPlcHdr")):
		return "Unfilled form field" + name
	case name != "":
		return "Form field" + name
	}
	return ""
}

func (s *story) paragraph(n *node) flow {
	properties := n.child("pPr")
	if drop := properties.child("framePr").attr("dropCap"); drop != "" && drop != "none" && len(s.early) == 0 {
		s.early = n.kids
		return nil
	}
	style := s.styles.of(properties.child("pStyle").attr("val")).with(properties)
	w := wordParagraph{story: s, paragraph: paragraph{job: s.job}, ends: map[string]func(){}}
	early := s.early
	s.early = nil
	w.inline(slices.Concat(early, n.kids), style.look(look{}))

	// A paragraph whose end is deleted or hidden takes no number.
	var marker string
	var level int
	mark := properties.child("rPr")
	switch deletion := cmp.Or(mark.child("del"), mark.child("moveFrom")); {
	case deletion != nil && len(w.words) > 0:
		w.write("¶", look{deleted: true, author: deletion.attr("author")})
	case deletion == nil && (len(w.words) > 0 || !isOn(mark.child("vanish"))):
		marker, level = s.lists.next(style)
	}
	switch {
	case style.outline > 0:
		return w.finish(heading, style.outline, marker)
	case marker != "":
		return w.finish(item, level, marker)
	}
	return w.finish(plain, 0, "")
}

func (s *story) table(n *node) flow {
	t := table{job: s.job}
	for row := range n.each("tr") {
		t.addRow()
		if skipped := row.child("trPr", "gridBefore").number("val", 0); skipped > 0 {
			t.add(cell{}, skipped)
		}
		for c := range row.each("tc") {
			merge := c.child("tcPr", "vMerge")
			t.add(cell{content: s.blocks(nil, c.kids), merged: merge != nil && merge.attr("val") != "restart"},
				c.child("tcPr", "gridSpan").number("val", 1))
		}
	}
	return t.finish()
}

// chunk reads a file that Word would merge in on opening. Many exporters put all their content in one.
func (s *story) chunk(name string) (f flow) {
	switch strings.ToLower(path.Ext(name)) {
	case ".htm", ".html", ".xhtml":
		_, f = s.webPart(name)
	case ".mht", ".mhtml":
		s.read(name, func(r io.Reader) error { // what goes wrong in a message fails the job
			_, f = s.message(r, 0)
			return nil
		})
	default:
		f = s.aside("An embedded document is not read until Word has saved this file again", "")
	}
	return f
}
