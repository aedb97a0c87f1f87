package eval

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"steward/internal/phrase"
)

//go:embed page.css
var style string

// HTML writes the report as one page, which runs no script and fetches nothing.
func (r Report) HTML(w io.Writer) error { return r.sheet().page(w) }

// A page shows so many entries of a list, and a table of so many rows, before it folds them.
const openEntries, openRows = 6, 50

// page builds a tree, in which whatever a model, a file or a user wrote can only be a text node.
func (s sheet) page(w io.Writer) error {
	head := element("head",
		with(element("meta"), "charset", "utf-8"),
		with(element("meta"), "http-equiv", "Content-Security-Policy", "content", "default-src 'none'; style-src 'unsafe-inline'"),
		with(element("meta"), "name", "viewport", "content", "width=device-width, initial-scale=1"),
		text("title", s.title+" · Steward evaluation"),
		element("style", &html.Node{Type: html.TextNode, Data: style}))
	body := element("main", text("p.brand", "Steward evaluation"), text("h1", s.title))
	add(body, each(s.about, func(line string) *html.Node { return text("p.about", line) })...)
	add(body, each(s.warnings, func(warning string) *html.Node { return text("p.banner.wary", warning) })...)
	if s.verdict != "" {
		add(body, text("p.banner."+string(s.tone), s.verdict))
	}
	add(body, element("dl.tiles", each(s.tiles, tile.node)...))
	add(body, each(s.lists, list.node)...)
	add(body, each(s.tables, Table.node)...)
	if len(s.notes) > 0 {
		add(body, text("h2", "Notes"), element("ul.notes", each(s.notes, func(note string) *html.Node { return text("li", note) })...))
	}
	root := with(element("html", head, element("body", body)), "lang", "en")
	return html.Render(w, add(&html.Node{Type: html.DocumentNode}, &html.Node{Type: html.DoctypeNode, Data: "html"}, root))
}

func (t tile) node() *html.Node {
	return element("div", text("dt", t.label), text("dd.figure", t.figure), text("dd", t.detail))
}

func (l list) node() *html.Node {
	if len(l.entries) == 0 {
		return nil
	}
	entries, open := each(l.entries, entry.node), min(len(l.entries), openEntries)
	if l.minor {
		open = 0
	}
	section := element("section."+string(l.tone), add(text("h2", l.title), text("span.count", phrase.English.Count(len(entries), "case"))))
	if open > 0 {
		add(section, element("ul.cases", entries[:open]...))
	}
	if rest := entries[open:]; len(rest) > 0 {
		add(section, element("details", text("summary", fmt.Sprintf("Show all %d", len(entries))), element("ul.cases", rest...)))
	}
	return section
}

func (e entry) node() *html.Node {
	item := element("li", text("strong", e.name))
	if !strings.HasPrefix(e.name, e.label) {
		add(item, text("span.label", e.label))
	}
	return add(item, each(e.details, func(detail string) *html.Node { return text("p", detail) })...)
}

// headings are by the keys of tables.
var headings = map[string]string{
	"": "Results", typesTable: "By type", triesTable: "By the number of tries", casesTable: "Each case",
	spendingTable: "What an attempt took", figuresTable: "The suite's own figures that changed",
}

// shares are the keys of the figures from 0 to 1 that get a bar.
var shares = []string{"pass@1", "any", "all", "score", "ndcg", "recall"}

func (t Table) node() *html.Node {
	if len(t.Rows) == 0 {
		return nil
	}
	titles := add(element("tr", text("th", t.Title)), each(t.Columns, func(c Column) *html.Node { return text("th", c.Title) })...)
	rows := each(t.Rows, func(row Row) *html.Node {
		return add(element("tr", with(text("th", row.Name), "scope", "row")), each(t.Columns, row.node)...)
	})
	table := with(element("div.table", element("table", element("thead", titles), element("tbody", rows...))), "tabindex", "0")
	if len(rows) > openRows {
		table = element("details", text("summary", fmt.Sprintf("Show all %d", len(rows))), table)
	}
	heading, known := headings[t.Key]
	if !known {
		heading = t.Title
	}
	return element("section", text("h2", heading), table)
}

func (r Row) node(column Column) *html.Node {
	switch figure, ok := r.Figures[column.Key]; {
	case ok && slices.Contains(shares, column.Key):
		return with(text("td.share", r.cell(column)), "style", fmt.Sprintf("--share:%.3f", min(max(figure, 0), 1)))
	case column.Key == "failed" && figure > 0:
		return text("td.bad", r.cell(column))
	case figure == 0:
		return text("td.zero", r.cell(column))
	}
	return text("td", r.cell(column))
}

// element takes a tag and its classes, as in "p.banner.good".
func element(selector string, children ...*html.Node) *html.Node {
	tag, classes, _ := strings.Cut(selector, ".")
	node := add(&html.Node{Type: html.ElementNode, Data: tag}, children...)
	if classes != "" {
		with(node, "class", strings.ReplaceAll(classes, ".", " "))
	}
	return node
}

func text(selector, content string) *html.Node {
	return element(selector, &html.Node{Type: html.TextNode, Data: phrase.Printable(content)})
}

// add passes over nil.
func add(parent *html.Node, children ...*html.Node) *html.Node {
	for _, child := range children {
		if child != nil {
			parent.AppendChild(child)
		}
	}
	return parent
}

// with takes the names and values of attributes by turns.
func with(node *html.Node, attributes ...string) *html.Node {
	for pair := range slices.Chunk(attributes, 2) {
		node.Attr = append(node.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return node
}

func each[E, R any](items []E, convert func(E) R) []R {
	converted := make([]R, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
