package convert

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A wordParagraph is a paragraph of a story while its runs are read.
type wordParagraph struct {
	story *story
	paragraph
	ends   map[string]func() // of the comments that began here, by id
	fields []*field          // those that are open, the innermost last
}

// A field is an instruction, such as for a date or a link, followed by the result that is shown.
type field struct {
	instruction strings.Builder
	shown       bool
	link        string
}

func (w *wordParagraph) inline(nodes []*node, l look) {
	for _, n := range nodes {
		inner := l
		switch n.name {
		case "pPr", "rPr", "sdtPr", "rt":
			continue
		case "r":
			properties := n.child("rPr")
			inner = w.story.styles.of(properties.child("rStyle").attr("val")).withRun(properties).look(l)
		case "ins", "moveTo":
			inner.inserted, inner.author = true, n.attr("author")
		case "del", "moveFrom":
			inner.deleted, inner.author = true, n.attr("author")
		case "hyperlink":
			inner.link = webLink(w.story.byID[n.attr("r:id")])
		case "fldSimple":
			inner.link = cmp.Or(fieldLink(n.attr("instr")), l.link)
		case "sdt":
			if head := controlHead(n); head != "" {
				end := w.begin(head, nil)
				w.inline(n.kids, l)
				end()
				continue
			}
		default:
			if w.leaf(n, l) {
				continue
			}
		}
		w.inline(n.kids, inner)
	}
}

// leaf reads an element that holds no runs of this paragraph, and reports whether n is one.
func (w *wordParagraph) leaf(n *node, l look) bool {
	switch n.name {
	case "t", "delText":
		w.show(strings.ReplaceAll(n.content(), "\n", " "), l)
	case "tab", "ptab":
		w.show(" ", l)
	case "br", "cr":
		w.show("\n", l)
	case "noBreakHyphen":
		w.show("-", l)
	case "sym", "symEx":
		w.show(symbol(n.attr("font"), n.attr("char")), l)
	case "oMath":
		w.show(w.formula(n), l)
	case "fldChar":
		w.fieldMark(n, l)
	case "instrText", "delInstrText":
		if len(w.fields) > 0 {
			w.fields[len(w.fields)-1].instruction.WriteString(n.content())
		}
	case "footnoteReference":
		w.footnote("Footnote", w.story.footnotes, n, l)
	case "endnoteReference":
		w.footnote("Endnote", w.story.endnotes, n, l)
	case "commentRangeStart", "commentReference":
		w.comment(n)
	case "commentRangeEnd":
		if end := w.ends[n.attr("id")]; end != nil {
			end()
		}
	case "drawing", "pict", "object":
		if !l.deleted {
			w.after = append(w.after, w.drawing(n)...)
		}
	default:
		return false
	}
	return true
}

// show writes text, unless it is part of a field's instruction.
func (w *wordParagraph) show(text string, l look) {
	for _, f := range w.fields {
		if !f.shown {
			return
		}
		l.link = cmp.Or(f.link, l.link)
	}
	w.write(text, l)
}

func (w *wordParagraph) fieldMark(n *node, l look) {
	last := len(w.fields) - 1
	switch kind := n.attr("fldCharType"); {
	case kind == "begin":
		w.show(formValue(n.child("ffData")), l)
		if w.fields = append(w.fields, &field{}); len(w.fields) > maxDepth {
			w.fail(errDepth)
			w.fields = nil
		}
	case last < 0: // it began in an earlier paragraph, as a table of contents does
	case kind == "separate" && !w.fields[last].shown:
		w.fields[last].shown, w.fields[last].link = true, fieldLink(w.fields[last].instruction.String())
	case kind == "end":
		w.fields = w.fields[:last]
	}
}

// formValue returns what an old form's tick box or list shows, which no run repeats.
func formValue(data *node) string {
	if box := data.child("checkBox"); box != nil {
		return tickBox(isOn(cmp.Or(box.child("checked"), box.child("default"))))
	}
	list := data.child("ddList")
	entries := slices.Collect(list.each("listEntry"))
	if at := cmp.Or(list.child("result"), list.child("default")).number("val", 0); at < len(entries) {
		return entries[at].attr("val")
	}
	return ""
}

func tickBox(ticked bool) string {
	if ticked {
		return "☒"
	}
	return "☐"
}

func fieldLink(instruction string) string {
	if words := strings.Fields(instruction); len(words) > 1 && strings.EqualFold(words[0], "HYPERLINK") {
		return webLink(strings.Trim(words[1], `"`))
	}
	return ""
}

func (w *wordParagraph) footnote(head string, notes *wordNotes, reference *node, l look) {
	note, content := w.story.take(notes, reference.attr("id"))
	switch {
	case note == nil:
		return
	case l.deleted:
		head = "Deleted " + strings.ToLower(head)
	case !reference.is("customMarkFollows"):
		notes.count++
		head += " " + strconv.Itoa(notes.count)
	}
	w.note(head, content)
}

// comment attaches a comment where its range starts, or at its mark if it has no range.
func (w *wordParagraph) comment(n *node) {
	comment, content := w.story.take(w.story.comments, n.attr("id"))
	if comment == nil {
		return
	}
	head := commentBy(comment.attr("author"), comment.attr("date"))
	if slices.ContainsFunc(comment.kids, func(p *node) bool { return w.story.resolved[p.attr("paraId")].is("done") }) {
		head += ", resolved,"
	}
	if n.name == "commentReference" {
		w.note(head, content)
	} else {
		w.ends[n.attr("id")] = w.begin(head, content)
	}
}

// drawing tells of the pictures, text boxes and charts in a drawing, whether in DrawingML or in the older VML.
func (w *wordParagraph) drawing(n *node) (f flow) {
	description := n.child("shape").attr("alt")
	for found := range n.each("docPr", "txbxContent", "pic", "imagedata", "textpath", "chart", "relIds") {
		switch found.name {
		case "docPr":
			description = altText(found)
		case "txbxContent":
			f = append(f, w.box(w.story.story(w.story.part).blocks(nil, found.kids))...)
		case "pic", "imagedata":
			f = append(f, w.aside("Picture", cmp.Or(description, altText(found.first("cNvPr"))))...)
			description = ""
		case "textpath":
			f = append(f, w.asideOf("Watermark or WordArt", w.job.words(found.attr("string")))...)
		default:
			f = append(f, w.story.graphic(found)...)
		}
	}
	return f
}

// box returns the content of a text box, marked as such.
func (j *job) box(content flow) flow {
	if !j.spend(content.size()) || len(content) == 0 {
		return nil
	}
	if len(content) == 1 {
		return j.asideOf("Text box", content)
	}
	return slices.Concat(j.aside("Text box", ""), content, j.aside("End of text box", ""))
}
