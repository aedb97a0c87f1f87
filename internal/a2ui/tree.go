package a2ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/protocol"
)

// A part is a component of a surface.
type part struct {
	definition
	needs
	id    string
	props object
	bytes int
}

// A node is a part in one of the places where it is drawn.
type node struct {
	*part
	// scope is the path of the list item that it belongs to, or "".
	scope string
	data  object
	depth int
}

// A tree is a surface as it is drawn.
type tree struct {
	*report
	surface protocol.Surface
	parts   map[string]*part
	// nodes are in reading order.
	nodes []node
	// lists are the paths that templates repeat over.
	lists map[string]bool

	drawn, text, bytes int
}

// What components count for against [MaxDrawn], beside 1 each.
var heavy = map[string]int{"Chart": 150, "Table": 100, "CodeBlock": 20}

// surface checks what no single message shows, and returns the nodes.
func (r *report) surface(s protocol.Surface) []node {
	t := tree{report: r, surface: s, parts: map[string]*part{}, lists: map[string]bool{}}
	for _, props := range s.Components {
		r.component("", props)
		d, _ := find(components, props["component"])
		t.parts[as[string](props["id"])] = &part{d, r.needs, as[string](props["id"]), props, sizeOf(props)}
	}
	switch size := sizeOf(s); {
	case size > MaxBytes:
		r.fault(t.at(""), "it would have %d KiB, and may have %d; show less, or use several surfaces", size>>10, MaxBytes>>10)
	case len(s.Components) == 0:
		r.remark(t.at(""), "it shows nothing until it has components")
	case t.parts["root"] == nil:
		r.fault(t.at(""), `no component has the id "root"; give it to the outermost one`)
	default:
		if t.link([]string{"root"}, map[string]bool{}); len(r.faults) == 0 && t.expand("root", "", 1) {
			t.checkFields()
		}
	}
	return t.nodes
}

func (t *tree) at(component string) string {
	if component == "" {
		return fmt.Sprintf("surface %q", t.surface.ID)
	}
	return fmt.Sprintf("component %q", component)
}

// link finds dangling and cyclic children below the last of trail, also in templates whose lists are empty.
func (t *tree) link(trail []string, done map[string]bool) {
	id := trail[len(trail)-1]
	for _, child := range t.parts[id].children {
		switch {
		case t.parts[child.id] == nil:
			t.fault(t.at(id), "its child %s is not defined; add a component with that id in the same call", show(child.id))
		case slices.Contains(trail, child.id):
			t.fault(t.at(child.id), "it contains itself (%.300s > %s); take out one link", strings.Join(trail, " > "), child.id)
		case !done[child.id]:
			t.link(append(trail, child.id), done)
		}
	}
	done[id] = true
}

// expand adds a node with all below it. It reports false at the first limit, so that its own work is bounded too.
func (t *tree) expand(id, scope string, depth int) bool {
	n := node{t.parts[id], scope, t.surface.Data, depth}
	if !t.admit(n) {
		return false
	}
	t.nodes = append(t.nodes, n)
	t.checkData(n)
	for _, child := range n.children {
		for _, scope := range t.scopesOf(n, child) {
			if !t.expand(child.id, scope, depth+1) {
				return false
			}
		}
	}
	return true
}

func (t *tree) scopesOf(parent node, child reference) (scopes []string) {
	if child.list == "" {
		return []string{parent.scope}
	}
	path := absolute(parent.scope, child.list)
	t.lists[path] = true
	switch list := get(parent.data, path).(type) {
	case nil:
		t.remark(t.at(parent.id), "there is no list at %s yet", show(child.list))
	case []any:
		for i := range list {
			scopes = append(scopes, path+"/"+strconv.Itoa(i))
		}
	default:
		t.fault(t.at(parent.id), "it repeats over %s, which must be a list, not %s", show(path), show(list))
	}
	return scopes
}

