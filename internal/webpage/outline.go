package webpage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"steward/internal/phrase"
)

const (
	valueChars   = 200
	addressChars = 200
	maxOptions   = 12 // that are named of a select
	maxIndent    = 8
)

// A Row is a line of an outline.
type Row struct {
	*Element
	depth int
}

// Outline returns what can be acted on within e, among the headings and groups that give it sense.
// Whatever lies over the page comes first. With a filter it returns only what mentions that, plain text too.
func (e *Element) Outline(filter string) []Row {
	o := outline{filter: fold(phrase.OneLine(filter))}
	var overlays []*Element
	for inner := range e.Descendants() {
		if inner.isOverlay() && (len(overlays) == 0 || inner.Modal() || !overlays[len(overlays)-1].Contains(inner)) {
			overlays = append(overlays, inner)
		}
	}
	// What opened last is in front, and a dialog is before a bar that is always there.
	slices.Reverse(overlays)
	slices.SortStableFunc(overlays, func(a, b *Element) int { return cmp.Compare(a.layer(), b.layer()) })
	o.apart = map[*Element]bool{}
	for _, overlay := range overlays {
		o.apart[overlay] = true
	}
	for _, part := range append(overlays, e) {
		o.add(part, 0, o.filter == "")
	}
	return o.rows
}

type outline struct {
	filter string
	apart  map[*Element]bool
	rows   []Row
}

// add lists e and what is in it. Within a row that the filter matches, all is wanted.
func (o *outline) add(e *Element, depth int, wanted bool) {
	if !e.shown {
		return
	}
	role, start := e.declaredRole(), len(o.rows)
	isItem := role == "row" || role == "listitem" || role == "article"
	notable := e.control || e.unread() || role == "heading" || (role == "alert" || role == "status") && e.shownText() != ""
	groups := isItem && !e.onlyWraps() || o.apart[e] || e.inner != nil ||
		slices.Contains([]string{"form", "group", "navigation", "table", "grid", "menu", "tablist", "dialog"}, role)
	stays := notable && wanted || e.Modal() && wanted
	if !wanted {
		wanted = isItem && e.first(func(inner *Element) bool { return inner.declaredRole() == role }) == nil && e.mentions(o.filter)
		stays = wanted || (notable || o.apart[e]) && e.mentions(o.filter) || e.answersTo(o.filter) && e.target() == e
	}
	if e.standsIn() && (wanted || e.mentions(o.filter)) {
		o.rows = append(o.rows, Row{e.field, depth})
		return
	}
	if stays || groups {
		o.rows, depth = append(o.rows, Row{e, depth}), depth+1
	}
	for _, child := range e.Children {
		if !o.apart[child] && e.Tag != "select" {
			o.add(child, depth, wanted)
		}
	}
	if groups && !stays && len(o.rows) == start+1 {
		o.rows = o.rows[:start]
	}
}

// onlyWraps reports whether an item says no more than the one control in it.
func (e *Element) onlyWraps() bool {
	control := e.first(func(inner *Element) bool { return inner.control })
	return control != nil && len(control.shownText()) == len(e.shownText())
}

func (e *Element) isOverlay() bool { return e.shown && e.layer() < flowLayer }

// The layers of a page, from the front.
const (
	popupLayer = iota
	dialogLayer
	fixedLayer
	flowLayer
)

func (e *Element) layer() int {
	role := e.declaredRole()
	switch {
	case e.Modal() || role == "dialog":
		return dialogLayer
	case e.has("popover"), (role == "menu" || role == "listbox") && (e.floats() || e.Parent != nil && e.Parent.floats()):
		return popupLayer
	case e.style.position == "fixed" && e.Tag != "body" && e.Tag != "nav" && e.Tag != "header":
		return fixedLayer
	}
	return flowLayer
}

func (r Row) String() string { return strings.Repeat("  ", min(r.depth, maxIndent)) + r.Line() }

// Line describes the element as it now is, after its ref.
func (e *Element) Line() string {
	what := e.String()
	if e.Role() == "" && e.isOverlay() {
		what = "overlay " + strconv.Quote(e.Name())
	}
	return strings.Join(append([]string{"[" + e.Ref() + "]", what}, e.states()...), " ")
}

func (e *Element) states() (states []string) {
	note := func(holds bool, state string) {
		if holds {
			states = append(states, state)
		}
	}
	role := e.declaredRole()
	switch {
	case e.unread():
		return []string{"(" + e.unreadFrame() + ")"}
	case e.password:
		note(e.filled, "password, filled")
		note(!e.filled, "password, empty")
	case slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}, role):
		mixed := e.Attr("aria-checked") == "mixed"
		note(mixed, "mixed")
		note(!mixed && e.Checked(), "checked")
		note(!mixed && !e.Checked(), "unchecked")
	case e.isField():
		note(e.Tag == "input" && role == "textbox" && e.inputType() != "text", "type="+phrase.Clip(e.inputType(), 20))
		note(e.Value() != "", "value="+strconv.Quote(phrase.Clip(e.Value(), valueChars)))
		note(e.Tag == "select", e.options())
	default:
		note(e.Checked(), "selected")
	}
	expanded := e.Attr("aria-expanded")
	if e.Tag == "summary" {
		expanded = strconv.FormatBool(e.Parent.has("open"))
	}
	note(expanded == "true", "expanded")
	note(expanded == "false", "collapsed")
	note(e.Attr("aria-pressed") == "true", "pressed")
	note(e.Modal(), "modal")
	note(e.disabled, "disabled")
	note(e.has("readonly"), "readonly")
	note(e.has("required") || e.Attr("aria-required") == "true", "required")
	note(e.Attr("aria-invalid") == "true", "invalid")
	note(!e.reachable(), "hidden")
	if address := e.Link(); address != "" && len(address) <= addressChars {
		// Within its own site a path says as much.
		if path, own := strings.CutPrefix(address, e.snapshot.Top().Origin+"/"); own {
			address = "/" + path
		}
		states = append(states, address)
	}
	return states
}

func (e *Element) options() string {
	var names []string
	count := 0
	for option := range e.Descendants() {
		if option.Tag != "option" {
			continue
		}
		if count++; count <= maxOptions {
			names = append(names, strconv.Quote(option.Name()))
		}
	}
	if count > maxOptions {
		names = append(names, "and "+strconv.Itoa(count-maxOptions)+" more")
	}
	return "options: " + strings.Join(names, ", ")
}
