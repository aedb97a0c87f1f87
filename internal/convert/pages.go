package convert

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Stored citations name pages, so the way that they are cut must not change.
const (
	pageChars = 4000
	// sectionChars is how full a page must be for a heading of the first two levels to start the next.
	sectionChars = 1000
	// maxColumnsChars bounds the first row that a page repeats.
	maxColumnsChars = 500
)

// markdown returns a block's lines.
func (b block) markdown() string {
	switch b.kind {
	case heading:
		return strings.Repeat("#", min(max(b.level, 1), 6)) + " " + b.text + "\n"
	case item:
		return strings.Repeat("  ", min(b.level, maxListLevel)) + ownWords(b.text) + "\n"
	case plain:
		return ownWords(b.text) + "\n"
	case firstRow:
		return b.text + "\n" + strings.Repeat("|---", b.level) + "|\n"
	default:
		return b.text + "\n"
	}
}

// asideHead matches the start of a line that would pass for an aside.
var asideHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\[((Tracked changes by|Hidden text|Struck through|Comment|Footnote|Endnote|Deleted (foot|end)note|` +
		`Header|Footer|Link|Picture|Text box|End of (text box|attached)|Speaker notes|Attachment, not read|Attached message|This s\w+ is hidden)\b)`)
})

// ownWords keeps a document from making up a comment or a change. The wide bracket is the same character to a quote.
func ownWords(text string) string {
	if !strings.HasPrefix(text, "[") && !strings.Contains(text, "\n[") {
		return text
	}
	return asideHead().ReplaceAllString(text, "［${1}")
}

// gap returns the blank line, if any, between a block and one of the kind before it.
func (b block) gap(before kind) string {
	inTable := before == firstRow || before == laterRow
	if b.kind == laterRow || b.kind == aside && !inTable || b.kind == item && before == item {
		return ""
	}
	return "\n"
}

// page returns all of a flow as one page.
func (f flow) page(label string) Page {
	var text strings.Builder
	for i, b := range f {
		if i > 0 {
			text.WriteString(b.gap(f[i-1].kind))
		}
		text.WriteString(b.markdown())
	}
	return Page{Label: clip(label, maxLabelChars), Text: text.String()}
}

// pages cuts a flow at chapters, at headings and by size.
func (f flow) pages() []Page {
	var p pager
	for len(f) > 0 {
		n, chars := f.together()
		opensSection := f[0].kind == heading && f[0].level <= 2 && p.chars >= sectionChars
		if f[0].kind == chapter || opensSection || p.chars+chars > pageChars && chars <= pageChars {
			p.turn()
		}
		for _, b := range f[:n] {
			p.write(b)
		}
		f = f[n:]
	}
	p.turn()
	return p.pages
}

// together returns how many blocks at the start of f belong on one page, and about their size:
// a block, with the headings before it and its asides.
func (f flow) together() (n, chars int) {
	if f[0].kind == chapter {
		return 1, 0
	}
	for n < len(f) && f[n].kind != chapter && (n == 0 || f[n-1].kind == heading || f[n].kind == aside) {
		chars += utf8.RuneCountInString(f[n].markdown()) + 1
		n++
	}
	return n, chars
}

// A pager fills one page after another.
type pager struct {
	pages   []Page
	text    strings.Builder
	chars   int
	last    kind
	heading string // the latest one
}

func (p *pager) write(b block) {
	switch b.kind {
	case chapter:
		p.heading = ""
		return
	case heading:
		p.heading = clip(b.text, maxLabelChars)
	}
	text := b.markdown()
	// Only what no page could hold is cut, and that starts on this page unless it is nearly full.
	if chars := utf8.RuneCountInString(text); p.chars+chars >= pageChars && (chars <= pageChars || p.chars > pageChars-sectionChars) {
		p.turn()
	}
	if p.chars > 0 {
		text = b.gap(p.last) + text
	}
	p.last = b.kind
	for {
		if p.chars == 0 {
			p.pages = append(p.pages, Page{Label: p.heading, Columns: clip(b.columns, maxColumnsChars)})
		}
		if page := &p.pages[len(p.pages)-1]; page.Label == "" {
			page.Label = p.heading
		}
		part := Cut(text, len(prefix(text, pageChars-p.chars)))
		p.text.WriteString(part)
		p.chars += utf8.RuneCountInString(part)
		if text = text[len(part):]; text == "" {
			return
		}
		p.turn()
	}
}

func (p *pager) turn() {
	if p.chars > 0 {
		p.pages[len(p.pages)-1].Text = p.text.String()
	}
	p.text.Reset()
	p.chars = 0
}

// Cut returns the start of text that fits in n bytes, which must hold a character. It ends with
// a line if it can, and else with a sentence or a word, unless that would leave half of n unused.
func Cut(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for _, end := range []string{"\n", ". ", "。", " "} {
		if at := strings.LastIndex(text[:n], end); at >= n/2 {
			return text[:at+len(end)]
		}
	}
	for back := n; back > 0 && back > n-utf8.UTFMax; back-- {
		if utf8.RuneStart(text[back]) {
			return text[:back]
		}
	}
	return text[:n]
}