// admit counts a node against the limits.
func (t *tree) admit(n node) bool {
	bytes := n.bytes
	for _, path := range n.paths {
		if t.bytes+bytes <= MaxDrawnBytes {
			bytes += sizeOf(get(n.data, absolute(n.scope, path)))
		}
	}
	t.bytes += bytes
	points := min(len(as[[]any](n.value("rows"))), MaxPoints) * len(n.keys("series"))
	t.drawn += 1 + heavy[n.name] + (n.items+n.patterns+points)/2
	if n.name == "Text" || n.name == "Alert" {
		t.text += bytes - min(bytes, 60) // about what a component has beside its text
	}
	const repeats = "counting each repeat of a template or a shared child; show less, or use a Table"
	switch {
	case n.depth > MaxDepth:
		t.fault(t.at(n.id), "components may nest %d deep; flatten the layout", MaxDepth)
	case t.drawn > MaxDrawn:
		t.fault(t.at(""), "it would draw more than the equal of %d components, %s", MaxDrawn, repeats)
	case t.text > MaxDrawnText:
		t.fault(t.at(""), "it would show more than %d KiB of text, %s", MaxDrawnText>>10, repeats)
	case t.bytes > MaxDrawnBytes:
		t.fault(t.at(""), "it would use more than %d KiB of data, %s", MaxDrawnBytes>>10, repeats)
	default:
		return true
	}
	return false
}

// checkData checks what a node's bindings lead to.
func (t *tree) checkData(n node) {
	at := t.at(n.id)
	for _, m := range n.members {
		path, bound := n.pathOf(m.key())
		value := n.value(m.key())
		switch isField := n.holds != nil && m.key() == "value"; {
		case isField && !bound:
			t.remark(at, `its value is not bound with {"path"}, so what the user enters cannot reach you`)
		case bound && value == nil && !isField:
			t.remark(at, "there is no data at %s yet", show(path))
		case m.shape.kind == aRowList:
			t.checkRows(n, value)
		case isField && value != nil && n.name != "TextField":
			t.check(at+", bound to "+show(path), *n.holds, value)
		case bound && m.shape.dynamic == "string" && is[object](value):
			t.fault(at, "%s is bound to %s, which is an object; bind it to one of its members", m.key(), show(path))
		}
	}
}

func (t *tree) checkRows(n node, value any) {
	at, most, keys := t.at(n.id)+".rows", MaxRows, n.keys("columns")
	if n.name == "Chart" {
		most, keys = MaxPoints, append(n.keys("series"), as[string](n.props["category"]))
	}
	if n.props["variant"] == "pie" && len(n.keys("series")) > 1 {
		t.fault(t.at(n.id), "a pie has one series")
	}
	t.check(at, listOf(data, 0, most), value)
	rows, numbers := as[[]any](value), n.keys("series")
	for i, row := range rows {
		if !is[object](row) {
			t.fault(at, "row %d must be an object with the keys %.300q, not %s", i, keys, show(row))
			return
		}
		for _, key := range numbers {
			if cell := as[object](row)[key]; cell != nil && (!is[float64](cell) || n.props["variant"] == "pie" && as[float64](cell) < 0) {
				t.fault(at, "%s of row %d must be a number, and in a pie not below 0, but is %s", show(key), i, show(cell))
				return
			}
		}
	}
	for _, key := range keys {
		if len(rows) > 0 && !slices.ContainsFunc(rows, func(row any) bool { return as[object](row)[key] != nil }) {
			t.remark(at, "no row has the key %s", show(key))
		}
	}
}

// checkFields makes sure that each field can be written, and that none can lengthen a template beyond what was counted.
func (t *tree) checkFields() {
	filled, writers := clone(t.surface.Data), map[string]node{}
	for _, n := range t.nodes {
		path, bound := n.pathOf("value")
		if n.holds == nil || !bound {
			continue
		}
		if other, ok := writers[path]; ok && other.holds != n.holds {
			t.fault(t.at(n.id), "it and the %s %q write different types to %s; bind one elsewhere", other.name, other.id, show(path))
			return
		}
		writers[path] = n
		var err error
		if filled, err = set(filled, path, ""); err != nil {
			t.fault(t.at(n.id), "its value cannot be written: %v", err)
			return
		}
		for list := range t.lists {
			if within(path, list) || within(list, path) && len(as[[]any](get(filled, list))) > len(as[[]any](get(n.data, list))) {
				t.fault(t.at(n.id), "it would change the length of %s, which a template repeats over; bind it elsewhere", show(list))
				return
			}
		}
	}
}

// pathOf returns the absolute path that a property is bound to.
func (n node) pathOf(key string) (path string, bound bool) {
	path, bound = as[object](n.props[key])["path"].(string)
	return absolute(n.scope, path), bound
}

// value returns a property, or what it is bound to. A call is returned as it is.
func (n node) value(key string) any {
	if path, bound := n.pathOf(key); bound {
		return get(n.data, path)
	}
	return n.props[key]
}

// keys returns those of a table's columns or a chart's series.
func (n node) keys(list string) (keys []string) {
	for _, item := range as[[]any](n.props[list]) {
		keys = append(keys, as[string](as[object](item)["key"]))
	}
	return keys
}
