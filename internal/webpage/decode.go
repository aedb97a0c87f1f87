package webpage

import (
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/domsnapshot"
	"golang.org/x/net/html"
)

// The DOM's types of node.
const (
	elementNode = 1
	textNode    = 3
)

// A style is what matters of an element's computed style. It is empty if the element has no box.
type style struct{ display, visibility, cursor, position, overflow, security, space string }

// styleNames are in the order of the fields of a [style].
func styleNames() []string {
	return []string{"display", "visibility", "cursor", "position", "overflow-y", "-webkit-text-security", "white-space-collapse"}
}

// A decoded is one document of the browser's listing, which is a table with a column for each property.
type decoded struct {
	strings []string
	nodes   []*Element // by row, and nil for what is neither element nor text

	root      *Element
	elements  int
	owners    []*Element         // of frames
	documents map[*Element]int64 // where in the listing their frames are
}

func stringAt[I ~int64](table []string, index I) string {
	if index < 0 || int(index) >= len(table) {
		return ""
	}
	return table[index]
}

func decode(table []string, doc *domsnapshot.DocumentSnapshot, f *Frame) *decoded {
	f.Title, f.base, f.ids = stringAt(table, doc.Title), stringAt(table, doc.BaseURL), map[string][]*Element{}
	d := &decoded{strings: table, documents: map[*Element]int64{}}
	d.makeNodes(doc.Nodes, f)
	d.addState(doc.Nodes)
	d.addLayout(doc.Layout)
	d.join(doc.Nodes)
	if d.root == nil {
		d.root = &Element{Tag: "html", Frame: f}
	}
	return d
}

func (d *decoded) makeNodes(rows *domsnapshot.NodeTreeSnapshot, f *Frame) {
	d.nodes = make([]*Element, len(rows.NodeType))
	for i, kind := range rows.NodeType {
		name := stringAt(d.strings, rows.NodeName[i])
		switch {
		case kind == textNode:
			d.nodes[i] = &Element{Frame: f, data: stringAt(d.strings, rows.NodeValue[i])}
		case name == "::before" || name == "::after":
			d.nodes[i] = &Element{Frame: f, generated: name}
		case kind == elementNode && !strings.HasPrefix(name, "::"):
			e := &Element{Tag: strings.ToLower(name), Frame: f, Node: rows.BackendNodeID[i]}
			for pairs := rows.Attributes[i]; len(pairs) >= 2; pairs = pairs[2:] {
				e.attributes = append(e.attributes, html.Attribute{Key: stringAt(d.strings, pairs[0]), Val: stringAt(d.strings, pairs[1])})
			}
			if e.Tag == "iframe" || e.Tag == "frame" || e.Tag == "object" || e.Tag == "embed" {
				d.owners = append(d.owners, e)
			}
			d.nodes[i] = e
			d.elements++
		}
	}
}

func (d *decoded) addState(rows *domsnapshot.NodeTreeSnapshot) {
	texts := func(column *domsnapshot.RareStringData, set func(*Element, string)) {
		for i := 0; column != nil && i < len(column.Index); i++ {
			if e := d.nodes[column.Index[i]]; e != nil {
				set(e, stringAt(d.strings, column.Value[i]))
			}
		}
	}
	flags := func(column *domsnapshot.RareBooleanData, set func(*Element)) {
		for i := 0; column != nil && i < len(column.Index); i++ {
			if e := d.nodes[column.Index[i]]; e != nil {
				set(e)
			}
		}
	}
	texts(rows.InputValue, func(e *Element, value string) { e.value = value })
	texts(rows.TextValue, func(e *Element, value string) { e.value = value })
	texts(rows.CurrentSourceURL, func(e *Element, address string) { e.source = address })
	texts(rows.ShadowRootType, func(e *Element, _ string) { e.inShadow = true })
	flags(rows.InputChecked, func(e *Element) { e.checked = true })
	flags(rows.OptionSelected, func(e *Element) { e.checked = true })
	flags(rows.IsClickable, func(e *Element) { e.listens = true })
	if column := rows.ContentDocumentIndex; column != nil {
		for i, row := range column.Index {
			d.documents[d.nodes[row]] = column.Value[i]
		}
	}
}

func (d *decoded) addLayout(boxes *domsnapshot.LayoutTreeSnapshot) {
	for i, row := range boxes.NodeIndex {
		e := d.nodes[row]
		if e == nil || len(boxes.Styles[i]) < 7 || len(boxes.Bounds[i]) < 4 {
			continue
		}
		if e.generated != "" {
			e.data += strings.Map(withoutIcon, stringAt(d.strings, boxes.Text[i]))
		}
		at := func(column int) string { return stringAt(d.strings, boxes.Styles[i][column]) }
		e.style = style{at(0), at(1), at(2), at(3), at(4), at(5), at(6)}
		e.shown = e.style.visibility == "visible"
		e.top, e.width, e.height = boxes.Bounds[i][1], boxes.Bounds[i][2], boxes.Bounds[i][3]
		e.flat = e.width == 0 || e.height == 0
	}
}

// withoutIcon drops the characters that only an icon font gives a meaning.
func withoutIcon(r rune) rune {
	if unicode.Is(unicode.Co, r) {
		return -1
	}
	return r
}

func (d *decoded) join(rows *domsnapshot.NodeTreeSnapshot) {
	var last []int
	for i, e := range d.nodes {
		switch parent := rows.ParentIndex[i]; {
		case e == nil || parent < 0:
		case d.nodes[parent] == nil:
			if d.root == nil && e.Tag != "" {
				d.root = e
			}
		case e.generated == "::after":
			last = append(last, i)
		default:
			d.nodes[parent].append(e)
		}
	}
	for _, i := range last {
		d.nodes[rows.ParentIndex[i]].append(d.nodes[i])
	}
}
