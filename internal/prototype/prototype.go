// Package prototype makes a page of HTML that the model wrote safe to show: without scripts, and without
// anything that loads or leads elsewhere. The frame's sandbox and two content policies stand behind it.
//
// It works on the parsed tree, because whole pages are wanted: sanitisers for comments, which work on tokens,
// cannot keep style sheets and inline SVG safely.
package prototype

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"steward/internal/i18n"
)

// MaxBytes is the size of the largest prototype.
const MaxBytes = 200_000

// maxPasses is how often a page may turn out to read differently once it is written down.
const maxPasses = 4

const (
	doctype = "<!DOCTYPE html>"
	// ownAddress is that of a frame's srcdoc.
	ownAddress = "about:srcdoc"
)

// preamble comes before all that the model wrote. A link that has lost its address still looks like one.
const preamble = doctype +
	`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">` +
	`<meta http-equiv="X-DNS-Prefetch-Control" content="off">` +
	`<style>:where(html){font-family:system-ui,sans-serif}:where(a){color:LinkText;text-decoration:underline}</style>`

// A Page is a prototype that is safe to show.
type Page struct {
	// HTML is for the srcdoc of a sandboxed frame.
	HTML string
	// Removed names what was taken out, such as "<script>" or "onclick".
	Removed []string
}

// Clean returns the page for source. Its error is a clause.
func Clean(source string) (Page, error) {
	if len(source) > MaxBytes {
		return Page{}, i18n.Errorf("it is larger than the limit of %d kB; make it shorter, or split it into several", MaxBytes/1000)
	}
	c := cleaner{removed: map[string]bool{}}
	// Misnested markup can be parsed to one tree and written as another, so only a page that stays the same is trusted.
	for range maxPasses {
		root, err := html.ParseWithOptions(strings.NewReader(doctype+source), html.ParseOptionEnableScripting(false))
		if err != nil {
			break
		}
		c.children(root)
		var cleaned strings.Builder
		if html.Render(&cleaned, root) != nil {
			break
		}
		if cleaned.String() == source {
			return Page{HTML: preamble + source, Removed: slices.Sorted(maps.Keys(c.removed))}, nil
		}
		source = cleaned.String()
	}
	return Page{}, i18n.New("its elements are nested wrongly or too deeply; write simpler, well-formed HTML")
}

type cleaner struct{ removed map[string]bool }

func (c cleaner) children(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.Type == html.TextNode && parent.Data == "style":
			n.Data = c.css(n.Data)
		case n.Type == html.TextNode:
		case n.Type == html.ElementNode && parent.Data != "style":
			c.element(n)
		default:
			parent.RemoveChild(n)
		}
	}
}

func (c cleaner) element(n *html.Node) {
	parent := n.Parent
	switch {
	case elements[n.Namespace][n.Data]:
		c.attributes(n)
		c.children(n)
		return
	case n.Data == "meta" && !slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "http-equiv" }):
		// A character set or a viewport is not missed.
	case n.Namespace != "" || opaque[n.Data]:
		c.removed["<"+n.Data+">"] = true
	default:
		c.removed["<"+n.Data+">"] = true
		c.children(n)
		for _, child := range slices.Collect(n.ChildNodes()) {
			n.RemoveChild(child)
			parent.InsertBefore(child, n)
		}
	}
	parent.RemoveChild(n)
}

func (c cleaner) attributes(n *html.Node) {
	var kept []html.Attribute
	for _, a := range n.Attr {
		fragment, isLocal := strings.CutPrefix(strings.TrimPrefix(a.Val, ownAddress), "#")
		switch {
		case a.Key == "href" && isLocal && n.Data == "a":
			// On its own, a fragment would be taken for one of the window's address.
			a.Val = ownAddress + "#" + fragment
		case a.Key == "href" && isLocal && n.Namespace == "svg":
			a.Val = "#" + fragment
		case a.Key == "xmlns" || a.Namespace == "xmlns":
			continue
		case a.Key == "type" && strings.EqualFold(a.Val, "file"), !attributes[a.Key] && !custom.MatchString(a.Key):
			c.removed[a.Key] = true
			continue
		case a.Key == "style" || n.Namespace == "svg":
			a.Val = c.css(a.Val)
		}
		kept = append(kept, html.Attribute{Key: a.Key, Val: a.Val})
	}
	n.Attr = kept
}
