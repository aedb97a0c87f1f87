package convert

import (
	"archive/zip"
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// OpenDocument converts a text, a spreadsheet or a presentation as LibreOffice saves them.
func OpenDocument(ctx context.Context, archive *zip.Reader) (Text, error) {
	c := openContainer(ctx, archive)
	if c.optional("META-INF/manifest.xml").first("encryption-data") != nil {
		return Text{}, ErrLocked
	}
	shared, content := c.optional("styles.xml"), c.parse("content.xml")
	d := &openDocument{container: c, styles: readODFStyles(shared.child("styles"), content.child("automatic-styles"))}
	var pages []Page
	switch body := content.child("body"); {
	case body.child("spreadsheet") != nil:
		pages = d.sheets(body.child("spreadsheet")).pages()
	case body.child("presentation") != nil:
		pages = d.slides(body.child("presentation"))
	case body.child("text") != nil:
		d.changes = body.child("text", "tracked-changes").index("changed-region", "id")
		text := d.blocks(body.child("text").kids, nil)
		// The margins have automatic styles of their own, under the same names.
		d.styles, d.change = readODFStyles(shared.child("styles"), shared.child("automatic-styles")), look{}
		pages = slices.Concat(d.margins(shared, "header", "Header"), text, d.margins(shared, "footer", "Footer")).pages()
	default:
		c.damaged("content.xml")
	}
	return c.result(c.optional("meta.xml").child("meta", "title").content(), pages)
}

type openDocument struct {
	container
	styles  *odfStyles
	changes map[string]*node // the tracked ones that have not been met yet
	change  look             // of the tracked change that the text is within
}

func (d *openDocument) margins(styles *node, kind, head string) (f flow) {
	for margin := range styles.child("master-styles").each(kind, kind+"-left", kind+"-first") {
		if margin.attr("display") != "false" {
			f = append(f, d.asideOf(head, d.blocks(margin.kids, nil))...)
		}
	}
	return f.distinct()
}

func (d *openDocument) sheets(book *node) (f flow) {
	for sheet := range book.each("table") {
		f = append(f, block{kind: chapter}, block{kind: heading, level: 1, text: oneLine(sheet.attr("name"))})
		if d.styles.of(sheet).hidden {
			f = append(f, d.aside("This sheet is hidden", "")...)
		}
		f = append(f, d.table(sheet)...)
	}
	return f
}

func (d *openDocument) slides(show *node) (pages []Page) {
	for n := range show.each("page") {
		var title, hidden, body flow
		if d.styles.of(n).hidden {
			hidden = d.aside("This slide is hidden in the show", "")
		}
		for _, shape := range n.kids {
			switch content := d.blocks([]*node{shape}, nil); {
			case shape.attr("class") == "page-number":
			case shape.attr("class") == "title" && title == nil:
				words, asides := content.split()
				if title = asides; words != "" {
					title = append(flow{{kind: heading, level: 1, text: words}}, asides...)
				}
			case shape.name == "notes":
				body = append(body, d.asideOf("Speaker notes", content)...)
			default:
				body = append(body, content...)
			}
		}
		label, _ := title.split()
		pages = append(pages, slices.Concat(title, hidden, body).page(label))
	}
	return pages
}

// blocks reads paragraphs and their like, which may be the content of a list's item.
func (d *openDocument) blocks(nodes []*node, in *odfItem) (f flow) {
	for _, n := range nodes {
		if !d.going() {
			break
		}
		switch n.name {
		case "", "tracked-changes", "forms", "index-title-template":
		case "p", "h":
			f = append(f, d.paragraph(n, in)...)
		case "list":
			f = append(f, d.list(n, in)...)
		case "table":
			f = append(f, d.table(n)...)
		case "frame":
			f = append(f, d.frame(n)...)
		case "change", "change-start", "change-end", "annotation":
			f = append(f, d.paragraph(&node{kids: []*node{n}}, nil)...)
		case "section":
			if content := d.blocks(n.kids, nil); n.attr("display") == "none" {
				f = append(f, d.asideOf("Hidden text", content)...)
			} else {
				f = append(f, content...)
			}
		default:
			f = append(f, d.blocks(n.kids, nil)...)
		}
	}
	d.spend(len(f) * blockBytes)
	return f
}

func (d *openDocument) frame(n *node) flow {
	description := cmp.Or(n.child("desc").content(), n.child("title").content())
	if content := cmp.Or(n.child("text-box"), n.child("table")); content != nil {
		return d.blocks([]*node{content}, nil)
	}
	if object := n.child("object"); object != nil {
		return d.object(path.Join(object.attr("href"), "content.xml"), description)
	}
	if n.child("image") != nil {
		return d.aside("Picture", description)
	}
	return nil
}

// object reads an embedded chart or formula. Its frames are not followed, so it cannot lead back to itself.
func (d *openDocument) object(name, description string) (f flow) {
	d.briefly(func() {
		root := d.optional(name)
		chart := root.child("body", "chart", "chart")
		switch {
		case chart != nil:
			t := table{job: d.job}
			for row := range chart.each("table-row") {
				var texts []string
				for c := range row.each("table-cell") {
					texts = append(texts, c.child("p").content())
				}
				t.addWords(texts...)
			}
			head := "Chart (" + strings.TrimPrefix(chart.attr("class"), "chart:") + ")"
			f = append(d.aside(head, chart.child("title").content()), t.finish()...)
		case root != nil && root.name == "math":
			f = d.aside("Formula", cmp.Or(root.first("annotation"), root).content())
		default:
			f = d.aside("Embedded object", description)
		}
	})
	return f
}

// table expands repeated rows and cells only where they have content: a sheet ends in a million empty ones.
func (d *openDocument) table(n *node) flow {
	drawn := d.blocks(n.child("shapes").children(), nil)
	t := table{job: d.job}
	above := rowSpans{}
	at := 0
	for _, row := range tableRows(n) {
		cells := d.cells(row, at, above)
		repeats := max(row.number("number-rows-repeated", 1), 1)
		at += repeats
		for ; len(cells) > 0 && repeats > 0 && d.going(); repeats-- {
			t.addRow()
			for _, c := range cells {
				t.add(c, 1)
			}
		}
	}
	return append(t.finish(), drawn...)
}

func tableRows(n *node) (rows []*node) {
	for found := range n.each("table-row", "shapes") {
		if found.name == "table-row" {
			rows = append(rows, found)
		}
	}
	return rows
}

// cells returns a row's cells up to the last that has content.
func (d *openDocument) cells(row *node, at int, above rowSpans) (cells []cell) {
	column := 0
	for n := range row.each("table-cell", "covered-table-cell") {
		c := cell{content: d.blocks(n.kids, nil), merged: n.name != "table-cell" && above.covers(column, at)}
		if len(n.kids) == 0 { // a script may store a value without the text that shows it
			c.content = d.words(cmp.Or(n.attr("string-value"), n.attr("date-value"), n.attr("time-value"), n.attr("boolean-value"), n.attr("value")))
		}
		repeats := max(n.number("number-columns-repeated", 1), 1)
		if (len(c.content) > 0 || c.merged) && d.spend(min(column+repeats-len(cells), maxTextBytes)*blockBytes) {
			cells = append(cells, make([]cell, column-len(cells))...)
			cells = append(cells, slices.Repeat([]cell{c}, repeats)...)
		}
		above.note(column, at, n.number("number-rows-spanned", 1))
		column += repeats
	}
	return cells
}
