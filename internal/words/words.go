// Package words cuts text into the words of a full-text index, and finds a query's words in a text.
//
// Letter case, accents and full-width forms make no difference. In a script without spaces each
// character counts as a word, and a query's characters must stand in a row, so that a Chinese word
// of any length is found.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"steward/protocol"
)

const (
	// maxWords is more than anyone types to search. The rest of a query is passed over.
	maxWords = 64
	// A snippet has about lead bytes before the first find, and snippetBytes in all.
	lead, snippetBytes = 40, 240
)

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer}

type word struct {
	folded     string
	start, end int
	alone      bool
}

func cut(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		start, alone := -1, false
		for at, r := range text + " " {
			single := r >= utf8.RuneSelf && unicode.In(r, unspaced...)
			letter := unicode.IsLetter(r) || unicode.IsNumber(r)
			if start >= 0 && !unicode.IsMark(r) && (alone || single || !letter) {
				if folded := fold(text[start:at]); folded != "" && !yield(word{folded, start, at, alone}) {
					return
				}
				start = -1
			}
			if start < 0 && letter {
				start, alone = at, single
			}
		}
	}
}

// fold leaves no ASCII but letters and digits, so its result is never the syntax of a query.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if isAccent := 0x300 <= r && r <= 0x36f; isAccent || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKD.String(text))
}

// Index returns the words of text, apart by spaces, for FTS5's ascii tokenizer.
func Index(text string) string {
	var index strings.Builder
	for w := range cut(text) {
		index.WriteString(w.folded + " ")
	}
	return index.String()
}

// Paired returns the words of text for an index that has no phrases. In a script without spaces,
// each two characters in a row make a word too.
func Paired(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var last word
		for w := range cut(text) {
			if w.alone && last.alone && last.end == w.start && !yield(last.folded+w.folded) || !yield(w.folded) {
				return
			}
			last = w
		}
	}
}

// A Query is phrases that must all occur. The last word of each may go on.
type Query struct{ phrases [][]string }

// Parse makes a phrase of each run of text between spaces.
func Parse(text string) (q Query) {
	room := maxWords
	for field := range strings.FieldsSeq(text) {
		phrase := strings.Fields(Index(field))
		if phrase = phrase[:min(len(phrase), room)]; len(phrase) > 0 {
			q.phrases, room = append(q.phrases, phrase), room-len(phrase)
		}
	}
	return q
}

// Empty reports whether the query has no word.
func (q Query) Empty() bool { return len(q.phrases) == 0 }

// Match returns the query in FTS5's syntax.
func (q Query) Match() string {
	var terms []string
	for _, phrase := range q.phrases {
		terms = append(terms, `"`+strings.Join(phrase, " ")+`"*`)
	}
	return strings.Join(terms, " ")
}

func begins(words []word, phrase []string) bool {
	last := len(phrase) - 1
	return len(words) > last && strings.HasPrefix(words[last].folded, phrase[last]) &&
		slices.EqualFunc(words[:last], phrase[:last], func(w word, folded string) bool { return w.folded == folded })
}

// Fits reports whether text holds every phrase.
func (q Query) Fits(text string) bool {
	words, missing := slices.Collect(cut(text)), slices.Clone(q.phrases)
	for i := range words {
		missing = slices.DeleteFunc(missing, func(phrase []string) bool { return begins(words[i:], phrase) })
	}
	return len(missing) == 0
}

// Snippet returns one line of text around the first of the query's phrases, with each that it holds marked.
func (q Query) Snippet(text string) []protocol.Span {
	text = strings.Join(strings.Fields(text), " ")
	words := slices.Collect(cut(text))
	spans := []protocol.Span{}
	done, end := 0, snippetBytes
	for i, w := range words {
		found := slices.IndexFunc(q.phrases, func(phrase []string) bool { return begins(words[i:], phrase) })
		if found < 0 || w.start < done {
			continue
		}
		before := text[done:w.start]
		if len(spans) == 0 {
			if end = w.start + snippetBytes - lead; w.start > lead {
				before = "…" + text[words[slices.IndexFunc(words, func(v word) bool { return v.start >= w.start-lead })].start:w.start]
			}
		} else if w.start > end {
			break
		}
		done = words[i+len(q.phrases[found])-1].end
		spans = append(spans, protocol.Span{Text: before}, protocol.Span{Text: text[w.start:done], Found: true})
	}
	if end = max(end, done); end < len(text) {
		return append(spans, protocol.Span{Text: strings.ToValidUTF8(text[done:end], "") + "…"})
	}
	return append(spans, protocol.Span{Text: text[done:]})
}
