package word

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"golang.org/x/text/unicode/bidi"

	"steward/internal/markdown"
)

const (
	indentStep = 425
	listLevels = 9 // which is all that Word has
	pageBreak  = "<!-- pagebreak -->"
)

// A setting is what a paragraph takes from the blocks around it.
type setting struct {
	style  string
	indent int
	level  int // of lists
	// Only the first paragraph of an item or a footnote has its list's number, or the run that opens it.
	list    int
	opening string
	align   string
}

func (w *writer) blocks(parent ast.Node, s setting) {
	for n := range parent.Children() {
		if w.fail(w.stopped()); w.err != nil {
			return
		}
		if (s.list > 0 || s.opening != "") && n.Kind() != ast.KindParagraph && n.Kind() != ast.KindHeading {
			w.paragraph(nil, s)
			s.list, s.opening = 0, ""
		}
		w.block(n, s)
		s.list, s.opening = 0, ""
	}
	if s.list > 0 || s.opening != "" {
		w.paragraph(nil, s)
	}
}

func (w *writer) block(n ast.Node, s setting) {
	switch n := n.(type) {
	case *ast.Heading:
		s.style, w.title = fmt.Sprint("Heading", n.Level), cmp.Or(w.title, w.plain(n))
		w.paragraph(n, s)
	case *ast.Paragraph:
		w.paragraph(n, s)
	case *ast.Blockquote:
		s.style, s.indent = "Quote", s.indent+indentStep
		w.blocks(n, s)
	case *ast.List:
		w.list(n, s)
	case *ast.CodeBlock:
		s.style = "SourceCode"
		for line := range strings.Lines(n.Value.Str(w.source)) {
			w.literal(line, s)
		}
	case *ast.HTMLBlock:
		if html := n.Value.Str(w.source); strings.TrimSpace(html) == pageBreak {
			w.printf(`<w:p><w:r><w:br w:type="page"/></w:r></w:p>`)
		} else {
			w.literal(markdown.BreakLines(html), s)
		}
	case *ast.ThematicBreak:
		w.printf(`<w:p><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="BFC7D5"/></w:pBdr>` +
			`<w:spacing w:after="200" w:line="120" w:lineRule="exact"/></w:pPr></w:p>`)
	case *extast.Table:
		w.table(n, s.indent)
	case *extast.FootnoteDefinition:
		if w.definitions[n.Label.Value(w.source)] != n { // nothing refers to it, but it is still text
			w.blocks(n, s)
		}
	}
}

// paragraph writes the inlines of n, which may be nil.
func (w *writer) paragraph(n ast.Node, s setting) {
	w.open(s, w.plain(n))
	if n != nil {
		w.inlines(n, look{indent: s.indent})
	}
	w.printf(`</w:p>`)
}

func (w *writer) literal(text string, s setting) {
	w.open(s, "")
	w.run(strings.TrimRight(text, "\n"), look{})
	w.printf(`</w:p>`)
}

// open writes a paragraph's properties, in the order that the schema demands.
func (w *writer) open(s setting, text string) {
	w.printf(`<w:p><w:pPr><w:pStyle w:val="%s"/>`, cmp.Or(s.style, "BodyText"))
	if s.list > 0 {
		w.printf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, s.level-1, s.list)
	}
	if readsLeftwards(text) {
		w.printf(`<w:bidi/>`)
	}
	if s.list > 0 && s.indent != s.level*indentStep {
		w.printf(`<w:ind w:left="%d" w:hanging="%d"/>`, s.indent, indentStep)
	} else if s.list == 0 && s.indent > 0 {
		w.printf(`<w:ind w:left="%d"/>`, s.indent)
	}
	if s.align != "" {
		w.printf(`<w:jc w:val="%s"/>`, s.align)
	}
	w.printf(`</w:pPr>%s`, s.opening)
}

// readsLeftwards goes by the first letter.
func readsLeftwards(text string) bool {
	for _, r := range text {
		if p, _ := bidi.LookupRune(r); p.Class() == bidi.L || p.Class() == bidi.R || p.Class() == bidi.AL {
			return p.Class() != bidi.L
		}
	}
	return false
}

// A list is one series of numbers or bullets.
type list struct {
	marker       int // an index in markers
	level, start int
}

// markers stand after a number. The first is that of bullets.
const markers = "-.)"

func (w *writer) list(n *ast.List, s setting) {
	s.level, s.indent = min(s.level+1, listLevels), s.indent+indentStep
	w.lists = append(w.lists, list{max(strings.IndexByte(markers, n.Marker), 0), s.level - 1, n.Start})
	s.list = len(w.lists)
	if s.style == "" && n.IsTight {
		s.style = "ListParagraph"
	}
	for item := range n.Children() {
		switch status, isTask := extension.TaskStatusOf(item); {
		case !isTask:
			s.opening = ""
		case status == extension.TaskStatusActive:
			s.opening = `<w:r><w:t xml:space="preserve">☐ </w:t></w:r>`
		default:
			s.opening = `<w:r><w:t xml:space="preserve">☒ </w:t></w:r>`
		}
		w.blocks(item, s)
	}
}

func numbering(lists []list) string {
	var p part
	for id, marker := range markers {
		p.printf(`<w:abstractNum w:abstractNumId="%d"><w:multiLevelType w:val="multilevel"/>`, id)
		for level := range listLevels {
			format, text := "decimal", fmt.Sprintf("%%%d%c", level+1, marker)
			if id == 0 {
				format, text = "bullet", []string{"•", "◦", "▪"}[level%3]
			}
			p.printf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="%s"/><w:lvlText w:val="%s"/><w:lvlJc w:val="left"/>`+
				`<w:pPr><w:ind w:left="%d" w:hanging="%d"/></w:pPr></w:lvl>`, level, format, text, (level+1)*indentStep, indentStep)
		}
		p.printf(`</w:abstractNum>`)
	}
	for i, l := range lists {
		p.printf(`<w:num w:numId="%d"><w:abstractNumId w:val="%d"/>`, i+1, l.marker)
		if l.marker > 0 { // or it would count on from the list before it
			p.printf(`<w:lvlOverride w:ilvl="%d"><w:startOverride w:val="%d"/></w:lvlOverride>`, l.level, l.start)
		}
		p.printf(`</w:num>`)
	}
	return p.String()
}
