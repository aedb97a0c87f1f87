package convert

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"steward/internal/textedit"
)

// HTML converts a web page. It runs no script, loads nothing and applies no style sheet.
func HTML(ctx context.Context, file io.Reader, size int64) (Text, error) {
	j := &job{ctx: ctx}
	if !j.admit(size) {
		return Text{}, j.err
	}
	data, err := io.ReadAll(watchedReader{file, j})
	if err != nil {
		return Text{}, err
	}
	title, f := j.webPage(decode(data, "text/html"))
	return j.result(title, f.pages())
}

// decode returns a page or a message as UTF-8. A byte order mark decides, then contentType, then a page's own word.
// Text that is valid UTF-8 overrules the last, which often outlives a conversion.
func decode(data []byte, contentType string) string {
	encoding, name, certain := charset.DetermineEncoding(data, contentType)
	switch {
	case !certain && name != "iso-2022-jp" && utf8.Valid(data):
	case !certain && name == "windows-1252": // which also stands for no word at all
		if text, err := textedit.Decode(data); err == nil {
			return text
		}
		fallthrough
	default:
		if decoded, err := encoding.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return strings.ToValidUTF8(strings.TrimPrefix(string(data), "\uFEFF"), "\uFFFD")
}

func (c container) webPart(name string) (title string, f flow) {
	c.read(name, func(r io.Reader) error {
		data, err := io.ReadAll(r)
		if err == nil {
			title, f = c.webPage(decode(data, "text/html"))
		}
		return err
	})
	return title, f
}

func (j *job) webPage(text string) (title string, f flow) {
	j.briefly(func() {
		root := j.parseHTML(text)
		title = titleOf(root)
		switch f = j.webContent(root.children(), look{}); {
		case len(f) > 0:
		case root.first("img", "image") != nil:
			f = j.aside("Picture", "")
		case root.first("script") != nil:
			f = j.aside("The page has no text but what its scripts draw, and they are not run", "")
		}
	})
	return title, f
}

func titleOf(root *node) string {
	if found := root.first("title", "svg"); found != nil && found.name == "title" {
		return found.content()
	}
	return ""
}

// A webText gathers the blocks of a page, or of one of its cells.
type webText struct {
	*job
	done flow
	open paragraph
	// These describe the open paragraph.
	heading int
	lists   []*webList // the innermost last
	marker  string
}

type webList struct {
	first      string // as [numeral] takes it, or "" for bullets
	next, step int
}

func (j *job) webContent(nodes []*node, l look) flow {
	w := webText{job: j, open: paragraph{job: j}}
	w.walk(nodes, l)
	w.flush()
	return w.done
}

// flush ends the open paragraph. An item's marker waits for the first one that has words.
func (w *webText) flush() {
	var f flow
	switch {
	case w.heading > 0:
		f = w.open.finish(heading, w.heading, strings.TrimPrefix(w.marker, "-"))
	case len(w.lists) > 0 || w.marker != "":
		f = w.open.finish(item, max(len(w.lists)-1, 0), w.marker)
	default:
		f = w.open.finish(plain, 0, "")
	}
	if len(f) > 0 && f[0].kind != aside {
		w.marker = ""
	}
	w.done, w.open = append(w.done, f...), paragraph{job: w.job}
}

func (w *webText) walk(nodes []*node, l look) {
	for _, n := range nodes {
		switch {
		case !w.going():
			return
		case n.name == "":
			w.open.write(unwrap(n.data), l)
		case isBlock(n.name):
			w.flush()
			w.block(n, styled(n, l))
		default:
			w.inline(n, styled(n, l))
		}
	}
}

// unwrap turns the line ends of markup into the spaces that they are shown as.
func unwrap(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func styled(n *node, l look) look {
	style := strings.ToLower(strings.ReplaceAll(n.attr("style"), " ", ""))
	_, hidden := n.lookup("hidden")
	l.hidden = l.hidden || hidden || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
	l.struck = l.struck || n.name == "s" || n.name == "strike" || n.name == "del" || strings.Contains(style, "line-through")
	l.raised = l.raised || n.name == "sup"
	return l
}

func (w *webText) block(n *node, l look) {
	switch n.name {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		defer func(around int) { w.heading = around }(w.heading)
		w.heading = int(n.name[1] - '0')
	case "ul", "ol", "menu":
		w.lists = append(w.lists, newWebList(n))
		defer func() { w.lists = w.lists[:len(w.lists)-1] }()
	case "li":
		w.marker = w.nextMarker(n)
		defer func() { w.marker = "" }()
	case "table":
		w.done = append(w.done, w.webTable(n, l)...)
		return
	case "pre":
		if !l.hidden {
			w.done = append(w.done, w.verbatim(preformatted(n))...)
			return
		}
	}
	w.walk(n.kids, l)
	w.flush()
}

func newWebList(n *node) *webList {
	if n.name != "ol" {
		return &webList{}
	}
	list := &webList{first: cmp.Or(n.attr("type"), "1"), next: 1, step: 1}
	if _, reversed := n.lookup("reversed"); reversed {
		list.next, list.step = len(slices.Collect(n.each("li"))), -1
	}
	list.next = n.number("start", list.next)
	return list
}

func (w *webText) nextMarker(li *node) string {
	if len(w.lists) == 0 || w.lists[len(w.lists)-1].first == "" {
		return "-"
	}
	list := w.lists[len(w.lists)-1]
	number := li.number("value", list.next)
	list.next = number + list.step
	return numeral(number, list.first) + "."
}

func preformatted(n *node) string {
	var text strings.Builder
	for piece := range n.each("", "br", "script", "style") {
		if text.WriteString(piece.data); piece.name == "br" {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// verbatim returns the paragraphs of a plain text, with their lines and indentation.
func (j *job) verbatim(text string) (f flow) {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n") + "\n\n") {
		if line = strings.TrimRight(line, " \t\n"); !j.spend(len(line) + blockBytes) {
			return nil
		} else if line != "" {
			lines = append(lines, line)
		} else if len(lines) > 0 {
			f, lines = append(f, block{text: strings.Join(lines, "\n")}), nil
		}
	}
	return f
}

func (w *webText) inline(n *node, l look) {
	switch n.name {
	case "script", "style", "template", "title", "noembed", "noframes", "rt", "rp", "annotation", "datalist":
	case "frame", "iframe":
		if !l.hidden {
			w.open.after = append(w.open.after, w.aside("Frame, not read", w.frameSource(n))...)
		}
	case "svg":
		var labels []string
		for label := range n.each("text") {
			labels = append(labels, label.content())
		}
		w.open.after = append(w.open.after, w.asideOf("Drawing", w.words(strings.Join(labels, "; ")))...)
	case "a":
		l.link = w.link(n.attr("href"))
		w.open.after = append(w.open.after, w.unnamedLink(n)...)
		w.walk(n.kids, l)
	case "br":
		w.open.write("\n", l)
	case "img":
		if alt := oneLine(n.attr("alt")); alt != "" {
			w.open.after = append(w.open.after, w.aside("Picture", alt)...)
		}
	case "input":
		w.open.write(" "+inputValue(n)+" ", l)
	case "select":
		shown := n.first("option")
		for option := range n.each("option") {
			if _, selected := option.lookup("selected"); selected {
				shown = option
			}
		}
		w.open.write(" "+unwrap(shown.content())+" ", l)
	case "button", "textarea":
		w.open.write(" ", l)
		w.walk(n.kids, l)
		w.open.write(" ", l)
	default:
		w.walk(n.kids, l)
	}
}

func inputValue(n *node) string {
	switch strings.ToLower(n.attr("type")) {
	case "hidden", "password":
		return ""
	case "checkbox", "radio":
		_, ticked := n.lookup("checked")
		return tickBox(ticked)
	}
	return n.attr("value")
}
