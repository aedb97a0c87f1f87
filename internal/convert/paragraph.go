package convert

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

const (
	// anchorChars is how much an aside quotes of the words that it is about, and leadChars of those before it.
	anchorChars = 120
	leadChars   = 40
	// maxAuthors is how many of those who changed a paragraph are named.
	maxAuthors = 5
)

// A look is what matters of the way that text is shown.
type look struct {
	inserted, deleted bool   // as a tracked change
	author            string // of that change
	hidden            bool
	struck            bool
	raised            bool
	link              string
}

// A paragraph gathers text, and what is to be said about it.
type paragraph struct {
	*job
	words   []byte // as they now read
	runs    []run
	remarks []*remark
	after   flow // pictures, boxes and charts that are anchored in it
}

// A run is a stretch of one look.
type run struct {
	look
	text []byte
}

// A remark becomes an aside about words[from:to], or about the place between two words.
type remark struct {
	from, to int
	head     string
	body     flow
}

func (p *paragraph) write(text string, l look) {
	if text == "" || !p.spend(len(text)) {
		return
	}
	if l.raised {
		text = Raise(text)
		l.raised = false
	}
	if !l.deleted && !l.hidden {
		p.words = append(p.words, text...)
	}
	if len(p.runs) == 0 || p.runs[len(p.runs)-1].look != l {
		p.runs = append(p.runs, run{look: l})
	}
	last := &p.runs[len(p.runs)-1]
	last.text = append(last.text, text...)
}

// Raise writes digits as superscripts, which keeps an exponent or a note's mark apart from the number before it.
func Raise(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0']
		}
		return r
	}, text)
}

// note attaches a remark to the place that the text has reached.
func (p *paragraph) note(head string, body flow) {
	p.begin(head, body)()
}

// begin attaches a remark to the words from here until end is called, or else to the rest of them.
func (p *paragraph) begin(head string, body flow) (end func()) {
	r := &remark{from: len(p.words), to: -1, head: head, body: body}
	p.remarks = append(p.remarks, r)
	return func() { r.to = len(p.words) }
}

// finish returns the paragraph as a block of a kind, after its number or bullet, and then its asides.
func (p *paragraph) finish(k kind, level int, marker string) flow {
	var f flow
	words := string(p.words)
	if text := tidy(words); text != "" && p.spend(len(marker)+blockBytes) {
		if k == heading {
			text = oneLine(text)
		}
		if marker = oneLine(marker); marker != "" {
			text = marker + " " + text
		}
		f = flow{{kind: k, level: level, text: text}}
	}
	f = append(f, p.changes()...)
	for hidden := range p.stretches(func(l look) (string, bool) { return "", l.hidden && !l.deleted }) {
		f = append(f, p.aside("Hidden text", hidden)...)
	}
	for struck := range p.stretches(func(l look) (string, bool) { return "", l.struck && !l.deleted && !l.hidden }) {
		f = append(f, p.aside("Struck through", struck)...)
	}
	for text, link := range p.stretches(func(l look) (string, bool) { return l.link, l.link != "" && !l.deleted }) {
		if strings.TrimSuffix(strings.TrimPrefix(link, "mailto:"), "/") != strings.TrimSuffix(text, "/") {
			f = append(f, p.aside("Link "+quoted(clip(text, anchorChars)), link)...)
		}
	}
	for _, r := range p.remarks {
		body, asides := r.body.split()
		f = append(append(f, p.aside(r.head+r.place(words), body)...), asides...)
	}
	return append(f, p.after...)
}

// stretches yields the text of neighbouring runs that pick takes and gives one key, with that key.
func (p *paragraph) stretches(pick func(look) (key string, ok bool)) iter.Seq2[string, string] {
	return func(yield func(text, key string) bool) {
		for rest := p.runs; len(rest) > 0; {
			key, ok := pick(rest[0].look)
			if !ok {
				rest = rest[1:]
				continue
			}
			var text []byte
			for ; len(rest) > 0; rest = rest[1:] {
				if next, ok := pick(rest[0].look); !ok || next != key {
					break
				}
				text = append(text, rest[0].text...)
			}
			if line := oneLine(string(text)); line != "" && !yield(line, key) {
				return
			}
		}
	}
}

func (r *remark) place(words string) string {
	to := r.to
	if to < 0 {
		to = len(words)
	}
	if anchor := oneLine(clip(words[r.from:to], anchorChars)); anchor != "" {
		return " on " + quoted(anchor)
	}
	if lead := oneLine(ending(words[:r.from], leadChars)); lead != "" {
		return " after " + quoted(lead)
	}
	return ""
}

func quoted(text string) string { return `"` + text + `"` }

// changes returns an aside that shows the tracked changes among the words around them, if there are any.
func (p *paragraph) changes() flow {
	if !slices.ContainsFunc(p.runs, func(r run) bool { return r.inserted || r.deleted }) {
		return nil
	}
	var shown strings.Builder
	var authors []string
	var kept []byte
	for _, r := range p.runs {
		if !r.inserted && !r.deleted {
			if !r.hidden {
				kept = append(kept, r.text...)
			}
			continue
		}
		switch between := string(kept); {
		case shown.Len() == 0:
			shown.WriteString(ending(between, leadChars))
		case prefix(between, 3*leadChars) == between:
			shown.WriteString(between)
		default:
			shown.WriteString(clip(between, leadChars) + " " + ending(between, leadChars))
		}
		kept = kept[:0]
		if r.deleted {
			shown.WriteString("[-" + string(r.text) + "-]")
		} else {
			shown.WriteString("{+" + string(r.text) + "+}")
		}
		if name := cmp.Or(r.author, "someone"); len(authors) < maxAuthors && !slices.Contains(authors, name) {
			authors = append(authors, name)
		}
	}
	shown.WriteString(clip(string(kept), leadChars))
	return p.aside("Tracked changes by "+strings.Join(authors, ", "), shown.String())
}

// commentBy returns the head of a comment's aside. Its date may have a time, which is dropped.
func commentBy(author, date string) string {
	head := "Comment"
	if author != "" {
		head += " by " + author
	}
	if day, _, _ := strings.Cut(date, "T"); day != "" {
		head += " (" + day + ")"
	}
	return head
}

// webLink returns target if it leads out of the document, to somewhere that a reader could follow it.
func webLink(target string) string {
	target = strings.TrimSpace(target)
	switch scheme, _, _ := strings.Cut(prefix(target, 8), ":"); strings.ToLower(scheme) {
	case "http", "https", "ftp", "mailto", "tel", "file":
		return clip(target, 500)
	}
	return ""
}
