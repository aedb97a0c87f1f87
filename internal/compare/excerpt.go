package compare

import (
	"strings"
	"unicode"

	"steward/internal/phrase"
)

// excerptBytes is about the longest excerpt, so that a long paragraph can be shown in parts.
const excerptBytes = 1000

// source returns the text from the first of words to the last, which are on one page.
func (t *text) source(words []word) string {
	return t.pages[words[0].page].Text[words[0].start:words[len(words)-1].end]
}

func (t *text) excerpts(words []word) (found []Excerpt) {
	from := 0
	for i, w := range words {
		if i+1 < len(words) {
			next, size := words[i+1], w.end-words[from].start
			if next.page == w.page && next.traits&parted == 0 && (size < excerptBytes || size < 2*excerptBytes && w.isTelling()) {
				continue
			}
		}
		found = append(found, Excerpt{t.pages[w.page].Number, phrase.OneLine(t.source(words[from : i+1]))})
		from = i + 1
	}
	return found
}

// quote returns words as one text, and the page where they begin.
func (t *text) quote(words []word) (quoted string, page int) {
	var parts []string
	for _, e := range t.excerpts(words) {
		parts = append(parts, e.Text)
	}
	if len(words) > 0 {
		page = t.pages[words[0].page].Number
	}
	return strings.Join(parts, " "), page
}

// letters returns words without the spaces and hyphens between them, or "" if there is more to them.
func (t *text) letters(words []word) string {
	var b strings.Builder
	for i := range words {
		switch spelled := plain(t.source(words[i : i+1])); {
		case spelled == "-" && i > 0 && i < len(words)-1:
		case strings.ContainsFunc(spelled, func(r rune) bool { return !unicode.IsLetter(r) }):
			return ""
		default:
			b.WriteString(spelled)
		}
	}
	return b.String()
}

// run returns some of words, with a space before them if there is one in the document.
func (t *text) run(words []word, s span) string {
	quoted, _ := t.quote(words[s.start:s.end])
	if s.len() > 0 && s.start > 0 && words[s.start-1].end != words[s.start].start {
		return " " + quoted
	}
	return quoted
}
