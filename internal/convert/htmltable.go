package convert

// A webTable is a table while its elements are read.
type webTable struct {
	table
	above  rowSpans
	strays flow // its caption, and whatever else stands outside its cells
}

func (j *job) webTable(n *node, l look) flow {
	t := webTable{table: table{job: j}, above: rowSpans{}}
	t.walk(n.kids, l)
	return append(t.strays, t.finish()...)
}

func (t *webTable) walk(nodes []*node, l look) {
	for _, n := range nodes {
		switch inner := styled(n, l); {
		case !t.going():
			return
		case n.name == "tr":
			t.addRow()
			t.walk(n.kids, inner)
			t.skipMerged()
		case n.name == "td" || n.name == "th":
			t.cell(n, inner)
		case n.name == "thead" || n.name == "tbody" || n.name == "tfoot":
			t.walk(n.kids, inner)
			clear(t.above) // no cell spans beyond its group
		case n.name != "table" && (n.child("tr") != nil || n.child("td") != nil): // such as a form around rows
			t.walk(n.kids, inner)
		default:
			t.strays = append(t.strays, t.webContent([]*node{n}, l)...)
		}
	}
}

func (t *webTable) cell(n *node, l look) {
	if len(t.rows) == 0 {
		t.addRow()
	}
	if t.skipMerged(); !t.going() {
		return
	}
	row, span := len(t.rows)-1, min(max(n.number("colspan", 1), 1), maxSpan)
	column := len(t.rows[row])
	t.add(cell{content: t.webContent(n.kids, l)}, span)
	for i := range span {
		t.above.note(column+i, row, n.number("rowspan", 1))
	}
}

// skipMerged fills the places that cells from above take, which HTML leaves out of a row.
func (t *webTable) skipMerged() {
	for row := len(t.rows) - 1; t.going() && t.above.covers(len(t.rows[row]), row); {
		t.add(cell{merged: true}, 1)
	}
}
