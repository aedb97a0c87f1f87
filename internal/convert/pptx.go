package convert

import (
	"archive/zip"
	"cmp"
	"context"
	"slices"
	"strings"
)

// PPTX converts a PowerPoint presentation. Each slide is the page of its number.
func PPTX(ctx context.Context, archive *zip.Reader) (Text, error) {
	c := openContainer(ctx, archive)
	main, title := c.main("ppt/presentation.xml")
	authors := map[string]string{}
	for _, kind := range []string{"commentAuthors", "authors"} {
		for author := range c.optional(main.related(kind)).each("cmAuthor", "author") {
			authors[author.attr("id")] = author.attr("name")
		}
	}
	var pages []Page
	for entry := range c.parse(main.name).child("sldIdLst").each("sldId") {
		if !c.going() {
			break
		}
		c.briefly(func() {
			s := slide{part: c.part(main.byID[entry.attr("r:id")])}
			pages = append(pages, s.page(authors))
		})
	}
	return c.result(title, pages)
}

// A slide is a slide or its page of notes.
type slide struct {
	part
	title flow
}

func (s *slide) page(authors map[string]string) Page {
	root := s.parse(s.name)
	body := s.shapes(root.child("cSld", "spTree"), look{})
	var hidden flow
	if root.attr("show") != "" && !root.is("show") {
		hidden = s.aside("This slide is hidden in the show", "")
	}
	label, _ := s.title.split()
	return slices.Concat(s.title, hidden, body, s.notes(), s.comments(authors)).page(label)
}

// shapes reads a group's shapes from back to front, which is also how a screen reader takes them.
func (s *slide) shapes(group *node, l look) (f flow) {
	for shape := range group.each("sp", "pic", "graphicFrame", "grpSp") {
		about := shape.child("nvGrpSpPr", "cNvPr")
		if shape.name != "grpSp" {
			about = shape.first("cNvPr")
		}
		inner := l
		inner.hidden = l.hidden || about.is("hidden")
		switch shape.name {
		case "grpSp":
			f = append(f, s.shapes(shape, inner)...)
		case "pic":
			f = append(f, s.aside("Picture", altText(about))...)
		case "graphicFrame":
			f = append(f, s.frame(shape, inner)...)
		default:
			f = append(f, s.shape(shape, inner)...)
		}
	}
	s.spend(len(f) * blockBytes)
	return f
}

func (s *slide) shape(n *node, l look) flow {
	placeholder, body := n.child("nvSpPr", "nvPr", "ph"), n.child("txBody")
	switch role := placeholder.attr("type"); {
	case role == "sldNum":
		return nil
	case role == "ftr" || role == "dt":
		return s.asideOf("Footer", s.text(body, l, false))
	case (role == "title" || role == "ctrTitle") && s.title == nil:
		words, asides := s.text(body, l, false).split()
		if words == "" {
			return asides
		}
		s.title = append(flow{{kind: heading, level: 1, text: words}}, asides...)
		return nil
	default:
		// The master gives bullets to the main placeholder in nearly every design.
		return s.text(body, l, placeholder != nil && (role == "" || role == "obj"))
	}
}

func (s *slide) frame(n *node, l look) flow {
	content := n.first("tbl", "chart", "relIds")
	if content == nil {
		return s.aside("Embedded object", altText(n.first("cNvPr")))
	} else if content.name != "tbl" {
		return s.graphic(content)
	}
	t := table{job: s.job}
	for row := range content.each("tr") {
		t.addRow()
		for c := range row.each("tc") {
			if c.is("hMerge") || c.is("vMerge") {
				t.add(cell{merged: !c.is("hMerge")}, 1)
			} else {
				t.add(cell{content: s.text(c.child("txBody"), l, false)}, 1)
			}
		}
	}
	return t.finish()
}

// text reads the paragraphs of a shape or a cell.
func (s *slide) text(body *node, l look, bulleted bool) (f flow) {
	var count counters
	for n := range body.each("p") {
		p := paragraph{job: s.job}
		for piece := range n.each("r", "fld", "br", "oMath") {
			s.write(&p, piece, l)
		}
		if len(p.runs) == 0 {
			continue
		}
		properties := n.child("pPr")
		level := min(properties.number("lvl", 0), maxListLevel)
		count.restartBelow(level)
		if auto := properties.child("buAutoNum"); auto != nil {
			if !count.started[level] {
				count.set(level, auto.number("startAt", 1)-1)
			}
			count.value[level]++
			f = append(f, p.finish(item, level, slideNumber(count.value[level], auto.attr("type")))...)
			continue
		}
		count.started[level] = false
		if properties.first("buChar", "buBlip") != nil || bulleted && properties.child("buNone") == nil {
			f = append(f, p.finish(item, level, "-")...)
		} else {
			f = append(f, p.finish(plain, 0, "")...)
		}
	}
	return f
}

func (s *slide) write(p *paragraph, piece *node, l look) {
	switch piece.name {
	case "br":
		p.write("\n", l)
	case "oMath":
		p.write(p.formula(piece), l)
	default:
		properties := piece.child("rPr")
		l.link = webLink(s.byID[properties.child("hlinkClick").attr("r:id")])
		l.struck = cmp.Or(properties.attr("strike"), "noStrike") != "noStrike"
		l.raised = properties.number("baseline", 0) > 0
		p.write(piece.child("t").content(), l)
	}
}

// slideNumber writes n in a scheme such as alphaLcParenR.
func slideNumber(n int, scheme string) string {
	first := "1"
	for name, sign := range map[string]string{
		"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I", "circleNum": "①", "ea1": "一",
	} {
		if strings.HasPrefix(scheme, name) {
			first = sign
		}
	}
	switch number := numeral(n, first); {
	case strings.HasSuffix(scheme, "ParenBoth"):
		return "(" + number + ")"
	case strings.HasSuffix(scheme, "ParenR"):
		return number + ")"
	case strings.HasSuffix(scheme, "Plain"):
		return number
	default:
		return number + "."
	}
}

func (s *slide) notes() flow {
	name := s.related("notesSlide")
	if name == "" {
		return nil
	}
	notes := slide{part: s.container.part(name)}
	var content flow
	for shape := range s.optional(name).each("sp") {
		// The other placeholders hold the slide's picture and the margins of the printed page.
		if role := shape.first("ph").attr("type"); role == "body" || role == "" {
			content = append(content, notes.text(shape.child("txBody"), look{}, false)...)
		}
	}
	return s.asideOf("Speaker notes", content)
}

// comments reads both the older kind and the threads of newer versions.
func (s *slide) comments(authors map[string]string) (f flow) {
	for thread := range s.optional(s.related("comments")).each("cm") {
		for _, c := range append([]*node{thread}, slices.Collect(thread.each("reply"))...) {
			head := commentBy(authors[c.attr("authorId")], cmp.Or(c.attr("dt"), c.attr("created")))
			f = append(f, s.aside(head, cmp.Or(c.child("text").content(), drawnText(c.child("txBody"))))...)
		}
	}
	return f
}
