package webpage

import (
	"cmp"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"golang.org/x/net/html"
)

// An Element is one element of a [Snapshot]. The tree is the one that is rendered:
// a shadow root's elements are children of its host, and a frame's root is the child of its owner.
type Element struct {
	// Tag is in lower case.
	Tag      string
	Parent   *Element
	Children []*Element
	Frame    *Frame
	Node     cdp.BackendNodeID

	snapshot   *Snapshot
	object     runtime.RemoteObjectID // its handle, once a script has needed it
	index, end int                    // its place among the snapshot's elements, and that after its last descendant
	from, to   int                    // its stretch of the snapshot's text

	nodes      []*Element // its children and, with no tag, the text between them
	data       string     // of such a text
	generated  string     // the pseudo-element that such a text comes from
	attributes []html.Attribute
	value      string
	source     string // of an image
	inner      *Frame // of a frame's owner
	labels     []*Element
	field      *Element // of a label

	style              style
	top, width, height float64 // in the document, in the screen's pixels

	shown, flat, inShadow        bool
	checked, disabled            bool
	listens, control             bool
	password, filled, inPassword bool
}

func (e *Element) append(n *Element) {
	n.Parent, e.nodes = e, append(e.nodes, n)
	if n.Tag != "" {
		e.Children = append(e.Children, n)
	}
}

// Ref names the element for as long as it is in its page, and never names another.
func (e *Element) Ref() string { return e.Frame.tag + strconv.FormatInt(int64(e.Node), 10) }

// Attr returns an attribute, or "" if the element lacks it.
func (e *Element) Attr(name string) string {
	value, _ := e.LookupAttr(name)
	return value
}

// LookupAttr returns an attribute, and whether the element has it.
func (e *Element) LookupAttr(name string) (string, bool) {
	for _, a := range e.attributes {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func (e *Element) has(name string) bool {
	_, ok := e.LookupAttr(name)
	return ok
}

// Address returns an attribute as an absolute address, or "" if it is missing, malformed or a script.
func (e *Element) Address(name string) string {
	value, ok := e.LookupAttr(name)
	base, err := url.Parse(e.Frame.base)
	if !ok || err != nil {
		return ""
	}
	address, err := base.Parse(strings.TrimSpace(value))
	if err != nil || !slices.Contains([]string{"http", "https", "mailto", "tel"}, address.Scheme) {
		return ""
	}
	address.User = nil
	return address.String()
}

// Visible reports whether the element is rendered, though perhaps scrolled out of view or behind another.
func (e *Element) Visible() bool { return e.shown }

// reachable reports whether the element is shown, or a label for it is, as is usual for a styled checkbox or upload.
func (e *Element) reachable() bool {
	return e.shown || slices.ContainsFunc(e.labels, (*Element).Visible)
}

// standsIn reports whether the element is the label of a field that is not shown.
func (e *Element) standsIn() bool { return e.field != nil && !e.field.shown }

// Disabled reports whether the element, or one around it, is switched off.
func (e *Element) Disabled() bool { return e.disabled }

func (e *Element) disables() bool {
	canBe := e.nativeField() || slices.Contains([]string{"button", "input", "fieldset", "option", "optgroup"}, e.Tag)
	return canBe && e.has("disabled") || e.Attr("aria-disabled") == "true"
}

// Checked reports whether a box is ticked, or an option chosen.
func (e *Element) Checked() bool {
	return e.checked || e.Attr("aria-checked") == "true" || e.Attr("aria-selected") == "true"
}

// Password reports whether the element is, or ever was, a field for a password or a one-time code.
func (e *Element) Password() bool { return e.password }

// Editable reports whether the element is of a kind that takes typed text.
func (e *Element) Editable() bool {
	if e.Tag == "input" {
		return slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, inputRole(e.inputType()))
	}
	editable, ok := e.LookupAttr("contenteditable")
	return e.Tag == "textarea" || ok && editable != "false"
}

// Value returns what a field holds. That of a password field, or a hidden one, is always "".
func (e *Element) Value() string {
	switch {
	case e.Tag == "select":
		var chosen []string
		for option := range e.Descendants() {
			if option.Tag == "option" && option.checked {
				chosen = append(chosen, option.Name())
			}
		}
		return strings.Join(chosen, ", ")
	case e.Tag == "input" || e.Tag == "textarea":
		return e.value
	case e.Editable():
		return e.Text()
	}
	return cmp.Or(e.Attr("aria-valuetext"), e.Attr("aria-valuenow"))
}

// Form returns the form that the element is or belongs to, or nil.
func (e *Element) Form() *Element {
	if id, ok := e.LookupAttr("form"); ok {
		if form := e.Frame.byID(id, e); form != nil && form.Tag == "form" {
			return form
		}
	}
	return e.closest(func(around *Element) bool { return around.Tag == "form" && around.Frame == e.Frame })
}

// Inner returns the frame that the element shows, or nil.
func (e *Element) Inner() *Frame { return e.inner }

// Descendants yields the elements within e, shown or not, in the order of the page.
func (e *Element) Descendants() iter.Seq[*Element] {
	return slices.Values(e.snapshot.elements[e.index+1 : e.end])
}

// Contains reports whether other is e or within it.
func (e *Element) Contains(other *Element) bool { return e.index <= other.index && other.index < e.end }

// among returns those of some elements, which are in order, that e contains.
func (e *Element) among(elements []*Element) []*Element {
	byIndex := func(other *Element, index int) int { return other.index - index }
	from, _ := slices.BinarySearchFunc(elements, e.index, byIndex)
	to, _ := slices.BinarySearchFunc(elements, e.end, byIndex)
	return elements[from:to]
}

// closest returns the first of e and its ancestors that is wanted, or nil.
func (e *Element) closest(wanted func(*Element) bool) *Element {
	for e != nil && !wanted(e) {
		e = e.Parent
	}
	return e
}

// first returns the first descendant that is wanted, or nil.
func (e *Element) first(wanted func(*Element) bool) *Element {
	for inner := range e.Descendants() {
		if wanted(inner) {
			return inner
		}
	}
	return nil
}

func (e *Element) inputType() string { return cmp.Or(strings.ToLower(e.Attr("type")), "text") }

func (e *Element) nativeField() bool {
	return e.Tag == "select" || e.Tag == "textarea" || e.Tag == "input" && e.inputType() != "hidden"
}

func (e *Element) floats() bool { return e.style.position == "fixed" || e.style.position == "absolute" }
