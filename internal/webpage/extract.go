package webpage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/internal/phrase"
)

// structuredChars is how much is given of each block of JSON-LD.
const structuredChars = 4000

// Link returns the absolute address that the element links to, or "".
func (e *Element) Link() string {
	if e.Tag != "a" && e.Tag != "area" {
		return ""
	}
	return e.Address("href")
}

// Links returns the links that are shown in e.
func (e *Element) Links() []*Element {
	return e.all(func(inner *Element) bool { return inner.Link() != "" })
}

// Addresses returns, once each, the web addresses of the links and images that are shown in e.
func (e *Element) Addresses() (addresses []string) {
	seen := map[string]bool{}
	for _, inner := range e.all(func(inner *Element) bool { return inner.Tag == "img" || inner.Tag == "a" }) {
		if address := cmp.Or(inner.Link(), inner.picture()); strings.HasPrefix(address, "http") && !seen[address] {
			seen[address], addresses = true, append(addresses, address)
		}
	}
	return addresses
}

// picture returns the address of the image that the browser chose, unless the page holds the image itself.
func (e *Element) picture() string {
	if strings.HasPrefix(e.source, "http") {
		return e.source
	}
	return cmp.Or(e.Address("src"), e.Address("data-src"))
}

// Images describes those that are shown in e, one a line.
func (e *Element) Images() (lines []string) {
	for _, image := range e.all(func(inner *Element) bool { return inner.Tag == "img" && !inner.flat }) {
		lines = append(lines, fmt.Sprintf("[%s] %s %.0f×%.0f %s", image.Ref(), image, image.width, image.height,
			cmp.Or(image.picture(), "(embedded)")))
	}
	return lines
}

// Forms describes the forms that are shown in e, each with its fields and buttons, and then the fields that are in none.
func (e *Element) Forms() (lines []string) {
	fields := map[*Element][]string{}
	for _, field := range e.snapshot.elements[e.index:e.end] {
		if !field.reachable() {
			continue
		}
		if form := field.Form(); field.isField() || form != nil && field.declaredRole() == "button" {
			line := "  " + field.Line()
			if name := field.Attr("name"); name != "" {
				line += " name=" + strconv.Quote(phrase.Clip(name, nameChars))
			}
			fields[form] = append(fields[form], line)
		}
	}
	for _, form := range e.snapshot.elements {
		if len(fields[form]) > 0 {
			method := strings.ToUpper(phrase.Clip(cmp.Or(form.Attr("method"), "get"), 10))
			lines = append(lines, fmt.Sprintf("[%s] %s %s %s", form.Ref(), form, method, cmp.Or(form.Address("action"), form.Frame.URL)))
			lines = append(lines, fields[form]...)
		}
	}
	if loose := fields[nil]; len(loose) > 0 {
		lines = append(append(lines, "Outside any form:"), loose...)
	}
	return lines
}

// Metadata describes what a frame says of itself, one fact a line. It leaves out what may be a session's token.
func (f *Frame) Metadata() (lines []string) {
	add := func(name, value string, limit int) {
		if value != "" && !namesCredential(name) {
			lines = append(lines, phrase.Clip(name, nameChars)+": "+phrase.Clip(value, limit))
		}
	}
	add("title", f.Title, valueChars)
	add("language", f.Root.Attr("lang"), nameChars)
	for e := range f.Root.Descendants() {
		switch rel := strings.ToLower(e.Attr("rel")); {
		case e.Frame != f:
		case e.Tag == "meta":
			if name := cmp.Or(e.Attr("name"), e.Attr("property"), e.Attr("itemprop")); name != "" {
				add(name, e.Attr("content"), 5*valueChars)
			}
		case e.Tag == "link" && slices.Contains([]string{"canonical", "alternate", "next", "prev", "license"}, rel):
			add(rel, e.Address("href"), 5*valueChars)
		case e.Tag == "script" && e.Attr("type") == "application/ld+json":
			add("JSON-LD", e.written(), structuredChars)
		}
	}
	return lines
}

// namesCredential reports whether what has that name may let someone act as the user.
func namesCredential(name string) bool {
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	return namesPassword(name) || name == "auth" || name == "key" || name == "pin" || name == "sid" || containsAny(name,
		"token", "secret", "csrf", "xsrf", "nonce", "session", "cookie", "authorization", "credential", "signature", "jwt",
		"apikey", "accesskey", "privatekey")
}
