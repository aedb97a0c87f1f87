package convert

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
)

// parseHTML builds a tree from the library's tokens. The library's own tree follows the standard's
// repairs of misnested tags, with which a small page can take any amount of time and memory.
// This one only supplies the end tags that HTML lets a writer leave out.
func (j *job) parseHTML(text string) *node {
	tokens := html.NewTokenizer(strings.NewReader(text))
	tokens.SetMaxBuf(maxHTMLTokenBytes)
	root := &node{name: "html"}
	open := openElements{nodes: []*node{root}, depths: map[string][]int{}}
	for j.hold(1) {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			if !errors.Is(tokens.Err(), io.EOF) {
				j.fail(errToken(maxHTMLTokenBytes))
			}
			return root
		case html.TextToken:
			open.add(&node{data: string(tokens.Text())})
		case html.StartTagToken, html.SelfClosingTagToken:
			n := htmlElement(tokens)
			j.hold(len(n.attrs) / 2)
			// XHTML may close any element at once, even a script.
			closed := kind == html.SelfClosingTagToken || isVoid(n.name)
			if closed || n.name == "noscript" {
				tokens.NextIsNotRawText()
			}
			open.start(n, closed)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			open.end(string(name))
		default:
		}
	}
	return nil
}

func htmlElement(tokens *html.Tokenizer) *node {
	name, more := tokens.TagName()
	n := &node{name: string(name)}
	for more && len(n.attrs) < maxAttributes {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		n.attrs = append(n.attrs, attribute{string(key), string(value[:min(len(value), maxValueBytes)])})
	}
	return n
}

// openElements are those that have started and not ended, the outermost first.
type openElements struct {
	nodes  []*node
	depths map[string][]int // where in nodes each name is, so that no tag looks through them all
}

func (o *openElements) add(n *node) {
	top := o.nodes[len(o.nodes)-1]
	top.kids = append(top.kids, n)
}

func (o *openElements) start(n *node, closed bool) {
	switch n.name {
	case "html", "head", "body":
		return
	case "li":
		o.close([]string{"li"}, "ul", "ol", "td", "th")
	case "dt", "dd":
		o.close([]string{"dt", "dd"}, "dl", "td", "th")
	case "thead", "tbody", "tfoot":
		o.close([]string{"thead", "tbody", "tfoot"}, "table")
		fallthrough
	case "tr":
		o.close([]string{"tr"}, "table")
		fallthrough
	case "td", "th":
		o.close([]string{"td", "th", "caption"}, "table")
	case "a", "option", "rt", "rp":
		o.close([]string{n.name}, "td", "th")
	}
	if isBlock(n.name) {
		o.close([]string{"p"}, "td", "th")
	}
	// Like a browser, it puts what would be deeper beside the deepest.
	o.closeFrom(maxDepth)
	if o.add(n); !closed {
		o.depths[n.name], o.nodes = append(o.depths[n.name], len(o.nodes)), append(o.nodes, n)
	}
}

func (o *openElements) end(name string) {
	switch name {
	case "html":
	case "br":
		o.add(&node{name: name})
	case "table":
		o.close([]string{name})
	case "thead", "tbody", "tfoot", "tr", "td", "th":
		o.close([]string{name}, "table")
	case "h1", "h2", "h3", "h4", "h5", "h6":
		o.close([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, "table", "td", "th")
	default:
		o.close([]string{name}, "table", "td", "th")
	}
}

// close ends the innermost element that has one of the names, unless one of the limits is further in.
func (o *openElements) close(names []string, limits ...string) {
	if depth := o.innermost(names); depth > 0 && depth >= o.innermost(limits) {
		o.closeFrom(depth)
	}
}

// innermost returns the depth of the innermost element that has one of the names, or 0.
func (o *openElements) innermost(names []string) (depth int) {
	for _, name := range names {
		if depths := o.depths[name]; len(depths) > 0 {
			depth = max(depth, depths[len(depths)-1])
		}
	}
	return depth
}

func (o *openElements) closeFrom(depth int) {
	for len(o.nodes) > depth {
		name := o.nodes[len(o.nodes)-1].name
		o.nodes, o.depths[name] = o.nodes[:len(o.nodes)-1], o.depths[name][:len(o.depths[name])-1]
	}
}

func isVoid(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "frame", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

func isBlock(name string) bool {
	switch name {
	case "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "div", "dl", "dt",
		"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend",
		"li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul":
		return true
	}
	return false
}
