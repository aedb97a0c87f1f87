package word

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"steward/internal/markdown"
)

// A look is what a run takes from the inlines and the paragraph around it.
type look struct {
	style                string
	bold, italic, strike bool
	linked               bool
	indent               int // the width of the page that is not the paragraph's
	depth                int
}

func (w *writer) inlines(parent ast.Node, outer look) {
	if outer.depth++; outer.depth > markdown.MaxNesting {
		w.fail(errNesting)
		return
	}
	var pending strings.Builder // the parser cuts text at every sign that might have been markup
	flush := func() {
		w.run(pending.String(), outer)
		pending.Reset()
	}
	for n := range parent.Children() {
		switch n := n.(type) {
		case *ast.Text:
			// Every line break is kept, as an address or a signature needs.
			if pending.WriteString(n.Value.Value(w.source)); n.SoftLineBreak() || n.HardLineBreak() {
				pending.WriteByte('\n')
			}
		case *ast.RawHTML:
			pending.WriteString(markdown.BreakLines(n.Value.Value(w.source)))
		default:
			flush()
			w.inline(n, outer)
		}
	}
	flush()
}

func (w *writer) inline(n ast.Node, l look) {
	switch n := n.(type) {
	case *ast.CodeSpan:
		l.style = "InlineCode"
		w.run(strings.ReplaceAll(n.Value.Value(w.source), "\n", " "), l)
	case *ast.Link:
		w.link(n.Destination.Value(w.source), l, func(l look) { w.inlines(n, l) })
	case *ast.AutoLink:
		label := n.Label.Value(w.source)
		if address := n.Destination.Value(w.source); isSafe(address) {
			w.link(address, l, func(l look) { w.run(label, l) })
		} else {
			w.run(label, l)
		}
	case *ast.Image:
		w.image(n.Destination.Value(w.source), w.plain(n), l)
	case *extast.FootnoteReference:
		w.footnote(n.Label.Value(w.source), l)
	default:
		l.bold = l.bold || n.Kind() == ast.KindStrong
		l.italic = l.italic || n.Kind() == ast.KindEmphasis
		l.strike = l.strike || n.Kind() == extast.KindStrikethrough
		w.inlines(n, l)
	}
}

func (w *writer) run(text string, l look) {
	if text == "" {
		return
	}
	var properties string // in the order that the schema demands
	for _, p := range []struct {
		set bool
		xml string
	}{
		{l.style != "", `<w:rStyle w:val="` + l.style + `"/>`},
		{l.bold, `<w:b/><w:bCs/>`}, {l.italic, `<w:i/><w:iCs/>`}, {l.strike, `<w:strike/>`}, {readsLeftwards(text), `<w:rtl/>`},
	} {
		if p.set {
			properties += p.xml
		}
	}
	if properties != "" {
		properties = "<w:rPr>" + properties + "</w:rPr>"
	}
	w.printf(`<w:r>%s%s</w:r>`, properties, runContent("w:", text, `<w:br/>`))
}

// runContent returns text as the children of a run, whose elements have this prefix.
func runContent(prefix, text, newline string) string {
	var xml strings.Builder
	for text = legible(text); text != ""; {
		n := strings.IndexAny(text, "\t\n")
		switch {
		case n < 0:
			n = len(text)
			fallthrough
		case n > 0:
			xml.WriteString(textElement(prefix, text[:n]))
		case text[0] == '\t':
			xml.WriteString("<" + prefix + "tab/>")
		default:
			xml.WriteString(newline)
		}
		text = text[max(n, 1):]
	}
	return xml.String()
}

func textElement(prefix, text string) string {
	return "<" + prefix + `t xml:space="preserve">` + escape(text) + "</" + prefix + "t>"
}

// isSafe is false of a file, a share or a program's own scheme, which a click would open or run.
func isSafe(address string) bool {
	u, err := url.Parse(address)
	return err == nil && ((u.Scheme == "http" || u.Scheme == "https") && u.Host != "" || slices.Contains([]string{"mailto", "tel"}, u.Scheme))
}

func (w *writer) link(address string, l look, content func(look)) {
	if l.linked || !isSafe(address) {
		if content(l); !l.linked && address != "" && address[0] != '#' {
			w.run(" ("+address+")", l)
		}
		return
	}
	l.style, l.linked = "Hyperlink", true
	w.printf(`<w:hyperlink r:id="%s">`, w.relate("hyperlink", strings.ReplaceAll(address, " ", "%20")))
	content(l)
	w.printf(`</w:hyperlink>`)
}

// footnote writes a note where it is first referred to. Word has no notes within notes.
func (w *writer) footnote(label string, l look) {
	const mark = `<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>`
	definition := w.definitions[label]
	l.style = "FootnoteReference"
	if number, again := w.footnoteNumbers[label]; again {
		w.run(strconv.Itoa(number), l)
		return
	} else if definition == nil || w.part != &w.body {
		w.run(label, l)
		return
	}
	number := len(w.footnoteNumbers) + 1
	w.footnoteNumbers[label] = number
	w.printf(mark+`<w:footnoteReference w:id="%d"/></w:r>`, number)
	w.part = &w.footnotes
	w.printf(`<w:footnote w:id="%d">`, number)
	w.blocks(definition, setting{style: "FootnoteText", opening: mark + `<w:footnoteRef/></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>`})
	w.printf(`</w:footnote>`)
	w.part = &w.body
}

// plain returns the text within n, which may be nil.
func (w *writer) plain(n ast.Node) string {
	if n == nil {
		return ""
	}
	var b strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // which fails only if this does
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			b.WriteString(n.Value.Value(w.source))
		case *ast.CodeSpan:
			b.WriteString(n.Value.Value(w.source))
		case *ast.AutoLink:
			b.WriteString(n.Label.Value(w.source))
		}
		return ast.WalkContinue, nil
	})
	return b.String()
}
