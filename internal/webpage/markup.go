package webpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Markup returns plain HTML that reads as the element is rendered: without what is hidden, with its shadow roots
// and frames in place, and with what its fields now hold. It has no styles, and no scripts.
func (e *Element) Markup() string {
	var out strings.Builder
	e.writeMarkup(&out)
	return out.String()
}

func (e *Element) writeMarkup(out *strings.Builder) {
	switch {
	case !e.shown:
		return
	case e.Tag == "":
		out.WriteString(escape(e.data, strings.HasPrefix(e.style.space, "preserve") || e.style.space == "break-spaces"))
		return
	case e.Tag == "br":
		out.WriteString("<br>")
		return
	case e.Tag == "img":
		fmt.Fprintf(out, `<img alt="%s">`, html.EscapeString(e.Attr("alt")))
		return
	case e.nativeField():
		fmt.Fprintf(out, " %s ", escape(e.asText(), true))
		return
	case e.unread():
		fmt.Fprintf(out, "<p>[%s]</p>", html.EscapeString(e.unreadFrame()))
		return
	}
	tag := e.plainTag()
	out.WriteString("<" + tag)
	if tag == "a" {
		fmt.Fprintf(out, ` href="%s"`, html.EscapeString(e.Address("href")))
	}
	for _, name := range []string{"colspan", "rowspan", "start", "reversed"} {
		if value, ok := e.LookupAttr(name); ok {
			fmt.Fprintf(out, ` %s="%s"`, name, html.EscapeString(value))
		}
	}
	out.WriteString(">")
	padding := ""
	if e.style.display != "inline" && e.style.display != "" && tag != "pre" {
		padding = " "
	}
	if out.WriteString(padding); e.standsIn() {
		out.WriteString(escape(e.field.asText(), false) + " ")
	}
	for _, n := range e.nodes {
		n.writeMarkup(out)
	}
	out.WriteString(padding + "</" + tag + ">")
}

func escape(text string, keepLines bool) string {
	if text = html.EscapeString(text); keepLines {
		return strings.ReplaceAll(text, "\n", "<br>")
	}
	return text
}

// plainTag returns the tag that says what the element's style and role do.
func (e *Element) plainTag() string {
	switch role := e.declaredRole(); {
	case isTable(e):
		return "table"
	case role == "row" && e.closest(isTable) != nil:
		return "tr"
	case isCell(e) && e.closest(isTable) != nil:
		return "td"
	case role == "heading" && len(e.Tag) == 2 && e.Tag[0] == 'h':
		return e.Tag
	case role == "heading":
		return "h2"
	case slices.Contains([]string{"a", "button", "ul", "ol", "li", "pre", "s", "del", "sup", "thead", "tbody", "tfoot"}, e.Tag):
		return e.Tag
	case role == "rowgroup":
		return "tbody"
	case e.isBlock() && e.style.display != "table-cell":
		return "div"
	}
	return "span"
}

// asText is how a field reads within a page's text.
func (e *Element) asText() string {
	switch role := e.declaredRole(); {
	case e.password:
		return "[password field]"
	case role == "button":
		return e.Name()
	case role == "checkbox" || role == "radio" || role == "switch":
		if e.checked {
			return "☒"
		}
		return "☐"
	}
	return e.Value()
}

// unread reports whether the element is the owner of a frame that the snapshot lacks.
func (e *Element) unread() bool {
	if e.inner != nil {
		return e.inner.Root == nil
	}
	return e.Tag == "iframe" || e.Tag == "frame"
}

// unreadFrame names such a frame by nothing but what the page around it says, and its site.
func (e *Element) unreadFrame() string {
	if e.inner == nil || e.inner.Granted || e.inner.Origin == "" {
		return "A frame that could not be read"
	}
	address := e.Address("src")
	if !strings.HasPrefix(address, e.inner.Origin+"/") {
		address = ""
	}
	return "A frame of another site, not read. For its text, call iframe_content with frame " + cmp.Or(address, e.inner.Origin)
}
