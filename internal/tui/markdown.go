package tui

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"steward/internal/markdown"
)

// A stream is Markdown that is still arriving. It draws anew only the blocks that more text could change.
type stream struct {
	source []byte
	// lines are those of the source up to settled, as they are in the look drawnFor.
	settled  int
	lines    []string
	drawnFor look
}

func (s *stream) draw(l look) []string {
	if l != s.drawnFor {
		s.settled, s.lines, s.drawnFor = 0, nil, l
	}
	p := page{s.source[s.settled:]}
	root, err := markdown.Parse(p.source)
	if err != nil {
		return paragraphs(s.lines, l.say(plain, string(p.source)))
	}
	// The last block may yet turn out to be more of the one before it, as "2" does when its full stop comes.
	blocks := slices.Collect(root.Children())
	if open := len(blocks) - 2; open > 0 && blocks[open].Pos() > 0 {
		if start := bytes.LastIndexByte(p.source[:blocks[open].Pos()], '\n') + 1; bytes.HasSuffix(p.source[:start], []byte("\n\n")) {
			s.lines, s.settled = paragraphs(s.lines, p.blocks(l, blocks[:open], false)), s.settled+start
			blocks = blocks[open:]
		}
	}
	return paragraphs(s.lines, p.blocks(l, blocks, false))
}

// markdown draws a whole text. What would take the parser too long is shown as it is.
func (l look) markdown(text string) []string {
	p := page{[]byte(text)}
	root, err := markdown.Parse(p.source)
	if err != nil {
		return l.say(plain, text)
	}
	return p.children(l, root, false)
}

// paragraphs joins two runs of lines with an empty one.
func paragraphs(first, second []string) []string {
	if len(first) > 0 && len(second) > 0 {
		first = append(first, "")
	}
	return append(first, second...)
}

// A page draws the tree of one source. It escapes text after parsing, since "&#27;" is a character only then.
type page struct{ source []byte }

func (p page) children(l look, parent ast.Node, tight bool) []string {
	return p.blocks(l, slices.Collect(parent.Children()), tight)
}

func (p page) blocks(l look, blocks []ast.Node, tight bool) (lines []string) {
	for _, n := range blocks {
		if tight {
			lines = append(lines, p.block(l, n)...)
		} else {
			lines = paragraphs(lines, p.block(l, n))
		}
	}
	return lines
}

func (p page) block(l look, n ast.Node) []string {
	switch n := n.(type) {
	case *ast.Heading:
		s := []style{bold | accent | underline, bold | accent, bold}[min(n.Level, 3)-1]
		return l.wrap(p.inlines(n, s)...)
	case *ast.Paragraph:
		return l.wrap(p.inlines(n, plain)...)
	case *ast.Blockquote:
		return margin(l.paint(muted, "> "), p.children(l.inset(2), n, false))
	case *ast.List:
		return p.list(l, n)
	case *ast.CodeBlock:
		return margin("  ", l.inset(2).code(n.Value.Str(p.source), n.Info.Value(p.source)))
	case *ast.HTMLBlock:
		return l.say(plain, strings.TrimSpace(n.Value.Str(p.source)))
	case *ast.ThematicBreak:
		return []string{l.paint(muted, "· · ·")}
	case *extast.Table:
		return p.table(l, n)
	}
	return p.children(l, n, false)
}

func (l look) code(text, language string) (lines []string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(legible(text), "\n"), "\n") {
		s := accent
		switch {
		case language == "diff" && strings.HasPrefix(line, "+"):
			s = green
		case language == "diff" && strings.HasPrefix(line, "-"):
			s = red
		}
		lines = append(lines, l.verbatim(s, line)...)
	}
	return lines
}

func (p page) list(l look, list *ast.List) (lines []string) {
	number, digits := list.Start, len(fmt.Sprint(list.Start+list.ChildCount()-1))
	for item := range list.Children() {
		mark := "• "
		if list.IsOrdered() {
			mark = fmt.Sprintf("%*d. ", digits, number)
		}
		if status, isTask := extension.TaskStatusOf(item); isTask && status == extension.TaskStatusActive {
			mark += "☐ "
		} else if isTask {
			mark += "☒ "
		}
		if number++; !list.IsTight && lines != nil {
			lines = append(lines, "")
		}
		columns := l.measure(mark)
		content := p.children(l.inset(columns), item, list.IsTight)
		if len(content) == 0 {
			content = []string{""}
		}
		lines = append(lines, hang(l.paint(muted, mark), columns, content)...)
	}
	return lines
}

func (p page) inlines(parent ast.Node, s style) (spans []span) {
	for n := range parent.Children() {
		switch n := n.(type) {
		case *ast.Text:
			text := legible(n.Value.Value(p.source))
			if n.SoftLineBreak() || n.HardLineBreak() {
				text += "\n"
			}
			spans = append(spans, span{s, text})
		case *ast.CodeSpan:
			spans = append(spans, span{s | accent, legible(strings.ReplaceAll(n.Value.Value(p.source), "\n", " "))})
		case *ast.RawHTML:
			spans = append(spans, span{s, legible(markdown.BreakLines(n.Value.Value(p.source)))})
		case *ast.AutoLink:
			spans = append(spans, span{s | underline, legible(n.Label.Value(p.source))})
		case *ast.Link:
			spans = append(spans, link(p.inlines(n, s|underline), n.Destination.Value(p.source))...)
		case *ast.Image:
			spans = append(append(spans, span{muted, "Image: "}), link(p.inlines(n, s), n.Destination.Value(p.source))...)
		case *ast.Strong:
			spans = append(spans, p.inlines(n, s|bold)...)
		case *ast.Emphasis:
			spans = append(spans, p.inlines(n, s|italic)...)
		case *extast.Strikethrough:
			spans = append(spans, p.inlines(n, s|struck)...)
		default:
			spans = append(spans, p.inlines(n, s)...)
		}
	}
	return spans
}

// link follows a label with its address, so that no words can hide where they lead.
func link(label []span, address string) []span {
	if address = legible(address); address == "" || len(label) == 1 && label[0].text == address {
		return label
	}
	return append(label, span{muted, " (" + address + ")"})
}
