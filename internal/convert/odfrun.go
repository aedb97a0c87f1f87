package convert

import "cmp"

// An odfParagraph is a paragraph while its spans are read.
type odfParagraph struct {
	doc *openDocument
	paragraph
	ends map[string]func() // of the comments that began here, by name
}

func (d *openDocument) paragraph(n *node, in *odfItem) flow {
	style := d.styles.of(n)
	p := odfParagraph{doc: d, paragraph: paragraph{job: d.job}, ends: map[string]func(){}}
	p.inline(n.kids, style.apply(look{}))
	marker, level := in.take()
	switch {
	case n.name == "h":
		level = min(max(n.number("outline-level", 1), 1), maxListLevel+1)
		if in == nil && !n.is("is-list-header") && !style.unnumbered {
			marker = d.styles.outline.next(level-1, n)
		}
		return p.finish(heading, level, marker)
	case style.title:
		return p.finish(heading, 1, marker)
	case in != nil:
		return p.finish(item, level, marker)
	}
	return p.finish(plain, 0, "")
}

func (p *odfParagraph) inline(nodes []*node, l look) {
	for _, n := range nodes {
		if !p.going() {
			return
		}
		switch n.name {
		case "":
			p.show(unwrap(n.data), l)
		case "s", "tab":
			p.show(" ", l)
		case "line-break":
			p.show("\n", l)
		case "number", "ruby-text":
		case "a":
			inner := l
			inner.link = webLink(n.attr("href"))
			p.inline(n.kids, inner)
		case "note":
			head := "Footnote "
			if n.attr("note-class") == "endnote" {
				head = "Endnote "
			}
			p.note(head+n.child("note-citation").content(), p.doc.blocks(n.child("note-body").children(), nil))
		case "annotation":
			p.comment(n)
		case "annotation-end":
			if end := p.ends[n.attr("name")]; end != nil {
				end()
			}
		case "change", "change-start", "change-end":
			p.tracked(n)
		case "frame", "custom-shape", "rect", "ellipse", "g":
			content := p.doc.blocks([]*node{n}, nil)
			if n.name != "frame" || n.child("text-box") != nil {
				content = p.box(content)
			}
			p.after = append(p.after, content...)
		default:
			p.inline(n.kids, p.doc.styles.of(n).apply(l))
		}
	}
}

func (p *odfParagraph) show(text string, l look) {
	l.inserted, l.deleted, l.author = p.doc.change.inserted, p.doc.change.deleted, p.doc.change.author
	p.write(text, l)
}

func (p *odfParagraph) comment(n *node) {
	head := commentBy(n.child("creator").content(), n.child("date").content())
	if n.is("resolved") {
		head += ", resolved,"
	}
	// What a comment says is no part of a change that it stands in.
	change := p.doc.change
	p.doc.change = look{}
	content := p.doc.blocks(n.kids, nil)
	p.doc.change = change
	if name := n.attr("name"); name != "" {
		p.ends[name] = p.begin(head, content)
	} else {
		p.note(head, content)
	}
}

// tracked meets a mark of a tracked change. What was inserted stands between two marks, and what
// was deleted either does so too or is stored with the change.
func (p *odfParagraph) tracked(mark *node) {
	d, id := p.doc, mark.attr("change-id")
	region := d.changes[id]
	delete(d.changes, id)
	deletion := region.child("deletion")
	change := look{
		inserted: region.child("insertion") != nil,
		deleted:  deletion != nil,
		author:   cmp.Or(region.child("insertion"), deletion).child("change-info", "creator").content(),
	}
	if mark.name != "change" {
		d.change = change
		return
	}
	// Deletions could name each other in a chain of any length, so marks within one are not followed.
	around, others := d.change, d.changes
	d.change, d.changes = change, nil
	p.deleted(deletion)
	d.change, d.changes = around, others
}

func (p *odfParagraph) deleted(deletion *node) {
	first := true
	for n := range deletion.each("change-info", "p", "h") {
		if n.name == "change-info" {
			continue
		}
		if !first {
			p.show(" ", look{})
		}
		p.inline(n.kids, look{})
		first = false
	}
}
