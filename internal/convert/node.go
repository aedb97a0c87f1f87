package convert

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A node is an element of XML or HTML, or the text between two. A nil node is an element that
// is not there, and has no attributes, children or text.
//
// Names lack their namespace, so strict and transitional OOXML read alike.
type node struct {
	name  string // empty for text
	data  string
	attrs []attribute
	kids  []*node
}

type attribute struct{ name, value string }

func (n *node) lookup(name string) (value string, ok bool) {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (n *node) attr(name string) string {
	value, _ := n.lookup(name)
	return value
}

// number returns an attribute as a number from 0 to a billion, or else fallback.
func (n *node) number(name string, fallback int) int {
	value, err := strconv.Atoi(strings.TrimSpace(n.attr(name)))
	if err != nil || value < 0 {
		return fallback
	}
	return min(value, 1e9)
}

// is reports whether an attribute is there and true.
func (n *node) is(name string) bool {
	value := n.attr(name)
	return value == "1" || value == "true" || value == "on"
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.kids
}

// child follows a path of names, taking the first child of each.
func (n *node) child(path ...string) *node {
	for _, name := range path {
		at := slices.IndexFunc(n.children(), func(kid *node) bool { return kid.name == name })
		if at < 0 {
			return nil
		}
		n = n.kids[at]
	}
	return n
}

// each yields the elements under n that have one of the names, and does not look inside those.
func (n *node) each(names ...string) iter.Seq[*node] {
	return func(yield func(*node) bool) { n.visit(names, yield) }
}

func (n *node) visit(names []string, yield func(*node) bool) bool {
	for _, kid := range n.children() {
		if slices.Contains(names, kid.name) {
			if !yield(kid) {
				return false
			}
		} else if !kid.visit(names, yield) {
			return false
		}
	}
	return true
}

// first returns the first element that each would yield.
func (n *node) first(names ...string) *node {
	for found := range n.each(names...) {
		return found
	}
	return nil
}

// index returns the elements of a name by one of their attributes.
func (n *node) index(name, key string) map[string]*node {
	found := map[string]*node{}
	for element := range n.each(name) {
		found[element.attr(key)] = element
	}
	return found
}

// content returns all the text under n.
func (n *node) content() string {
	var text strings.Builder
	for piece := range n.each("") {
		text.WriteString(piece.data)
	}
	return text.String()
}
