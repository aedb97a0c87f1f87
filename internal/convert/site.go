package convert

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
)

const (
	maxLinkBytes = 2000
	// shellChars is the most text that a page has which is only a frame for its scripts, such as "Loading".
	shellChars = 80
)

// A WebPage is a page of a site, in one piece and with absolute links.
type WebPage struct {
	Title string
	// Content is what the page is about, and Margins are its menus, banner, side bars and footer.
	Content, Margins string
	// Scripted is true if the page has scripts, and next to no text without them.
	Scripted bool
}

// Site converts a page that came from an address, as [HTML] does a file.
// It goes by the page's own markup to tell content from margins, and so drops nothing.
func Site(ctx context.Context, data []byte, address *url.URL) (WebPage, error) {
	j := &job{ctx: ctx}
	if !j.admit(int64(len(data))) {
		return WebPage{}, j.err
	}
	root := j.parseHTML(decode(data, "text/html"))
	if !j.going() {
		return WebPage{}, j.err
	}
	if base, err := address.Parse(strings.TrimSpace(root.first("base").attr("href"))); err == nil {
		address = base
	}
	j.base = address
	page := WebPage{Title: clip(oneLine(titleOf(root)), 2*maxLabelChars)}
	hasScripts, forwards := root.first("script") != nil, j.forwarding(root)

	content, margins := root, &node{}
	if main := root.take(isMain); slices.ContainsFunc(main, hasText) {
		content, margins = &node{kids: main}, root
	} else {
		root.kids = append(root.kids, main...)
		margins.kids = root.take(isMargin)
	}
	margins.kids = append(margins.kids, content.take(isMenu)...)
	fallback := content.take(func(n *node) (bool, bool) { return n.name == "noscript", true })
	body := j.webContent(content.children(), look{})
	words, _ := body.split()
	page.Scripted = hasScripts && len(prefix(words, shellChars)) == len(words)
	body = slices.Concat(forwards, body, j.webContent(fallback, look{}))
	page.Content, page.Margins = body.page("").Text, j.webContent(margins.children(), look{}).page("").Text
	if page.Content == "" {
		page.Content, page.Margins = page.Margins, ""
	}
	if !j.going() {
		return WebPage{}, j.err
	}
	return page, nil
}

// take removes the elements under n that pick takes, and returns them. It looks within those for which pick says so.
func (n *node) take(pick func(*node) (take, within bool)) (taken []*node) {
	n.kids = slices.DeleteFunc(n.kids, func(kid *node) bool {
		take, within := pick(kid)
		if take {
			taken = append(taken, &node{name: "div", kids: []*node{kid}})
		} else if within {
			taken = append(taken, kid.take(pick)...)
		}
		return take
	})
	return taken
}

func isMain(n *node) (take, within bool) {
	shown := n.name != "template" && !styled(n, look{}).hidden
	return shown && (n.name == "main" || n.attr("role") == "main"), shown
}

func isMenu(n *node) (take, within bool) {
	shown := n.name != "template" && !styled(n, look{}).hidden
	return shown && (n.name == "nav" || n.attr("role") == "navigation"), shown
}

// isMargin leaves an article its own header, footer and asides, and a page the header that has its title.
func isMargin(n *node) (take, within bool) {
	take, shown := isMenu(n)
	margin := slices.Contains([]string{"header", "footer", "aside"}, n.name) ||
		slices.Contains([]string{"banner", "contentinfo", "complementary", "search"}, n.attr("role"))
	return take || shown && margin && n.first("h1") == nil, shown && !margin && n.name != "article" && n.name != "section"
}

func hasText(n *node) bool {
	for piece := range n.each("") {
		if strings.TrimSpace(piece.data) != "" {
			return true
		}
	}
	return false
}

// forwarding tells of a redirect that is written in the page, and so was not followed.
func (j *job) forwarding(root *node) flow {
	for meta := range root.each("meta") {
		_, target, _ := strings.Cut(meta.attr("content"), "=")
		if link := j.link(strings.Trim(target, `'" `)); link != "" && strings.EqualFold(meta.attr("http-equiv"), "refresh") {
			return j.aside("Link that the page forwards to", link)
		}
	}
	return nil
}

// link returns where a reference leads, or "" if that is nowhere that a reader could follow it.
func (j *job) link(reference string) string {
	if j.base == nil {
		return webLink(reference)
	}
	// As in a browser, line ends do not count, and a percent sign that escapes nothing stands for itself.
	reference = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(reference), "\n", ""), "\t", "")
	if reference == "" || reference[0] == '#' || !j.going() {
		return ""
	}
	target, err := j.base.Parse(reference)
	if err != nil {
		target, err = j.base.Parse(strings.ReplaceAll(reference, "%", "%25"))
	}
	if err != nil {
		return ""
	}
	link := strings.ReplaceAll(target.String(), " ", "%20")
	if !j.spend(len(link)) || len(link) > maxLinkBytes || webLink(link) == "" || target.Scheme == "file" {
		return ""
	}
	return link
}

func (j *job) frameSource(frame *node) string {
	if j.base == nil {
		return clip(frame.attr("src"), anchorChars)
	}
	return j.link(frame.attr("src"))
}

// unnamedLink tells of a link that shows only a picture or an icon.
func (j *job) unnamedLink(a *node) flow {
	if j.base == nil || hasText(a) {
		return nil
	}
	name := cmp.Or(a.attr("aria-label"), a.attr("title"), a.first("img").attr("alt"))
	if link := j.link(a.attr("href")); link != "" && name != "" {
		return j.aside("Link "+quoted(clip(name, anchorChars)), link)
	}
	return nil
}
