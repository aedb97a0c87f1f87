package webpage

import (
	"cmp"
	"iter"
	"slices"
)

// A Snapshot is a page at one moment. It holds no password.
type Snapshot struct {
	// Frames has the page itself first, and also the frames that were not read.
	Frames []*Frame

	elements []*Element // in the order of the page
	// text is all that is shown, a block a line. folded is the same in lower case and on one line, byte for byte.
	text, folded string
	lines        []line
	passwords    *Passwords
	// mayHoldPassword is true if a script in the page could find one, and legible are the elements that show one.
	mayHoldPassword bool
	legible         []*Element
}

// Top returns the page's own frame.
func (s *Snapshot) Top() *Frame { return s.Frames[0] }

// Elements yields every element, shown or not, in the order of the page.
func (s *Snapshot) Elements() iter.Seq[*Element] { return slices.Values(s.elements) }

// finish works out what depends on the whole page.
func (s *Snapshot) finish() {
	root := s.Top().Root
	s.number(root, false)
	s.writeText(root)
	s.joinLabels()
	if s.passwords.remove(s) {
		s.writeText(root)
	}
	markControls(root)
}

// number puts e and what it holds in order, and decides which of them are shown.
func (s *Snapshot) number(e *Element, clipped bool) {
	e.snapshot = s
	clipped = clipped && !e.floats()
	e.shown = e.shown && !clipped
	if e.Tag == "" {
		return
	}
	e.index = len(s.elements)
	s.elements = append(s.elements, e)
	if id := e.Attr("id"); id != "" {
		e.Frame.ids[id] = append(e.Frame.ids[id], e)
	}
	e.disabled = e.disables() || e.Parent != nil && e.Parent.disabled
	e.sortPlaced()
	collapsed := e.flat && e.style.overflow != "visible" && e.Tag != "html" && e.Tag != "body"
	for _, n := range e.nodes {
		if e.inner != nil && (!e.shown || e.flat) {
			n.hideAll()
		}
		s.number(n, clipped || collapsed)
	}
	// An element with "display: contents" has no box, and one that is invisible may hold one that is not.
	e.shown = e.shown && !collapsed || slices.ContainsFunc(e.nodes, func(n *Element) bool { return n.shown })
	e.end = len(s.elements)
}

// sortPlaced puts the rows of a virtual list, whose elements are used over and over, in the order in which they are seen.
func (e *Element) sortPlaced() {
	const fewestRows = 4
	inFlow := func(n *Element) bool { return n.shown && n.style.position != "absolute" }
	if len(e.Children) >= fewestRows && !slices.ContainsFunc(e.Children, inFlow) {
		byTop := func(a, b *Element) int { return cmp.Compare(a.top, b.top) }
		slices.SortStableFunc(e.nodes, byTop)
		slices.SortStableFunc(e.Children, byTop)
	}
}

func (e *Element) hideAll() {
	e.shown = false
	for _, n := range e.nodes {
		n.hideAll()
	}
}

func (s *Snapshot) joinLabels() {
	for _, label := range s.elements {
		if label.Tag != "label" {
			continue
		}
		if id := label.Attr("for"); id != "" {
			label.field = label.Frame.byID(id, label)
		} else {
			label.field = label.first((*Element).nativeField)
		}
		if label.field != nil {
			label.field.labels = append(label.field.labels, label)
		}
	}
}
