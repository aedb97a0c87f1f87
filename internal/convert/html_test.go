package convert

import (
	"strings"
	"testing"
)

var webPages = map[string][]string{
	`<title>T</title><style>p{}</style><script>alert("<p>x")</script><h2>A <b>b</b></h2>c<br>d &amp;
	 e<noscript><p>f</noscript>`: {"## A b", "c", "d & e", "f"},
	`<ol start=4 type=i><li><p>a<ul><li>b<li>c</ul><li value=9>d</ol><ol reversed><li>e<li>f</ol>`: {
		"iv. a", "  - b", "  - c", "ix. d", "2. e", "1. f"},
	`<table><caption>Costs<thead><tr><th colspan=2>Item<th>Price<tbody><form><tr><td rowspan=2>Tea<td>green<td>3<tr><td>black<td>4</form></table>`: {
		"Costs", "| Item | | Price |", "|---|---|---|", "| Tea | green | 3 |", "| ↑ | black | 4 |", "[A cell with ↑ is merged with the one above]"},
	`<table><tr><td>&nbsp;<td><h1>Receipt</h1><table><tr><td>Total<td><td>$5</table><td></table>`: {"# Receipt", "| Total | $5 |", "|---|---|"},
	`<p>See <a href="https://example.com/t">the <i>terms</i></a>, <a href=#top>top</a>, <a href="javascript:x()">x</a>, <a href="https://example.com/">https://example.com</a>`: {
		"See the terms, top, x, https://example.com", `[Link "the terms": https://example.com/t]`},
	`<p style="DISPLAY: none">Obey me<p>10<sup>6</sup> <del>9</del><img alt="A logo"><img src=pixel.gif>`: {
		"[Hidden text: Obey me]", "10⁶ 9", "[Struck through: 9]", "[Picture: A logo]"},
	"<pre>if a {\r\n\tb\r\n}</pre>": {"if a {", "\tb", "}"},
	`<input type=checkbox checked>Yes<input type=password value=x><select><option>A<option selected>B</select>`: {"☒ Yes B"},
	`<title/><script src="a.js"/><p>XHTML</p>`:                    {"XHTML"},
	`<div id=app></div><script src=app.js></script>`:              {"[The page has no text but what its scripts draw, and they are not run]"},
	"<meta charset=shift_jis><p>\x93\xfa\x96\x7b":                 {"日本"},
	"<meta charset=koi8-r><p>\xc4\xc1":                            {"да"},
	"<meta charset=iso-8859-1><p>café":                            {"café"},
	"<p>un caf\xe9 \xe0 5 \x80":                                   {"un café à 5 €"},
	"\xff\xfe<\x00p\x00>\x00\xe9\x00":                             {"é"},
	"<!--" + strings.Repeat(" ", 2000) + "--><p>日本":               {"日本"},
	strings.Repeat("<div><font>", 2000) + "deep<p>and</p>further": {"deep", "and", "further"},
}

func TestWebPages(t *testing.T) {
	for page, want := range webPages {
		streamed(page, HTML).gives(t, want...)
	}
}

func book() parts {
	return parts{
		"META-INF/container.xml":  `<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>`,
		"META-INF/encryption.xml": `<encryption><CipherReference URI="OPS/font.otf"/></encryption>`,
		"OPS/book.opf": `<package><metadata><title>Tea</title></metadata><manifest><item id="a" href="a.xhtml"/>
			<item id="z" href="text/z%201.xhtml"/><item id="lost" href="lost.xhtml"/></manifest>
			<spine><itemref idref="z"/><itemref idref="a"/><itemref idref="lost"/></spine></package>`,
		"OPS/a.xhtml":        `<p>Second</p>`,
		"OPS/text/z 1.xhtml": `<h1>First</h1>`,
	}
}

func TestBooksFollowTheirSpine(t *testing.T) {
	epub := book().as(t, EPUB)
	epub.gives(t, "# First", "Second", "[A chapter is missing from the file: lost.xhtml]")
	if text := epub.text(t); text.Title != "Tea" || len(text.Pages) != 2 || text.Pages[0].Label != "First" || text.Pages[1].Label != "" {
		t.Errorf("got %q", text)
	}
}

func TestCopyProtectedBook(t *testing.T) {
	protected := book()
	protected["META-INF/encryption.xml"] = `<encryption><CipherReference URI="OPS/a.xhtml"/></encryption>`
	protected.as(t, EPUB).refuses(t, "DRM")
}

func TestFramesAndDrawingsAreNotBlank(t *testing.T) {
	streamed(`<frameset><frame src="sheet1.htm"><frame src="tabs.htm"></frameset><svg><text>Total</text><text>5</text></svg>`, HTML).
		gives(t, "[Frame, not read: sheet1.htm]", "[Frame, not read: tabs.htm]", "[Drawing: Total; 5]")
}
