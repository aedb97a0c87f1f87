package chunk

import (
	"slices"
	"strings"

	"steward/internal/document"
)

// An outline follows a document from line to line, and knows what stands above the present one.
type outline struct {
	// marked is true of Markdown, and delimited of a text that is all one table.
	marked, delimited bool

	title    string
	headings []heading
	// trail is the title with the headings.
	trail string
	// header is that of the table that the last line was in.
	header string
	// fence is the mark that opened the code that the last line was in.
	fence string
	// said counts the lines so far that are neither blank nor only layout.
	said int
}

type heading struct {
	level int
	text  string
	// opens is true of one that is its document's first line.
	opens bool
}

// sections cuts a page before each heading, unless nothing but headings has come since the last cut.
func (o *outline) sections(page document.Page) (all []section) {
	o.turnTo(page)
	start, at, hasBody := 0, 0, false
	places := []place{{trail: o.trail}}
	layout, afterBlank := o.frontMatter(page), true // lines before the offset layout are neither heading nor body
	for line := range strings.Lines(page.Text) {
		if at < layout {
			at += len(line)
			continue
		}
		trimmed := strings.TrimSpace(line)
		h, isHeading := o.headingOf(line)
		if !isHeading && afterBlank {
			var length int
			h, length = o.underlined(page.Text[at:])
			isHeading, layout = length > 0, at+length
		}
		if isHeading {
			if hasBody {
				all = append(all, section{page.Text[start:at], places})
				start, places, hasBody = at, nil, false
			}
			o.enter(h)
		}
		if !o.delimited && !isRow(trimmed) {
			o.header = ""
		}
		here := place{at: at - start, trail: o.trail, header: o.header, code: o.fence != ""}
		if !hasBody {
			here.at, places = 0, nil // a run of headings goes by its last
		}
		if n := len(places); n == 0 || !places[n-1].like(here) {
			places = append(places, here)
		}
		o.pass(trimmed)
		at, hasBody, afterBlank = at+len(line), hasBody || !isHeading && trimmed != "", isHeading || trimmed == ""
	}
	if at > start {
		all = append(all, section{page.Text[start:], places})
	}
	return all
}

// turnTo takes a page's label for a heading, unless it is one that was met before: a slide's title, a sheet's name.
func (o *outline) turnTo(page document.Page) {
	name := label(page.Label, trailRoom)
	if name != "" && !slices.ContainsFunc(o.headings, func(h heading) bool { return h.text == name }) && !strings.HasPrefix(page.Text, "#") {
		o.headings = []heading{{level: 1, text: name}}
	}
	o.retrace()
	if page.Columns != "" {
		o.header = label(page.Columns, headerRoom)
	}
}

func (o *outline) headingOf(line string) (heading, bool) {
	text := strings.TrimLeft(line, "#")
	level := len(line) - len(text)
	if !o.marked || o.fence != "" || level < 1 || level > 6 || !strings.HasPrefix(text, " ") {
		return heading{}, false
	}
	return heading{level: level, text: label(text, trailRoom)}, true
}

// underlined returns the heading that text starts with, if a row of = or - stands below it, and the length of both.
func (o *outline) underlined(text string) (_ heading, length int) {
	line, rest, _ := strings.Cut(text, "\n")
	below, _, _ := strings.Cut(rest, "\n")
	rule, words := strings.TrimSpace(below), strings.TrimSpace(line)
	if !o.marked || o.fence != "" || len(rule) < 3 || words == "" || isRow(words) || isFence(words) || startsItem(line) {
		return heading{}, 0
	}
	level := 1 + strings.IndexByte("=-", rule[0])
	if level == 0 || strings.Trim(rule, rule[:1]) != "" || fit(words, trailRoom) < len(words) {
		return heading{}, 0
	}
	return heading{level: level, text: label(words, trailRoom)}, len(line) + 1 + len(below)
}

// frontMatter returns the length of the fields that stand between two rules at the top of a note.
// By themselves they would be a passage that says nothing, and is a little like every question.
func (o *outline) frontMatter(page document.Page) int {
	rest, opens := strings.CutPrefix(page.Text, "---\n")
	fields, _, closes := strings.Cut(rest, "\n---\n")
	if first, _, _ := strings.Cut(fields, "\n"); !o.marked || page.Number != 1 || !opens || !closes || !strings.Contains(first, ":") {
		return 0
	}
	return len("---\n" + fields + "\n---\n")
}

// enter takes a document's first line for its title if another heading follows at once, whatever its level.
func (o *outline) enter(h heading) {
	if o.said == 1 && len(o.headings) == 1 && o.headings[0].opens {
		o.headings[0].level = 0
	}
	h.opens = o.said == 0
	o.headings = append(slices.DeleteFunc(o.headings, func(above heading) bool { return above.level >= h.level }), h)
	o.retrace()
}

// retrace keeps the nearest headings that there is room for.
func (o *outline) retrace() {
	var trail string
	for _, h := range slices.Backward(o.headings) {
		if trail != "" && weigh(step+h.text+trail) > trailRoom {
			break
		}
		if h.text != "" && h.text != o.title {
			trail = step + h.text + trail
		}
	}
	if o.trail = o.title + trail; o.title == "" {
		o.trail = strings.TrimPrefix(trail, step)
	}
}

// pass notes a line that opens or closes code, or heads a table. A sheet's first row only has the letters of its columns.
func (o *outline) pass(line string) {
	if line != "" {
		o.said++
	}
	switch {
	case o.fence != "":
		if strings.HasPrefix(line, o.fence) && strings.Trim(line, o.fence[:1]) == "" {
			o.fence = ""
		}
	case o.marked && isFence(line):
		o.fence = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
	case o.header == "" && (o.delimited || isRow(line) && !strings.HasPrefix(line, "[row]")):
		o.header = label(line, headerRoom)
	}
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// isRow knows a table's row, and a sheet's, which starts with its number in brackets.
func isRow(line string) bool {
	return strings.HasPrefix(line, "|") || strings.HasPrefix(line, "[") && strings.HasSuffix(line, "|")
}
