package webpage

import (
	"context"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"steward/internal/i18n"
)

// maxLeaps limits a selector's descendant and sibling steps, each of which multiplies the time that it may take.
const maxLeaps = 6

var errSlowSelector = i18n.Errorf("the selector takes too long on this page%s", i18n.ForModel(". Give a simpler one"))

// bySelector matches the snapshot and not the live page. So a selector reaches into every shadow root,
// and cannot spell out a password by asking for input[value^=a], input[value^=b] and so on.
func (s *Snapshot) bySelector(ctx context.Context, selector string) ([]*Element, error) {
	group, err := cascadia.ParseGroup(selector)
	if err != nil {
		return nil, i18n.Errorf("the selector is not understood (%w)%s", err, i18n.ForModel(". Give plain CSS, or use the element's text or ref"))
	}
	if slices.ContainsFunc(group, func(one cascadia.Sel) bool { return leaps(one.String()) > maxLeaps }) {
		return nil, i18n.Errorf("the selector has more than the limit of %d steps%s", maxLeaps, i18n.ForModel(". Give a shorter one"))
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlowSelector)
	defer cancel()
	nodes := make([]*html.Node, len(s.elements))
	mirror(s.Top().Root, &html.Node{Type: html.DocumentNode}, nodes)
	var found []*Element
	for i, node := range nodes {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if node != nil && group.Match(node) {
			found = append(found, s.elements[i])
		}
	}
	return found, nil
}

// leaps counts in cascadia's own spelling of a selector, which has a space on each side of a combinator.
func leaps(selector string) int {
	return strings.Count(selector, "   ") + strings.Count(selector, " ~ ")
}

// mirror adds e to parent in the form that cascadia takes, and notes each element's node.
func mirror(e *Element, parent *html.Node, nodes []*html.Node) {
	switch e.Tag {
	case "":
		if e.generated == "" {
			parent.AppendChild(&html.Node{Type: html.TextNode, Data: e.data})
		}
		return
	case "slot":
	default:
		node := &html.Node{Type: html.ElementNode, Data: e.Tag, DataAtom: atom.Lookup([]byte(e.Tag)), Attr: e.attributes}
		if e.Tag == "input" || e.Tag == "option" {
			// The attributes say only how the field began.
			node.Attr = slices.DeleteFunc(slices.Clone(node.Attr), func(a html.Attribute) bool { return a.Key == "checked" || a.Key == "selected" })
			if e.checked {
				node.Attr = append(node.Attr, html.Attribute{Key: "checked"}, html.Attribute{Key: "selected"})
			}
		}
		parent.AppendChild(node)
		parent, nodes[e.index] = node, node
	}
	for _, n := range e.nodes {
		mirror(n, parent, nodes)
	}
}
