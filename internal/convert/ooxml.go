package convert

import (
	"cmp"
	"path"
)

// A part is a file within an Office document, with its references to others.
type part struct {
	container
	name  string
	links []relation
	byID  map[string]string
}

// A relation leads to a part or to a web address.
type relation struct{ kind, target string }

// part reads the references of the named part. Those of the whole document have the name "".
func (c container) part(name string) part {
	p := part{container: c, name: name, byID: map[string]string{}}
	folder, file := path.Split(name)
	for r := range c.optional(folder + "_rels/" + file + ".rels").each("Relationship") {
		target := r.attr("Target")
		if r.attr("TargetMode") != "External" {
			target = resolve(name, target)
		}
		p.links = append(p.links, relation{path.Base(r.attr("Type")), target})
		p.byID[r.attr("Id")] = target
	}
	return p
}

// related returns the first part of a kind that p refers to, or "".
func (p part) related(kind string) string {
	for _, link := range p.links {
		if link.kind == kind {
			return link.target
		}
	}
	return ""
}

// main returns the part that holds an Office document's content, and the document's title.
func (c container) main(usual string) (_ part, title string) {
	root := c.part("")
	title = c.optional(root.related("core-properties")).child("title").content()
	return c.part(cmp.Or(root.related("officeDocument"), usual)), title
}
